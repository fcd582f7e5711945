from dataclasses import replace
from itertools import pairwise, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from interclub.rules.league.list_order import Impossible, Wanted, fit
from interclub.rules.league.lists import with_list, with_titulars
from interclub.rules.league.offences.lists import list_problems
from interclub.rules.league.season import ListEntry, Team
from tests.support.league import ASTER, small_season

spans = st.tuples(st.integers(0, 9), st.integers(0, 2)).map(lambda span: (span[0], sum(span)))
players = st.builds(Wanted, st.integers(0, 12), st.lists(spans, min_size=1, max_size=2))


def legal(order):
    allowed = [[value for low, high in wanted.ranges for value in range(low, high + 1)] for wanted in order]
    return [ratings for ratings in product(*allowed) if all(upper > lower for upper, lower in pairwise(ratings))]


@settings(derandomize=True, deadline=None, max_examples=250)
@given(st.lists(players, max_size=5), st.booleans())
def test_the_fit_is_the_least_change_that_exhaustive_search_finds_or_names_a_true_obstacle(order, presorted):
    if presorted:
        order.sort(key=lambda wanted: -wanted.values[0])
    found, possible = fit(order), legal(order)

    def change(ratings):
        return sum(abs(rating - wanted.target) for rating, wanted in zip(ratings, order, strict=True))

    if possible:
        assert tuple(found) in possible
        assert change(found) == min(map(change, possible))
    else:
        named = [order[position] for position in found.positions]
        assert not legal(named)
        assert legal(named[1:])
        assert legal(named[:-1])


def test_a_player_99_points_lower_can_go_above_and_one_100_lower_cannot():
    def around(rating):
        return Wanted(rating, [(rating - 50, rating + 50)])

    assert fit([around(1901), around(2000)]) == [1951, 1950]
    assert fit([around(1900), around(1940), around(2000)]) == Impossible((0, 2))


def test_a_run_is_named_when_every_pair_could_stand():
    assert fit([Wanted(9, [(8, 9)]), *[Wanted(1, [(1, 2)])] * 3]) == Impossible((1, 2, 3))


def club_with(divisions):
    teams = {f"T {n}": Team(f"T {n}", ASTER, division, "A", n) for n, division in enumerate(divisions, 1)}
    entries = [ListEntry(str(place), 2300 - place, national_rating=2300) for place in range(1, 36)]
    return with_list(replace(small_season(), teams=teams, lists={}), ASTER, entries)


@pytest.mark.parametrize(
    ("divisions", "marks", "free_swap", "illegal_swap"),
    [
        ((3, 3), "1" * 6 + "2" * 6, (1, 12), (12, 13)),
        ((5, 5, 5), "1" * 4 + "2" * 4 + "3" * 4, (2, 11), (1, 13)),
        ((1, 2, 2, 3), "1" * 8 + "2" * 8 + "3" * 8 + "4" * 6, (9, 24), (8, 9)),
    ],
)
def test_the_three_examples_of_article_31_b(divisions, marks, free_swap, illegal_swap):
    season = club_with(divisions)
    proposed = with_titulars(season, ASTER)
    assert [entry.titular_of for entry in proposed] == [f"T {mark}" for mark in marks] + [None] * (35 - len(marks))

    def swapped(one, other):
        entries = list(proposed)
        for place, source in ((one, other), (other, one)):
            entries[place - 1] = replace(proposed[place - 1], titular_of=proposed[source - 1].titular_of)
        return with_list(season, ASTER, entries)

    free, illegal = swapped(*free_swap), swapped(*illegal_swap)
    assert list_problems(free) == []
    assert with_titulars(free, ASTER) == free.lists[ASTER]
    assert {problem.code.value for problem in list_problems(illegal)} == {"list-titulars"}
    assert list_problems(with_list(season, ASTER, with_titulars(illegal, ASTER))) == []
