"""What is printed explains each of its marks, once."""

from dataclasses import replace

import pytest

from interclub.services.actor import SYSTEM
from interclub.services.seasons import import_season
from tests import ended
from tests.events.builder import new_event, paired
from tests.events.stored import stored
from tests.pdfs import needs_pango, pdf_text

pytestmark = needs_pango


@pytest.mark.parametrize("document", ["tables.pdf", "rounds/1/bulletin.pdf"])
def test_a_place_that_may_move_is_explained_where_there_is_one(app, browser, document):
    season = ended.ended_season()
    extra = {"1": {"relegated": 1, "extra_relegated": 1}, "2": ended.SMALL | {"extra_promoted": 1}}
    with app.app_context():
        import_season(SYSTEM, replace(season, pinned=replace(season.pinned, overrides={"divisions": extra})))
    text = pdf_text(browser().get(f"/seasons/{ended.NAME}/{document}"))
    assert text.count("△") == 1 + 1, "the legend, and the one place"
    assert "△ May go up. ▽ May go down." in text
    assert "△" not in pdf_text(browser().get(f"/seasons/2026-27/{document}"))


def test_a_column_whose_name_starts_with_its_heading_does_not_repeat_it(app, browser):
    with app.app_context():
        event = paired(new_event(8, system="bughouse", teams=True, boards=2, rounds=3, tie_breaks=["lot"]))
        event_id = stored(event)
    text = pdf_text(browser().get(f"/events/{event_id}/standings.pdf"))
    assert ("the place drawn" in text, text.count("Lot:") + text.count("Lot :")) == (True, 1)
