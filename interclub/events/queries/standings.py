"""An event's standings."""

from functools import lru_cache

from interclub.events.models import EventRow
from interclub.events.systems.base import system_of
from interclub.rules.events.event import Event
from interclub.rules.events.table import EventOutcome


def outcome_of(row: EventRow, event: Event, after: int | None = None) -> EventOutcome:
    """After a round; by default as it stands, or as it was kept when the event finished."""
    if after is None and row.outcome:
        return row.outcome
    return _outcome(event.after(len(event.rounds) if after is None else after))


@lru_cache(maxsize=16)
def _outcome(event: Event) -> EventOutcome:
    """A hall full of phones asks for the same one."""
    return system_of(event.preset).outcome(event)
