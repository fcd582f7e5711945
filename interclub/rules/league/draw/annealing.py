"""Simulated annealing: swap teams at random, and put up with a worse draw less and less often.

Teams and seats are numbered here, and sets of dates are bits, because the search asks a million times.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import combinations
from math import log
from typing import Protocol, TypeVar

from interclub.rules.league.draw.layout import Layout
from interclub.rules.league.draw.problem import DrawProblem
from interclub.rules.league.match import TeamName
from interclub.rules.league.site import WishKind

#: What the search pays for each demand that it does not meet, in km of travel. The weights only rank the demands:
#: art. 29.c first, then room at the sites, then the wishes.
SAME_SERIES, NOT_IN_ROUND_ONE = 2000, 4000
OVERFLOW, OVERFLOW_PER_DATE, OVERFLOW_PER_BOARD = 1000, 100, 10
MISSED_WISH, MISSED_WISH_PER_DATE = 500, 30
#: Each date has this many bits, so that adding the teams' dates adds up their boards on all dates at once.
DATE_BITS = 16
T = TypeVar("T")
STEPS_PER_TEAM = 2500
STAGES = 50
#: At the first and at the last stage: the loss, in km, that is readily accepted.
HOTTEST, COLDEST = 300.0, 6.0
#: What penalties count for. Light at first, so that teams can still pass through a bad place to a good one.
WEIGHT = 0.6
#: In the last stages, no saving of travel buys a penalty.
STRICT_STAGES, STRICT_WEIGHT = 6, 100.0
#: The shares of swaps within a series, and of swaps that keep the pairing number and so the home dates.
WITHIN_SERIES, SAME_NUMBER = 0.3, 0.35


@dataclass(frozen=True, slots=True)
class DrawSeat:
    """A pairing number in a series. A bye counts as an opponent, which errs on the safe side."""

    series: int
    #: From 0, as is the next.
    number: int
    first_opponent: int
    home: int
    away: int


#: From the seat of each team.
Penalty = Callable[[Sequence[DrawSeat]], int]


def seats_of(problem: DrawProblem) -> list[list[DrawSeat]]:
    """For each series of `problem.dealt`."""
    days = sorted({day for group in problem.dealt for day in problem.series(group).dates})
    bits = {day: 1 << DATE_BITS * index for index, day in enumerate(days)}
    seats = []
    for series, group in enumerate(problem.dealt):
        home, away, first = [0] * len(group.places), [0] * len(group.places), dict[int, int]()
        for day, pairings in problem.rounds(group):
            for host, guest in pairings:
                home[host - 1] |= bits[day]
                away[guest - 1] |= bits[day]
                first.setdefault(host - 1, guest - 1)
                first.setdefault(guest - 1, host - 1)
        seats.append([DrawSeat(series, n, first[n], home[n], away[n]) for n in range(len(group.places))])
    return seats


def penalties(problem: DrawProblem, index: Mapping[TeamName, int]) -> Iterator[tuple[list[int], Penalty]]:
    """Each with the teams that it concerns."""
    mates = defaultdict(list)
    for name, number in index.items():
        mates[problem.teams[name].club_id, problem.teams[name].division].append(number)
    yield from ((teams, _apart(teams)) for teams in mates.values() if len(teams) > 1)
    for site in problem.sites:
        boards = {index[team]: problem.boards(team) for team in problem.hosted(site)}
        if site.capacity and sum(boards.values()) > site.capacity:
            yield list(boards), _room(list(boards.items()), site.capacity)
    for wish in problem.known_wishes:
        one, other = (index[team] for team in wish.teams)
        yield [one, other], _wish(one, other, wish.kind is WishKind.TOGETHER)


def _apart(teams: list[int]) -> Penalty:
    def penalty(seats: Sequence[DrawSeat]) -> int:
        if len({seats[team].series for team in teams}) == len(teams):
            return 0
        return sum(
            SAME_SERIES + NOT_IN_ROUND_ONE * (one.first_opponent != other.number)
            for one, other in combinations([seats[team] for team in teams], 2)
            if one.series == other.series
        )

    return penalty


def _room(boards: list[tuple[int, int]], capacity: int) -> Penalty:
    @cache
    def of_load(load: int) -> int:
        total = 0
        while load:
            load, used = divmod(load, 1 << DATE_BITS)
            if used > capacity:
                total += OVERFLOW_PER_DATE + OVERFLOW_PER_BOARD * (used - capacity)
        return total and OVERFLOW + total

    return lambda seats: of_load(sum([seats[team].home * count for team, count in boards]))


def _wish(first: int, second: int, together: bool) -> Penalty:
    def penalty(seats: Sequence[DrawSeat]) -> int:
        one, other = seats[first], seats[second]
        home, away = (other.away, other.home) if together else (other.home, other.away)
        missed = (one.home & home | one.away & away).bit_count()
        return missed and MISSED_WISH + MISSED_WISH_PER_DATE * missed

    return penalty


class Chance(Protocol):
    def random(self) -> float:
        """At least 0, and below 1."""


def anneal(problem: DrawProblem, chance: Chance, progress: Callable[[float], None] = lambda share: None) -> Layout:
    """The number of steps is fixed, so one seed gives one draw, however fast the machine."""
    search = _Annealing(problem, chance)
    search.run(20 * len(problem.teams), float("inf"), 0)
    for stage in range(STAGES):
        temperature = HOTTEST * (COLDEST / HOTTEST) ** (stage / (STAGES - 1))
        weight = STRICT_WEIGHT if stage >= STAGES - STRICT_STAGES else WEIGHT
        search.run(STEPS_PER_TEAM * len(problem.teams) // STAGES, temperature, weight)
        progress((stage + 1) / STAGES)
    return search.layout()


class _Annealing:
    """A bye is searched as one more team, which travels nowhere."""

    def __init__(self, problem: DrawProblem, chance: Chance) -> None:
        self._groups, self._random = problem.dealt, chance.random
        self._names = [team for group in self._groups for team in group.places]
        index = {name: number for number, name in enumerate(self._names) if name}
        self._teams = list(index.values())
        self._seats: list[DrawSeat] = [seat for series in seats_of(problem) for seat in series]
        self._members: list[list[int]] = [[] for _group in self._groups]
        for team, seat in enumerate(self._seats):
            self._members[seat.series].append(team)
        self._siblings = [
            [self._members[n] for n, other in enumerate(self._groups) if other.division == group.division]
            for group in self._groups
        ]
        self._trips = [[problem.trip(a, b) if a and b else 0.0 for b in self._names] for a in self._names]
        demands = list(penalties(problem, index))
        self._penalties = [penalty for _teams, penalty in demands]
        self._costs = [penalty(self._seats) for penalty in self._penalties]
        self._concerning = [
            {number for number, (teams, _penalty) in enumerate(demands) if team in teams}
            for team in range(len(self._names))
        ]

    def layout(self) -> Layout:
        return tuple(
            replace(group, places=tuple(self._names[team] for team in members))
            for group, members in zip(self._groups, self._members, strict=True)
        )

    def run(self, steps: int, temperature: float, weight: float) -> None:
        for _step in range(steps):
            one = self._pick(self._teams)
            other = self._partner(one)
            if one != other and (self._names[other] or self._stays_even(one, other)):
                self._try_swap(one, other, -temperature * log(1 - self._random()), weight)

    def _pick(self, options: Sequence[T]) -> T:
        return options[int(self._random() * len(options))]

    def _partner(self, team: int) -> int:
        seat, kind = self._seats[team], self._random()
        siblings = self._siblings[seat.series]
        if kind < WITHIN_SERIES or len(siblings) == 1:
            return self._pick(self._members[seat.series])
        members = self._pick(siblings)
        return members[seat.number] if kind < WITHIN_SERIES + SAME_NUMBER else self._pick(members)

    def _stays_even(self, team: int, bye: int) -> bool:
        """A team takes a bye's place in its own series, or in one with fewer teams."""
        source, target = (self._members[self._seats[one].series] for one in (team, bye))
        return source is target or sum(not self._names[t] for t in source) < sum(not self._names[t] for t in target)

    def _try_swap(self, one: int, other: int, allowance: float, weight: float) -> None:
        seats, costs = self._seats, self._costs
        concerned = self._concerning[one] | self._concerning[other]
        allowance += weight * sum([costs[number] for number in concerned]) - self._extra_travel(one, other)
        if allowance < 0:
            return
        seats[one], seats[other] = seats[other], seats[one]
        fresh = []
        for number in concerned:
            cost = self._penalties[number](seats)
            allowance -= weight * cost
            if allowance < 0:
                seats[one], seats[other] = seats[other], seats[one]
                return
            fresh.append((number, cost))
        for number, cost in fresh:
            costs[number] = cost
        for team in (one, other):
            self._members[seats[team].series][seats[team].number] = team

    def _extra_travel(self, one: int, other: int) -> float:
        here, there = self._members[self._seats[one].series], self._members[self._seats[other].series]
        if here is there:
            return 0.0
        from_one, from_other = self._trips[one], self._trips[other]
        extra = -2 * from_one[other]
        for left, joined in zip(here, there, strict=True):
            extra += from_one[joined] - from_one[left] + from_other[left] - from_other[joined]
        return extra
