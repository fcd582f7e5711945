"""What is printed explains each of its marks, once."""

from dataclasses import replace

import pytest

from interclub.core.actor import SYSTEM
from interclub.league.season_folder.operations.seasons import import_season
from tests.events.builder import new_event, paired
from tests.events.stored import stored
from tests.support import ended
from tests.support.pdfs import needs_pango, pdf_text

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


@pytest.mark.parametrize(("language", "heading"), [("en", "Lot"), ("nl", "Lottrekking"), ("de", "Losentscheid")])
def test_a_heading_stands_whole_above_its_column_and_once_in_the_legend(app, browser, language, heading):
    with app.app_context():
        event_id = stored(paired(new_event(8, system="bughouse", teams=True, boards=2, rounds=3, tie_breaks=["lot"])))
    text = pdf_text(browser().get(f"/events/{event_id}/standings.pdf?lang={language}"))
    assert text.count(heading) == text.count(heading[:3]) == 2
