"""An event's time control was free text, and no organiser's report was asked for."""

from importlib import import_module

import pytest
from sqlalchemy import select, text

from interclub.core import clock, paths
from interclub.core.database import db
from interclub.core.database.revisions import upgrade
from interclub.core.database.schema import migrate
from interclub.events.models import EventRow
from interclub.events.reports.queries import report_of
from interclub.rules.common.time_control import notation, read_time_control
from tests.releases.kept import RELEASES, unpacked
from tests.releases.test_releases import put_in_place

ODD = "Bronstein, 3 s delay; ask Zoë"


def test_a_plain_time_control_is_read_and_any_other_text_is_kept(league, tmp_path):
    put_in_place(unpacked(RELEASES / "0.1.0", tmp_path / "kept.sqlite"))
    with db.engine.connect() as connection:
        upgrade(connection, "0048")
    with db.engine.begin() as kept:
        kept.execute(text("UPDATE event SET time_control = :odd, club_id = NULL"), {"odd": ODD})
        plain = {"plain": "90 minutes and 30 seconds a move"}
        kept.execute(text("UPDATE event SET time_control = :plain WHERE finished_at IS NOT NULL"), plain)
    migrate()
    rows = db.session.scalars(select(EventRow)).all()
    found = {(bool(row.finished_at), row.preset.play.time_control, row.house_rules) for row in rows}
    assert found == {(True, read_time_control("90+30"), ""), (False, None, ODD)}
    assert {report_of(row, clock.now()).state for row in rows if row.finished_at} == {"waived"}


@pytest.mark.parametrize(
    "typed", ["5+3", "25 min", "90 min + 30 s", "15' + 10\"", "90/40+30+30", "100 minuten met 10 seconden per zet"]
)
def test_the_migration_reads_a_time_control_as_the_form_does(typed):
    (file,) = paths.MIGRATIONS.glob("versions/*_event_notices.py")
    assert import_module(f"migrations.versions.{file.stem}").notation(typed) == notation(read_time_control(typed))
