"""What each season of 0.1.0 held of its members comes through, also where the seasons contradict each other."""

import sqlite3
from contextlib import closing
from datetime import date, timedelta
from io import BytesIO

import pytest

from interclub.core.actor import SYSTEM
from interclub.core.database.schema import migrate
from interclub.league.loading import load_players
from interclub.league.members.operations import periods
from interclub.league.members.operations.importing import apply, preview
from interclub.league.members.queries.register import ListSource
from interclub.people.queries.clearance import obstacles
from interclub.people.queries.standing import standing_in
from interclub.rules.common.bars import IN_LEAGUE, BarKind, barred, in_order
from interclub.seasons.models import every_season
from tests.releases.kept import RELEASES, unpacked
from tests.releases.test_releases import put_in_place
from tests.support.bars import add_period, lapse, suspension

COLUMNS = "club_id, national_rating, fide_rating, foreign_rating, affiliated_until, suspended_from, suspended_until"


def as_expected(club, national, fide, foreign, until, first, last):
    bars = [lapse(date.fromisoformat(until) + timedelta(1))] if until else []
    return club, national, fide, foreign, in_order(bars + ([suspension(first, last)] if first or last else []))


def test_each_season_keeps_its_own_word_and_a_latecomer_joins_the_next(league, tmp_path):
    file = unpacked(RELEASES / "0.1.0", tmp_path / "kept.sqlite")
    with closing(sqlite3.connect(file)) as kept, kept:
        kept.executescript("""
            DELETE FROM rated_game; DELETE FROM rating_entry; DELETE FROM rating_list;
            UPDATE member SET affiliated_until = '2020-01-0' || season_id, club_id = 100 + season_id WHERE id = '10101';
            UPDATE member SET suspended_until = '2030-01-0' || season_id, foreign_rating = season_id WHERE id = '10102';
            UPDATE member SET suspended_from = '2020-01-01', club_id = NULL WHERE id = '10103' AND season_id = 2;
        """)
        rows = kept.execute(f"SELECT season_id, id, {COLUMNS} FROM member").fetchall()
        kept.execute("DELETE FROM member WHERE id = '10104' AND season_id = 3")
    put_in_place(file)
    migrate()
    found = {
        (season.id, one.id): (one.club_id, one.national_rating, one.fide_rating, one.foreign_rating, one.bars)
        for season in every_season()
        for one in load_players(season)
    }
    assert len(every_season()) == 3
    assert found == {(season, person): as_expected(*values) for season, person, *values in rows}


@pytest.fixture
def upgraded(league, tmp_path):
    """Changes the kept database, migrates it, and gives the running season and the one in preparation."""

    def upgrade(script):
        file = unpacked(RELEASES / "0.1.0", tmp_path / "kept.sqlite")
        with closing(sqlite3.connect(file)) as kept, kept:
            kept.executescript(script)
        put_in_place(file)
        migrate()
        coming, running, _old = every_season()
        return running, coming

    return upgrade


def take_in(season, row):
    listed = BytesIO(f"IdNumber;Name;Club;Affiliated\n{row}".encode())
    apply(
        SYSTEM,
        season.name,
        ListSource.NATIONAL,
        preview(SYSTEM, season.name, ListSource.NATIONAL, listed, "list").token,
    )


LEFT_BEHIND = """
    UPDATE member SET affiliated_until = '2020-01-01', foreign_rating = 1900, suspended_until = '2040-01-01'
        WHERE id = '10104' AND season_id = 1;
    DELETE FROM member WHERE id = '10104' AND season_id = 3;
"""


def test_a_member_whom_the_next_season_left_behind_joins_it_on_renewal(upgraded):
    running, coming = upgraded(LEFT_BEHIND)
    take_in(running, "10104;Aster04, Ann;101;1")
    (found,) = load_players(coming, ["10104"])
    assert (found.club_id, found.foreign_rating) == (101, 1900)
    assert barred(standing_in(coming, "10104").bars, coming.first_day) is BarKind.SUSPENSION


def test_a_suspension_that_is_not_served_reaches_the_season_in_preparation(upgraded):
    running, coming = upgraded(f"""{LEFT_BEHIND}
        UPDATE member SET suspended_until = '2040-01-01' WHERE id = '10101' AND season_id = 1;
        UPDATE member SET suspended_until = '2020-01-01' WHERE id = '10102' AND season_id = 1;
    """)
    take_in(coming, "10104;Aster04, Ann;101;1")
    unserved = suspension(None, "2040-01-01")
    assert [standing_in(coming, one).bars for one in ("10101", "10102", "10104")] == [(unserved,), (), (unserved,)]
    periods.correct_period(SYSTEM, coming.name, "10101", unserved, None)
    assert standing_in(running, "10101").bars == standing_in(coming, "10101").bars == ()


def test_a_suspension_that_only_the_newest_season_held_still_bars_from_events(upgraded):
    running, _coming = upgraded("UPDATE member SET suspended_from = '2020-01-01' WHERE id = '10101' AND season_id = 3")
    assert obstacles(IN_LEAGUE, running.first_day)["10101"].bar.kind is BarKind.SUSPENSION


def test_a_lapse_that_one_season_held_can_be_entered_for_all(upgraded):
    _running, coming = upgraded(
        "UPDATE member SET affiliated_until = '2027-05-01' WHERE id = '10101' AND season_id = 1"
    )
    add_period(SYSTEM, coming.name, "10101", lapse("2027-05-02"))
    assert standing_in(coming, "10101").bars == (lapse("2027-05-02"),)
