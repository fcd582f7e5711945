"""A grid that waited in 0.1.0, and a draw that was interrupted, come through the upgrade."""

import json
import sqlite3
from contextlib import closing

from sqlalchemy import select

from interclub.core import clock, tasks
from interclub.core.database import db
from interclub.core.database.schema import migrate
from interclub.league.draw import queries as draw_queries
from interclub.league.draw.models import DrawRow
from interclub.rules.league.draw.layout import GridBlock, GridTeam
from tests.releases.kept import RELEASES, unpacked
from tests.releases.test_releases import put_in_place

GRID = [{"division": 1, "letter": "A", "places": [{"club_id": 101, "club_name": "Aster", "number": 1}, None]}]


def test_a_grid_still_waits_and_an_interrupted_draw_is_still_reported(league, tmp_path):
    file = unpacked(RELEASES / "0.1.0", tmp_path / "kept.sqlite")
    with closing(sqlite3.connect(file)) as kept, kept:
        kept.execute("UPDATE draw SET grid = ?, percent = 30, heard_at = '2026-01-01 10:00:00'", (json.dumps(GRID),))
    put_in_place(file)
    migrate()
    draw = db.session.scalars(select(DrawRow)).one()
    assert draw_queries.uploaded(draw) == ((GridBlock(1, "A", (GridTeam(101, "Aster", 1), None)),), ())
    assert (bool(tasks.failure(draw.subject, clock.now())), draw.seed) == (True, 1)
