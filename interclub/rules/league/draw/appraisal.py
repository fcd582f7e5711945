"""How good a draw is, read from the matches that it gives."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from itertools import combinations
from math import comb

from interclub.rules.league.draw.layout import Layout
from interclub.rules.league.draw.problem import DrawProblem
from interclub.rules.league.match import TeamName
from interclub.rules.league.season import SeriesCode
from interclub.rules.league.site import Site, Wish, WishKind

#: Per team, for each date on which it plays, whether it is at home.
AtHome = Mapping[TeamName, Mapping[date, bool]]


@dataclass(frozen=True, slots=True)
class Derby:
    """Two teams of a club in one series. Art. 29.c has them meet in round 1."""

    series: SeriesCode
    teams: tuple[TeamName, TeamName]
    round: int


@dataclass(frozen=True, slots=True)
class Overflow:
    site: Site
    days: tuple[date, ...]
    #: On the busiest of them.
    boards: int


@dataclass(frozen=True, slots=True)
class MissedWish:
    wish: Wish
    days: tuple[date, ...]


@dataclass(frozen=True)
class Appraisal:
    km: float
    #: The mean over all draws into series of the same sizes.
    random_km: float
    derbies: list[Derby]
    overflows: list[Overflow]
    missed_wishes: list[MissedWish]

    @property
    def late_derbies(self) -> list[Derby]:
        return [derby for derby in self.derbies if derby.round > 1]

    @property
    def unmet(self) -> int:
        return len(self.late_derbies) + len(self.overflows) + len(self.missed_wishes)

    @property
    def saved(self) -> float:
        return 1 - self.km / self.random_km if self.random_km else 0.0


def appraise(problem: DrawProblem, layout: Layout) -> Appraisal:
    at_home: dict[TeamName, dict[date, bool]] = defaultdict(dict)
    km, derbies = 0.0, list[Derby]()
    for code, number, day, home, away in _meetings(problem, layout):
        at_home[home][day], at_home[away][day] = True, False
        km += problem.trip(home, away)
        is_return = any(derby.teams == (away, home) for derby in derbies)
        if problem.teams[home].club_id == problem.teams[away].club_id and not is_return:
            derbies.append(Derby(code, (home, away), number))
    overflows, missed = list(_overflows(problem, at_home)), list(_missed_wishes(problem, at_home))
    return Appraisal(km, _random_km(problem, layout), derbies, overflows, missed)


def _meetings(problem: DrawProblem, layout: Layout) -> Iterator[tuple[SeriesCode, int, date, TeamName, TeamName]]:
    for group in layout:
        for number, (day, pairings) in enumerate(problem.rounds(group), 1):
            for first, second in pairings:
                if (home := group.places[first - 1]) and (away := group.places[second - 1]):
                    yield group.code, number, day, home, away


def _overflows(problem: DrawProblem, at_home: AtHome) -> Iterator[Overflow]:
    for site in problem.sites:
        boards: dict[date, int] = defaultdict(int)
        for team in problem.hosted(site):
            for day, home in at_home[team].items():
                boards[day] += problem.boards(team) * home
        if days := sorted(day for day, count in boards.items() if site.capacity and count > site.capacity):
            yield Overflow(site, tuple(days), max(boards.values()))


def _missed_wishes(problem: DrawProblem, at_home: AtHome) -> Iterator[MissedWish]:
    """A wish holds for the dates on which both teams play."""
    for wish in problem.known_wishes:
        one, other = (at_home[team] for team in wish.teams)
        together = wish.kind is WishKind.TOGETHER
        if days := sorted(day for day in one.keys() & other.keys() if (one[day] == other[day]) != together):
            yield MissedWish(wish, tuple(days))


def _random_km(problem: DrawProblem, layout: Layout) -> float:
    """In a random draw, each match is between any two teams of the division with the same chance."""
    total = 0.0
    for division, teams in problem.divisions.items():
        groups = (group for group in layout if group.division == division)
        if matches := sum(comb(len(group.teams), 2) * problem.series(group).legs for group in groups):
            total += matches * sum(problem.trip(*pair) for pair in combinations(teams, 2)) / comb(len(teams), 2)
    return total
