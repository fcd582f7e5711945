"""Who meets whom in each round, and what a withdrawal does (FIDE's general regulations for competitions)."""

from dataclasses import replace

from interclub.errors import translatable
from interclub.rules.common import berger
from interclub.rules.events.all_play_all import in_field, with_forfeits
from interclub.rules.events.event import EntrantId, Event, EventNote

#: White and Black, or a player and None for the one who is free.
Meeting = tuple[EntrantId, EntrantId | None]
BY_LOT = translatable("The numbers of the Berger table were drawn by lot, in this order: %(names)s.")
OFF_SCHEDULE = translatable("The schedule has %(first)s with White against %(second)s in this round.")
FREE = translatable("The schedule leaves %(first)s free in this round.")
STRUCK = translatable(
    "%(first)s withdrew with less than half of the games played. Those games are kept, but count for nobody's place."
)
FORFEITS = translatable("%(first)s withdrew with at least half of the games played. The others are lost by forfeit.")


def field(event: Event) -> list[EntrantId]:
    """In the order of their Berger numbers, which are drawn by lot."""
    if event.rounds:
        return [one.id for one in sorted(in_field(event), key=lambda one: one.number or 0)]
    return event.lot("berger", (one.id for one in in_field(event)))


def schedule(event: Event) -> list[list[Meeting]]:
    players, legs = field(event), event.preset.round_robin.legs
    if len(players) < 2:
        return []
    rounds, length = berger.schedule(len(players), legs), berger.rounds_needed(len(players))
    if legs > 1 and length > 1:
        # FIDE's advice for two legs: else somebody has the same colour three times running.
        rounds[length - 2], rounds[length - 1] = rounds[length - 1], rounds[length - 2]
    return [meetings(players, pairs) for pairs in rounds]


def meetings(players: list[EntrantId], pairs: tuple[berger.Pairing, ...]) -> list[Meeting]:
    games: list[Meeting] = [(players[a - 1], players[b - 1]) for a, b in pairs if max(a, b) <= len(players)]
    return games + [(players[min(pair) - 1], None) for pair in pairs if max(pair) > len(players)]


def departures(event: Event, number: int) -> list[EventNote]:
    """What the schedule has in that round, and its pairings lack."""
    paired = {(pairing.first, pairing.second) for pairing in event.rounds[number - 1].pairings}
    return [
        EventNote(FREE, (first,)) if second is None else EventNote(OFF_SCHEDULE, (first, second))
        for planned in schedule(event)[number - 1 : number]
        for first, second in planned
        if (first, second) not in paired
    ]


def counted(event: Event) -> tuple[Event, tuple[EventNote, ...]]:
    """The players and games that count for the standings, and a note on each withdrawal."""
    players = field(event)
    games = (len(players) - 1) * event.preset.round_robin.legs
    left = [one for one in players if event.by_id[one].withdrawn_from]
    struck = {one for one in left if 2 * _played(event, one) < games}
    kept = set(players) - struck
    rounds = tuple(
        replace(
            one,
            pairings=tuple(
                with_forfeits(event, one.number, pairing)
                for pairing in one.pairings
                if not pairing.is_bye and kept.issuperset(pairing.entrants)
            ),
        )
        for one in event.rounds
    )
    notes = tuple(EventNote(STRUCK if one in struck else FORFEITS, (one,)) for one in left)
    return replace(event, entrants=tuple(one for one in event.entrants if one.id in kept), rounds=rounds), notes


def _played(event: Event, entrant: EntrantId) -> int:
    """A game that the opponent missed is completed too."""
    results = ((board.result, side) for _, pairing, side in event.pairings_of(entrant) for board in pairing.boards)
    return sum(result is not None and not result.absent[side] for result, side in results)
