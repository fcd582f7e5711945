"""Two small seasons in a row, from nothing, through the services alone."""

from collections import Counter
from datetime import date, timedelta

import pytest

from benchmarks.whole_season import start
from interclub.core.actor import SYSTEM
from interclub.finance.models import balances
from interclub.league.access import Fixture
from interclub.league.closing.operations import seasons as closing
from interclub.league.entries.operations import teams
from interclub.league.matchday.operations import cards
from interclub.league.members.operations import clubs, players
from interclub.league.models.matches import MatchRow, matches_where
from interclub.league.models.review import findings_where
from interclub.league.season_folder.formats import read_season, write_season
from interclub.league.season_folder.operations import seasons
from interclub.league.season_setup import operations as season_setup_operations
from interclub.league.season_setup.queries.proposals import from_rulebook, from_season
from interclub.rules.common.results import SIDES, Result, Side
from interclub.rules.league.entry import Request, new_teams
from interclub.rules.league.preview import starting_point

CLUBS = dict(enumerate(("Alder", "Beech", "Cherry", "Durian", "Elm", "Fir", "Gum", "Hazel"), 1))
#: Series of four, of which the last goes down.
SMALL = {
    f"divisions.{number}.{key}": value for number in (1, 2) for key, value in (("series_size", "4"), ("relegated", "1"))
}


def play(season, at):
    """The club with the lower number wins every game."""
    for row in matches_where(MatchRow.season_id == season.id):
        at(f"{row.first_date}T19:00")
        fixture = Fixture.load(row)
        lineups = (starting_point(fixture.season, fixture.match, side) for side in SIDES)
        result = Result.HOME_WINS if row.home.club_id < row.away.club_id else Result.AWAY_WINS
        cards.save_card(
            SYSTEM, row.id, Side.HOME, [cards.BoardEntry(pair, result) for pair in zip(*lineups, strict=True)], 0
        )
        cards.sign_card(SYSTEM, row.id, Side.AWAY, 1)
    at(f"{season.last_day + timedelta(days=2)}T12:00")
    closing.close(SYSTEM, season)


def divisions(season):
    return {series.division: sorted(team.name for team in series.teams) for series in season.series}


@pytest.mark.slow
def test_promotion_vacancies_lines_and_money_carry_from_one_season_to_the_next(empty_app, at, tmp_path):
    at("2026-07-10T12:00")
    with empty_app.app_context():
        first = season_setup_operations.create(SYSTEM, from_rulebook("frbe-2016", date(2026, 9, 27)))
        season_setup_operations.change_numbers(SYSTEM, first, SMALL | {"divisions.2.relegated": "0"})
        for club_id, name in CLUBS.items():
            clubs.add_club(SYSTEM, first.name, club_id, name, "1000")
            for place in range(8):
                particulars = players.Particulars(f"{name}{place}", "Ann", 2000 - 20 * place)
                players.add_player(SYSTEM, first.name, club_id * 100 + place, club_id, particulars)
        for club_id in CLUBS:
            teams.enter(SYSTEM, first, club_id, new_teams([1 if club_id <= 4 else 2]))
        start(first)
        play(first, at)
        assert balances()[1] == 30500 - 110000

        at("2027-07-10T12:00")
        second = season_setup_operations.create(SYSTEM, from_season(first), first)
        for club_id, name in CLUBS.items():
            if name != "Beech":
                teams.enter(SYSTEM, second, club_id, [Request(f"{name} 1")])
        start(second)
        # Durian goes down and Elm up; Beech withdraws, and the best second takes its place.
        assert divisions(second) == {1: ["Alder 1", "Cherry 1", "Elm 1", "Fir 1"], 2: ["Durian 1", "Gum 1", "Hazel 1"]}
        lines = Counter(team.line for season in (first, second) for one in season.series for team in one.teams)
        assert sorted(lines.values()) == [1, *[2] * 7]
        play(second, at)

        assert [row.team for row in second.series[0].standings] == ["Alder 1", "Cherry 1", "Elm 1", "Fir 1"]
        assert balances()[5] == (8000 - 30000) + (30500 - 40000)
        assert (findings_where(), seasons.verify()) == ([], [])
        for name in (first.name, second.name):
            write_season(stored := seasons.stored_season(name), tmp_path / name)
            assert read_season(tmp_path / name) == stored
