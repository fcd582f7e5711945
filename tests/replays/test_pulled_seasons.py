"""Real seasons, served by one installation and pulled by another."""

import csv
from pathlib import Path

import pytest

from interclub.core.actor import SYSTEM
from interclub.finance.models import entries_where
from interclub.league.moving_over.operations import pulling
from interclub.league.season_folder.formats import read_season
from interclub.league.season_folder.operations.seasons import import_season
from interclub.seasons.models import season_named
from tests.support.apps import new_app
from tests.support.chromium import serving
from tests.support.source import differences

FOLDER = Path(__file__).resolve().parents[3] / "shared" / "data" / "belgium-2018-19"

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not FOLDER.is_dir(), reason="the season is not in ../shared")]


def test_a_pulled_season_has_the_published_tables_and_puts_nobody_in_debt(tmp_path, empty_app):
    with (FOLDER / "published" / "standings.csv").open(encoding="utf-8") as lines:
        rows = csv.DictReader(lines)
        published = {row["team"]: (int(row["match_points"]), 2 * float(row["board_points"])) for row in rows}
    with new_app(tmp_path / "source", quick=True) as source:
        with source.app_context():
            import_season(SYSTEM, read_season(FOLDER))
        with serving(source) as address, empty_app.app_context():
            pulling.pull(SYSTEM, "2018-19", address, "frbe-2016")
            assert pulling.pull(SYSTEM, "2018-19", address).changes == ()
            assert differences("2018-19") == {}
            tables = (row for series in season_named("2018-19").series for row in series.standings)
            assert {row.team: (row.match_points, row.halves) for row in tables} == published
            assert (len(published), entries_where()) == (342, [])
