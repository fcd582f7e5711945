"""A bughouse night: duos by lot (art. 3.2 and 3.3), and their standings by board points and tie-breaks (art. 4)."""

from collections.abc import Collection

from interclub.errors import translatable
from interclub.rules.events.event import Event, EventNote, PlayerId
from interclub.rules.events.table import EventOutcome
from interclub.rules.events.teams.ranking import ranked

Duo = tuple[PlayerId, PlayerId]
WINNERS = translatable("Winning duo: %(names)s")


def drawn(event: Event, volunteers: Collection[PlayerId]) -> list[Duo]:
    """From the pool, less the volunteer reserves.

    If that leaves an odd number, one of them plays after all; with no volunteer, the last one drawn is the reserve.
    """
    order = event.lot("duos", (player.id for player in event.pool))
    reserves = [player for player in order if player in volunteers]
    sitting_out = reserves[(len(order) - len(reserves)) % 2 :]
    playing = [player for player in order if player not in sitting_out]
    return list(zip(playing[::2], playing[1::2], strict=False))


def outcome(event: Event) -> EventOutcome:
    ranking = ranked(event, event.preset.tie_breaks)
    return EventOutcome((ranking.table(),), (EventNote(WINNERS, tuple(ranking.ties[0])),) if event.has_results else ())
