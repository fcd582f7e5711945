"""From a wanted order to legal, unique adjusted ratings (art. 31.b)."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import combinations


@dataclass(frozen=True, slots=True)
class Wanted:
    #: The rating to stay close to.
    target: int
    #: Ends included.
    ranges: Sequence[tuple[int, int]]

    @property
    def values(self) -> list[int]:
        """Highest first."""
        return sorted({value for low, high in self.ranges for value in range(low, high + 1)}, reverse=True)


@dataclass(frozen=True, slots=True)
class Impossible:
    """The positions, from 0, of players who cannot stand in this order whatever the others do."""

    positions: tuple[int, ...]


def fit(order: Sequence[Wanted]) -> list[int] | Impossible:
    """Strictly falling ratings, with the least sum of distances to the targets."""
    values = [wanted.values for wanted in order]
    if _first_without_room(values) is not None:
        return _obstacle(values)
    # For each player and rating: the least change down to that player.
    costs: list[dict[int, int]] = []
    for wanted, own in zip(order, values, strict=True):
        above = _least_above(costs[-1], own) if costs else dict.fromkeys(own, 0)
        costs.append({value: cost + abs(value - wanted.target) for value, cost in above.items()})
    ratings: list[int] = []
    for options in reversed(costs):
        ratings.append(min((cost, value) for value, cost in options.items() if not ratings or value > ratings[-1])[1])
    return ratings[::-1]


def nearest_free(wanted: Wanted, taken: Collection[int]) -> int | None:
    free = (value for value in wanted.values if value not in taken)
    return min(free, key=lambda value: (abs(value - wanted.target), value), default=None)


def _least_above(costs: dict[int, int], values: Sequence[int]) -> dict[int, int]:
    """For each value, the least cost among higher ratings, if there are any. Both come highest first."""
    waiting, found = sorted(costs), {}
    least: int | None = None
    for value in values:
        while waiting and waiting[-1] > value:
            cost = costs[waiting.pop()]
            least = cost if least is None else min(least, cost)
        if least is not None:
            found[value] = least
    return found


def _first_without_room(values: Sequence[Sequence[int]]) -> int | None:
    """Each takes the highest rating left, which leaves the most room below."""
    ceiling: int | None = None
    for position, own in enumerate(values):
        ceiling = next((value for value in own if ceiling is None or value < ceiling), None)
        if ceiling is None:
            return position
    return None


def _obstacle(values: Sequence[Sequence[int]]) -> Impossible:
    """The pair that is furthest from possible; failing a pair, a run from which neither end can be spared."""
    pairs = combinations(range(len(values)), 2)
    gap, upper, lower = min((values[upper][0] - values[lower][-1], upper, lower) for upper, lower in pairs)
    if gap <= 0:
        return Impossible((upper, lower))
    end = (_first_without_room(values) or 0) + 1
    start = next(start for start in reversed(range(end)) if _first_without_room(values[start:end]) is not None)
    return Impossible(tuple(range(start, end)))
