"""What the search pays for each demand that it does not meet, in km of travel.

Teams and seats are numbered here, and sets of dates are bits, because the search asks a million times.
The weights only rank the demands: art. 29.c first, then room at the sites, then the wishes.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations

from interclub.rules.league.draw.problem import Problem
from interclub.rules.league.match import TeamName
from interclub.rules.league.site import WishKind

SAME_SERIES, NOT_IN_ROUND_ONE = 2000, 4000
OVERFLOW, OVERFLOW_PER_DATE, OVERFLOW_PER_BOARD = 1000, 100, 10
MISSED_WISH, MISSED_WISH_PER_DATE = 500, 30
#: Each date has this many bits, so that adding the teams' dates adds up their boards on all dates at once.
DATE_BITS = 16


@dataclass(frozen=True, slots=True)
class Seat:
    """A pairing number in a series. A bye counts as an opponent, which errs on the safe side."""

    series: int
    #: From 0, as is the next.
    number: int
    first_opponent: int
    home: int
    away: int


#: From the seat of each team.
Penalty = Callable[[Sequence[Seat]], int]


def seats_of(problem: Problem) -> list[list[Seat]]:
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
        seats.append([Seat(series, n, first[n], home[n], away[n]) for n in range(len(group.places))])
    return seats


def penalties(problem: Problem, index: Mapping[TeamName, int]) -> Iterator[tuple[list[int], Penalty]]:
    """Each with the teams that it concerns."""
    mates = defaultdict(list)
    for name, number in index.items():
        mates[problem.teams[name].club_id, problem.teams[name].division].append(number)
    yield from ((teams, _apart(teams)) for teams in mates.values() if len(teams) > 1)
    for site in problem.sites:
        boards = {index[team]: problem.boards(team) for team in problem.hosted(site)}
        if sum(boards.values()) > site.capacity:
            yield list(boards), _room(list(boards.items()), site.capacity)
    for wish in problem.known_wishes:
        one, other = (index[team] for team in wish.teams)
        yield [one, other], _wish(one, other, wish.kind is WishKind.TOGETHER)


def _apart(teams: list[int]) -> Penalty:
    def penalty(seats: Sequence[Seat]) -> int:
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
    def penalty(seats: Sequence[Seat]) -> int:
        one, other = seats[first], seats[second]
        home, away = (other.away, other.home) if together else (other.home, other.away)
        missed = (one.home & home | one.away & away).bit_count()
        return missed and MISSED_WISH + MISSED_WISH_PER_DATE * missed

    return penalty
