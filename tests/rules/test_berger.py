"""Fixtures (art. 29)."""

from collections import Counter
from itertools import combinations, permutations

import pytest

from interclub.rules.common.berger import schedule
from interclub.rules.league.fixtures import home_has_white
from tests.rules.builder import SUNDAYS, League, at, duel

FIDE_TABLES = {
    4: ["1-4 2-3", "4-3 1-2", "2-4 3-1"],
    6: ["1-6 2-5 3-4", "6-4 5-3 1-2", "2-6 3-1 4-5", "6-5 1-4 2-3", "3-6 4-2 5-1"],
    12: [
        "1-12 2-11 3-10 4-9 5-8 6-7",
        "12-7 8-6 9-5 10-4 11-3 1-2",
        "2-12 3-1 4-11 5-10 6-9 7-8",
        "12-8 9-7 10-6 11-5 1-4 2-3",
        "3-12 4-2 5-1 6-11 7-10 8-9",
        "12-9 10-8 11-7 1-6 2-5 3-4",
        "4-12 5-3 6-2 7-1 8-11 9-10",
        "12-10 11-9 1-8 2-7 3-6 4-5",
        "5-12 6-4 7-3 8-2 9-1 10-11",
        "12-11 1-10 2-9 3-8 4-7 5-6",
        "6-12 7-5 8-4 9-3 10-2 11-1",
    ],
}


def written(rounds):
    return [" ".join(f"{home}-{away}" for home, away in pairings) for pairings in rounds]


@pytest.mark.parametrize("size", FIDE_TABLES)
def test_fixtures_follow_fides_table(size):
    assert written(schedule(size)) == FIDE_TABLES[size]


def test_a_season_may_start_on_a_later_round_of_the_table_and_wrap_round():
    assert written(schedule(12, start=2)) == [*FIDE_TABLES[12][1:], FIDE_TABLES[12][0]]


@pytest.mark.parametrize("size", range(2, 21, 2))
def test_everyone_meets_everyone_once_and_is_at_home_about_half_the_time(size):
    rounds = schedule(size)
    pairings = [pairing for pairings in rounds for pairing in pairings]
    assert sorted(tuple(sorted(pairing)) for pairing in pairings) == list(combinations(range(1, size + 1), 2))
    assert all(len({number for pairing in pairings for number in pairing}) == size for pairings in rounds)
    assert set(Counter(home for home, _ in pairings).values()) <= {size // 2, size // 2 - 1}


def test_an_odd_field_plays_the_next_table():
    assert schedule(11) == schedule(12)


def test_in_a_double_round_robin_everyone_receives_everyone_once():
    pairings = [pairing for pairings in schedule(4, legs=2) for pairing in pairings]
    assert sorted(pairings) == list(permutations(range(1, 5), 2))


def test_a_missing_number_is_a_bye():
    league = League().series("5A", "Ant 1", "Bee 1", "Cat 1", size=4)
    assert [match.key for match in league.matches] == [(1, "Bee 1"), (2, "Ant 1"), (3, "Cat 1")]


def test_matches_start_at_two_on_the_belgian_clock_in_summer_and_winter():
    league = duel()
    assert league.match(1, "Ant 1").starts_at.isoformat() == "2016-09-25T12:00:00+00:00"
    assert league.match(11, "Ant 1").starts_at == at(f"{SUNDAYS[10]} 14:00")
    assert league.match(11, "Ant 1").starts_at.hour == 13


@pytest.mark.parametrize(("setting", "boards"), [({}, [1, 3]), ({"colours": "BW"}, [2, 4])])
def test_the_home_team_has_white_on_the_odd_boards_unless_the_rulebook_says_otherwise(setting, boards):
    rulebook = League(matches=setting).pinned.rulebook
    assert [board for board in (1, 2, 3, 4) if home_has_white(rulebook.divisions[4], board)] == boards


def test_a_clubs_teams_are_ordered_by_division_then_by_number():
    season = League().series("4A", "Ant 10", "Ant 2").series("3A", "Ant 11", "Bee 1").season()
    assert [team.name for team in season.teams_of(1)] == ["Ant 11", "Ant 2", "Ant 10"]
