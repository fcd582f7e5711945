from collections import Counter
from dataclasses import replace
from datetime import date
from itertools import pairwise, permutations
from random import Random

import pytest

from interclub.rules.league.home_nights import NightTeam, Obstacle, Terms, generate

WINTER = ((date(2026, 12, 19), date(2027, 1, 3)),)
TERMS = Terms(date(2026, 9, 14), date(2027, 5, 14), 2, WINTER)


def league(rng, clubs=6, series="AB"):
    """Each club has one night and one venue, and two teams in the first series and one in each other."""
    nights = [rng.randrange(4) for _club in range(clubs)]
    places = [(club, code) for club in range(clubs) for code in series[0] * (club % 2) + series]
    return [NightTeam(number, club, code, nights[club], 4, club) for number, (club, code) in enumerate(places)]


@pytest.mark.parametrize("seed", range(4))
def test_every_match_is_on_an_open_home_night_within_every_limit(seed):
    teams = league(Random(seed))
    sharing = tuple((a.id, b.id) for a, b in pairwise(teams) if a.club_id == b.club_id)
    terms = replace(TERMS, sharing=sharing, derbies_by=date(2026, 11, 30))
    matches = generate(teams, dict.fromkeys(range(6), 4), terms, Random(seed))
    pairs = [(a.id, b.id) for a, b in permutations(teams, 2) if a.series == b.series]
    assert sorted((one.home, one.away) for one in matches) == pairs
    assert not any(one.obstacle for one in matches)
    playing = {(team, one.day): one for one in matches for team in (one.home, one.away)}
    assert len(playing) == 2 * len(matches)
    assert max(Counter((teams[one.home].venue, one.day) for one in matches).values()) == 1
    for one in matches:
        assert one.day.weekday() == teams[one.home].night
        assert terms.first_day <= one.day <= terms.last_day
        assert not WINTER[0][0] <= one.day <= WINTER[0][1]
        assert teams[one.home].club_id != teams[one.away].club_id or one.day <= terms.derbies_by
    for (team, day), match in playing.items():
        assert all(playing.get((other, day), match) is match for first, other in sharing if first == team)


def test_a_seed_gives_one_list_and_a_single_leg_evens_out_home_and_away():
    teams, terms = league(Random(1), series="A"), replace(TERMS, legs=1)
    matches = generate(teams, {}, terms, Random(5))
    assert matches == generate(teams[::-1], {}, terms, Random(5)) != generate(teams, {}, terms, Random(6))
    assert set(Counter(one.home for one in matches).values()) == {4}
    derbies = [one.day for one in matches if teams[one.home].club_id == teams[one.away].club_id]
    assert max(derbies) < date(2026, 9, 28)


def test_a_season_with_no_night_to_spare_is_filled():
    teams = [NightTeam(number, number, "A", 1, 4) for number in range(8)]
    matches = generate(teams, {}, Terms(date(2026, 9, 1), date(2026, 12, 1), 2), Random(0))
    assert Counter(Counter(one.day for one in matches).values()) == {4: 14}


@pytest.mark.parametrize(
    ("changes", "capacity", "obstacle"),
    [
        ({"closed": ((date(2026, 9, 1), date(2026, 9, 1)),)}, 8, Obstacle.NO_NIGHT),
        ({}, 3, Obstacle.VENUE_TOO_SMALL),
        ({}, 4, Obstacle.VENUE_FULL),
        ({"sharing": ((0, 2),)}, 8, Obstacle.SHARED_PLAYERS),
        ({"legs": 2}, 16, Obstacle.TEAMS_BUSY),
    ],
)
def test_a_match_that_fits_nowhere_has_no_date_and_says_why(changes, capacity, obstacle):
    teams = [NightTeam(number, number, "AABB"[number], 1, 4, 0) for number in range(4)]
    terms = replace(Terms(date(2026, 9, 1), date(2026, 9, 6)), **changes)
    matches = generate(teams, {0: capacity}, terms, Random(0))
    assert {one.obstacle for one in matches if one.day is None} == {obstacle}


def test_a_derby_comes_late_rather_than_never():
    teams = [NightTeam(number, "club", "A", 1, 4) for number in range(2)]
    matches = generate(teams, {}, Terms(date(2026, 9, 1), date(2026, 9, 30), 2, (), date(2026, 9, 2)), Random(0))
    assert [(one.day.day, one.obstacle) for one in matches] == [(1, None), (8, Obstacle.LATE_DERBY)]
