from datetime import date, timedelta
from itertools import permutations
from random import Random
from statistics import mean

import pytest

from interclub.league.draw.formats.postcodes import belgian_postcodes
from interclub.rules.league.draw import annealing
from interclub.rules.league.draw.annealing import anneal
from interclub.rules.league.draw.appraisal import appraise
from interclub.rules.league.draw.layout import Group, divide
from interclub.rules.league.draw.problem import DrawProblem, distance, locate
from interclub.rules.league.plan import Plan
from interclub.rules.league.season import Club, Team
from interclub.rules.league.site import Site, Wish, WishKind
from tests.support.league import small_season

DATES = tuple(date(2027, 9, 26) + timedelta(weeks=number) for number in range(11))
OSTEND, ARLON = (51.23, 2.92), (49.68, 5.82)


@pytest.fixture(autouse=True)
def _short_runs(monkeypatch):
    monkeypatch.setattr(annealing, "STEPS_PER_TEAM", 500)


def problem(divisions, series_size=4, points=None, plan=None, **rest):
    """A team's first letter is its club."""
    overrides = {"divisions": {str(division): {"series_size": series_size} for division in divisions}}
    teams = {
        name: Team(name, ord(name[0]), division, "A", 1)
        for division, names in divisions.items()
        for name in names.split()
    }
    return DrawProblem(small_season(overrides=overrides).rulebook, plan or Plan(DATES), teams, points or {}, **rest)


def drawn(league, seed=1):
    return appraise(league, anneal(league, Random(seed)))


def hall(capacity, *teams):
    return Site(ord(teams[0][0]), "Hall", "1000", capacity, True, teams)


@pytest.mark.parametrize(
    ("count", "teams", "table"),
    [(1, [1], 2), (5, [5], 6), (12, [12], 12), (13, [7, 6], 8), (34, [12, 11, 11], 12)],
)
def test_a_division_is_split_evenly_into_the_fewest_series(count, teams, table):
    groups = list(divide(5, [f"T{number}" for number in range(count)], 12))
    assert [len(group.teams) for group in groups] == teams
    assert {len(group.places) for group in groups} == {table}


def test_the_series_after_z_is_aa():
    assert [group.letter for group in divide(5, list(map(str, range(54))), 2)][-2:] == ["Z", "AA"]


def test_one_seed_gives_one_draw_whatever_the_order_of_entry():
    one, other = problem({4: "A1 B1 C1 D1 E1 F1 G1"}), problem({4: "G1 F1 E1 D1 C1 B1 A1"})
    assert anneal(one, Random(7)) == anneal(other, Random(7)) != anneal(one, Random(8))


def test_travel_never_makes_the_series_uneven():
    names = ["A1", "B1", "C1", "D1", "E1", "F1", "G1", "H1", "I1"]
    points = dict.fromkeys(names, OSTEND) | {"I1": ARLON}
    layout = anneal(problem({4: " ".join(names)}, points=points), Random(1))
    assert [len(group.teams) for group in layout] == [3, 3, 3]
    assert sorted(team for group in layout for team in group.teams) == names


def test_neighbours_share_a_series():
    points = dict.fromkeys(["A1", "B1", "E1", "F1"], OSTEND) | dict.fromkeys(["C1", "D1", "G1", "H1"], ARLON)
    found = drawn(problem({4: " ".join(points)}, points=points))
    assert (found.km, found.saved) == (0, 1)


def test_a_clubs_teams_are_apart_whatever_the_travel():
    points = dict.fromkeys(["A1", "A2", "B1", "B2"], OSTEND) | dict.fromkeys(["C1", "C2", "D1", "D2"], ARLON)
    assert drawn(problem({4: " ".join(points)}, points=points)).derbies == []


@pytest.mark.parametrize("start", [1, 2, 5])
def test_a_clubs_teams_in_one_series_meet_in_the_first_round_played(start):
    found = drawn(problem({4: "A1 A2 B1 B2 C1 D1 E1"}, series_size=8, berger_start=start))
    assert [derby.round for derby in found.derbies] == [1, 1]


def test_sites_and_wishes_are_respected_across_divisions():
    wishes = (Wish(WishKind.TOGETHER, ("B1", "B2")), Wish(WishKind.IN_TURN, ("C1", "C2")))
    teams = {3: "A1 B1 C1 D1 E1 F1 G1 H1", 4: "A2 B2 C2 D2 E2 F2 G2 H2"}
    assert drawn(problem(teams, series_size=8, sites=(hall(6, "A1", "A2"),), wishes=wishes)).unmet == 0


def test_capacity_goes_by_date_and_not_by_round():
    """Round 2 of division IV is on the date of round 3 of division III."""
    plan = Plan(DATES, {4: DATES[1:]})
    league = problem({3: "A1 B1 C1 D1", 4: "A2 B2 C2 D2"}, plan=plan, sites=(hall(6, "A1", "A2"),))
    layout = (Group(3, "A", ("A1", "B1", "C1", "D1")), Group(4, "A", ("A2", "B2", "C2", "D2")))
    [overflow] = appraise(league, layout).overflows
    assert (overflow.days, overflow.boards) == ((DATES[1],), 10)
    assert drawn(league).overflows == []


def test_what_cannot_be_met_is_reported():
    wish = Wish(WishKind.TOGETHER, ("B1", "C1"))
    found = drawn(problem({4: "A1 A2 A3 B1 C1 D1"}, series_size=6, sites=(hall(2, "D1"),), wishes=(wish,)))
    assert len(found.late_derbies) == 2
    assert [overflow.boards for overflow in found.overflows] == [4]
    assert [missed.wish for missed in found.missed_wishes] == [wish]


def test_the_random_draw_is_the_mean_of_all_draws():
    points = {f"{club}1": (50 + number / 4, 3 + number**2 / 9) for number, club in enumerate("ABCDE")}
    league = problem({4: " ".join(points)}, points=points)
    layouts = [(Group(4, "A", (*p[:3], None)), Group(4, "B", p[3:])) for p in permutations(points)]
    assert appraise(league, layouts[0]).random_km == pytest.approx(mean(appraise(league, one).km for one in layouts))


def test_typed_coordinates_come_first_then_the_sites_postcode_then_the_clubs():
    postcodes = belgian_postcodes()
    clubs = {1: Club(1, "A", "B-1000"), 2: Club(2, "B", "nowhere")}
    teams = [Team(name, club, 4, "A", 1) for name, club in (("A1", 1), ("A2", 1), ("A3", 1), ("B1", 2))]
    sites = [Site(1, "", "9000", 8, True, ("A1",), *ARLON), Site(1, "", "9000", 8, True, ("A2",))]
    assert locate(teams, clubs, sites, postcodes) == {"A1": ARLON, "A2": postcodes["9000"], "A3": postcodes["1000"]}


def test_ghent_is_fifty_kilometres_from_brussels():
    assert distance(belgian_postcodes()["1000"], belgian_postcodes()["9000"]) == pytest.approx(50, abs=3)
