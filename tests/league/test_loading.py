from dataclasses import replace

import pytest
from sqlalchemy import select

from interclub.core import clock
from interclub.core.database import Base, SharedRecord, db
from interclub.league.loading import (
    load_clubs,
    load_fixtures,
    load_match,
    load_matches_of,
    load_pairings,
    load_season,
    load_some,
)
from interclub.league.models.matches import MatchRow
from interclub.league.season_folder.formats.writing import write_season
from interclub.rules.league import closing
from interclub.rules.league.eligibility import Eligibility
from interclub.rules.league.judge import Judgement, judge, judge_clubs
from interclub.rules.league.offences.lists import list_problems
from interclub.rules.league.play_offs import appearances
from interclub.rules.league.played import games_of
from interclub.rules.league.preview import as_planned
from interclub.rules.league.review import Review
from interclub.rules.league.season import PartialSeasonError
from interclub.seasons.models import latest_season
from tests.support.league import ASTER, BIRCH, match_of

PARTS = {
    "some clubs of the season": lambda row: load_season(row, [ASTER]),
    "no club of the season": lambda row: load_season(row, ()),
    "the fixtures": load_fixtures,
    "the pairings": load_pairings,
    "some matches": lambda row: load_some(row, MatchRow.round == 1),
    "a club's matches": lambda row: load_matches_of(row, [ASTER]),
    "a club": lambda row: load_clubs(row, [ASTER]),
    "a match": lambda row: load_match(match_of("Aster 1")),
}


@pytest.mark.parametrize("load", PARTS.values(), ids=PARTS)
def test_a_part_of_a_season_does_not_pass_for_the_whole(league, load, tmp_path):
    season, now = load(latest_season()).season.as_of(clock.now()), clock.now()
    for ask in (
        lambda: judge(season, now),
        lambda: judge_clubs(season, now, {ASTER, BIRCH}),
        lambda: season.list_of(BIRCH),
        lambda: list_problems(season),
        lambda: games_of(season),
        lambda: closing.preview(season, Judgement()),
        lambda: closing.could_stay_up(season, Judgement(), "Aster 1", 1),
        lambda: appearances(replace(season, teams=load_season(latest_season()).season.teams), "Birch 1"),
        lambda: as_planned(season, BIRCH, now.date(), {}),
        lambda: Eligibility(season, Review(season, now)).rating(BIRCH, "20201", now.date(), now),
        lambda: write_season(season, tmp_path / "season"),
    ):
        with pytest.raises(PartialSeasonError):
            ask()


def test_a_part_of_a_season_answers_for_the_clubs_that_it_holds(league):
    whole, part = load_season(latest_season()).season, load_clubs(latest_season(), [ASTER]).season
    assert part.list_of(ASTER) == whole.list_of(ASTER) != ()
    assert list_problems(part, [ASTER]) == [problem for problem in list_problems(whole) if problem.club_id == ASTER]


def test_records_that_requests_share_are_decoded_once_and_cannot_be_changed(league):
    columns = [one for table in Base.metadata.tables.values() for one in table.c if isinstance(one.type, SharedRecord)]
    assert columns
    for column in columns:
        first, again = (db.session.scalar(select(column).order_by(*column.table.primary_key)) for _ in range(2))
        assert first
        assert first is again
        # A list or a dict anywhere in it has no hash.
        assert hash(first) == hash(again)
