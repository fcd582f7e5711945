"""The way on from a dead end of any Swiss, of players or of teams: the pairing with the fewest rematches."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from interclub.events.engines import child
from interclub.rules.events.event import EntrantId, Event
from interclub.rules.events.swiss.history import pairing_order

#: In a large field, opponents are sought this far down the ranking, and further for each round that was played.
REACH = 16


class _Standing(NamedTuple):
    score: int
    #: Their earlier games against each place in the ranking.
    met: Counter[int]
    #: 1 for each game with White or at home, and -1 for the others.
    sides: list[int]
    byes: int


def fewest_rematches(
    event: Event, number: int, scores: Mapping[EntrantId, int]
) -> list[tuple[EntrantId, EntrantId | None]]:
    """Pairs those in `scores`: first and second for each table, and the bye last, with None.

    In this order: the fewest rematches, no second bye, the closest scores (the bye to the lowest), the best colours.
    """
    ranking = sorted((one for one in pairing_order(event) if one in scores), key=lambda one: -scores[one])
    places = {one: place for place, one in enumerate(ranking)}
    standings = [_standing(event, number, one, scores[one], places) for one in ranking]
    pairs = child.run(_match, standings, REACH + 2 * number)
    return [(ranking[first], None if second is None else ranking[second]) for first, second in pairs]


def _standing(event: Event, number: int, one: EntrantId, score: int, places: Mapping[EntrantId, int]) -> _Standing:
    met, sides, byes = Counter[int](), [], 0
    for round_, pairing, side in event.pairings_of(one):
        if round_.number >= number:
            break
        if pairing.second is None:
            byes += pairing.is_bye
        elif pairing.is_forfeit:
            byes += pairing.halves[side] > pairing.halves[side.other]
        else:
            sides.append(1 - 2 * side)
            met.update(places[other] for other in pairing.entrants if other != one and other in places)
    return _Standing(score, met, sides, byes)


def _match(standings: Sequence[_Standing], reach: int) -> list[tuple[int, int | None]]:
    import networkx

    size, lowest = len(standings), min((one.score for one in standings), default=0)
    costs = {}
    for place, one in enumerate(standings):
        for lower in range(place + 1, min(size, place + 1 + reach)):
            other = standings[lower]
            clash = max(0, sum(one.sides) * sum(other.sides))
            costs[place, lower] = (one.met[lower] ** 2, 0, (one.score - other.score) ** 2, clash, lower - place)
        if size % 2:
            costs[place, size] = (0, one.byes, (one.score - lowest) ** 2, 0, size - place)
    # In this base, no sum of later costs outweighs one unit of an earlier one.
    base = size * max((max(cost) for cost in costs.values()), default=0) + 1
    graph = networkx.Graph()
    for edge, cost in costs.items():
        graph.add_edge(*edge, weight=sum(part * base**power for power, part in enumerate(reversed(cost))))
    pairs = sorted((min(pair), max(pair)) for pair in networkx.min_weight_matching(graph))
    games = [_seated(higher, lower, standings) for higher, lower in pairs if lower < size]
    return [*games, *((higher, None) for higher, lower in pairs if lower == size)]


def _seated(higher: int, lower: int, standings: Sequence[_Standing]) -> tuple[int, int]:
    """White goes to whoever had it less often, then to whoever had Black more lately, then to the higher ranked."""
    first, second = sorted((higher, lower), key=lambda one: (sum(standings[one].sides), standings[one].sides[::-1]))
    return first, second
