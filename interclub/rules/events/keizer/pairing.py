"""Pairs a round from the valuation list (art. 5).

It goes top-down: the first takes the nearest partner that leaves the rest pairable, and so on.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

from interclub.errors import translatable
from interclub.rules.events.event import EntrantId, Event, EventNote, Pairing
from interclub.rules.events.keizer.limits import EXEMPT, Limits

Pairs = list[tuple[int, int]]
#: For each place, the later places that it may meet, in order of preference.
Choices = Sequence[Sequence[int]]
#: Backtracking settles nearly every round in a few steps, but takes exponential time to prove a dead end.
MAX_STEPS = 3000
BY_LOT = translatable("The bye went to %(first)s by lot ({art:keizer-byes}).")
NO_EXEMPTION = translatable(
    "Nobody outside the top %(value)s could have the bye, so the exemption ({art:keizer-byes}) was dropped."
)
FALLBACK = translatable("No pairing kept every limit ({art:keizer-limits}). This one breaks as few as possible.")
CUP_OFF = translatable("The cup game of %(names)s is left out, because a player is absent or withdrawn.")


class _MatchingLimitError(Exception):
    pass


def top_down(choices: Choices) -> Pairs | None:
    """Everybody paired, or None at a dead end."""
    try:
        return _backtrack(choices)
    except _MatchingLimitError:
        pairs = cheapest(choices, lambda _one, _other: 0)
        return pairs if 2 * len(pairs) == len(choices) else None


def cheapest(choices: Choices, cost: Callable[[int, int], int]) -> Pairs:
    """As many pairs as can be, at the least cost; among those, top-down. Each place outweighs all below it."""
    # It takes 11 MB, which a worker that pairs nobody can do without.
    import networkx as nx

    size = len(choices)
    units = [(size + 1) ** (size - place) for place in range(size + 1)]
    graph: nx.Graph[int] = nx.Graph()
    for one, others in enumerate(choices):
        for choice, other in enumerate(others):
            graph.add_edge(one, other, weight=(size - choice) * units[one + 1] - cost(one, other) * units[0])
    return sorted((min(pair), max(pair)) for pair in nx.max_weight_matching(graph, maxcardinality=True))


def _backtrack(choices: Choices) -> Pairs | None:
    hopeless: set[frozenset[int]] = set()

    def extend(left: frozenset[int]) -> Pairs | None:
        if not left:
            return []
        if left in hopeless:
            return None
        if len(hopeless) >= MAX_STEPS:
            raise _MatchingLimitError
        first = min(left)
        for other in choices[first]:
            if other in left and (rest := extend(left - {first, other})) is not None:
                return [(first, other), *rest]
        hopeless.add(left)
        return None

    return extend(frozenset(range(len(choices))))


def cup_games(event: Event, number: int) -> tuple[list[Pairing], list[EventNote]]:
    """Art. 8.12, 8.13: those arranged for the round that can be played, and a note on each of the others."""
    present = {one.id for one in event.present(number)}
    arranged = [game for when, game in event.arranged if when == number]
    games = [game for game in arranged if present.issuperset(game.entrants)]
    return games, [EventNote(CUP_OFF, game.entrants) for game in arranged if game not in games]


def to_pair(limits: Limits) -> list[EntrantId]:
    """In the order of the valuation list."""
    busy = {one for game in cup_games(limits.event, limits.number)[0] for one in game.entrants}
    present = (one.id for one in limits.event.present(limits.number) if one.id not in busy)
    return sorted(present, key=limits.place.__getitem__)


def bye_candidates(limits: Limits, players: Sequence[EntrantId]) -> list[EntrantId]:
    """Art. 5.9, in the order of the lot."""
    fresh = [one for one in _lot(limits, players) if not limits.had_bye(one)]
    return [one for one in fresh if one not in limits.exempt] or fresh


def within_limits(limits: Limits, players: Sequence[EntrantId]) -> list[Pairing] | None:
    """None at a dead end. The lot passes over a player without whom the others cannot be paired."""
    seats = _with_bye(players)
    choices = [
        [players.index(one) + 1 for one in bye_candidates(limits, players)]
        if first is None
        else [later for later in range(place + 1, len(seats)) if limits.allows(first, _player(seats, later))]
        for place, first in enumerate(seats)
    ]
    pairs = top_down(choices)
    return None if pairs is None else _pairings(limits, seats, pairs)


def fewest_breaches(limits: Limits, players: Sequence[EntrantId]) -> list[Pairing]:
    """The fallback. Among pairings that break equally many limits, it repeats the fewest games and byes."""
    seats = _with_bye(players)
    breach = len(seats) * limits.number

    def cost(place: int, later: int) -> int:
        one, other = seats[place], _player(seats, later)
        if one is None:
            broken, repeats = limits.of_bye(other), limits.byes[other]
        else:
            broken, repeats = limits.of_game(*limits.seats(one, other)), len(limits.meetings.get((one, other), ()))
        return len(broken) * breach + repeats if broken else 0

    choices = [
        [players.index(one) + 1 for one in _lot(limits, players)] if first is None else range(place + 1, len(seats))
        for place, first in enumerate(seats)
    ]
    return _pairings(limits, seats, cheapest(choices, cost))


def completed(limits: Limits, pairings: Sequence[Pairing]) -> tuple[tuple[Pairing, ...], tuple[EventNote, ...]]:
    """With the cup games, the bye last, and a note on the lot and on every limit that is broken."""
    cups, notes = cup_games(limits.event, limits.number)
    notes += [EventNote(BY_LOT, (one.first,)) for one in pairings if one.is_bye]
    tables = tuple(sorted([*pairings, *cups], key=lambda one: one.is_bye))
    dropped = _exemption_dropped(limits, to_pair(limits))
    for note in limits.of_pairings(tables):
        lifted = note.text == EXEMPT and dropped
        notes.append(replace(note, text=NO_EXEMPTION, value=str(limits.rules.bye_exempt)) if lifted else note)
    return tables, tuple(notes)


def warnings(limits: Limits) -> list[EventNote]:
    """The limits that the round breaks as it stands."""
    pairings = limits.event.rounds[limits.number - 1].pairings
    dropped = _exemption_dropped(limits, to_pair(limits))
    return [note for note in limits.of_pairings(pairings) if not (note.text == EXEMPT and dropped)]


def _exemption_dropped(limits: Limits, players: Sequence[EntrantId]) -> bool:
    return all(limits.of_bye(one) for one in players)


def _lot(limits: Limits, players: Sequence[EntrantId]) -> list[EntrantId]:
    return limits.event.lot(f"bye:{limits.number}", players)


def _with_bye(players: Sequence[EntrantId]) -> list[EntrantId | None]:
    """The bye, as None, chooses first."""
    return [None, *players] if len(players) % 2 else [*players]


def _player(seats: Sequence[EntrantId | None], place: int) -> EntrantId:
    player = seats[place]
    assert player is not None
    return player


def _pairings(limits: Limits, seats: Sequence[EntrantId | None], pairs: Pairs) -> list[Pairing]:
    found = [(seats[place], _player(seats, later)) for place, later in pairs]
    return [Pairing(other, None) if one is None else limits.game(*limits.seats(one, other)) for one, other in found]
