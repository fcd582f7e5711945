"""The write in which an organiser changes an event."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from interclub.core.actor import Actor
from interclub.core.language import _
from interclub.core.write import Write, writing
from interclub.errors import UserError
from interclub.events.models import EventRow, load_event
from interclub.events.queries.access import own_event
from interclub.rules.events.event import Event


def require_running(row: EventRow) -> None:
    if row.finished_at:
        raise UserError(_("This event is finished. Reopen it to change anything."))


@dataclass(frozen=True)
class EventWrite:
    write: Write
    row: EventRow
    #: As it stood before the change.
    event: Event

    def audit(
        self,
        action: str,
        before: Mapping[str, Any] | None = None,
        after: Mapping[str, Any] | None = None,
        *,
        personal: bool = False,
    ) -> None:
        self.row.revision += 1
        self.write.audit(self.row.subject, f"event.{action}", before, after, personal=personal)


@contextmanager
def changing(actor: Actor, event_id: int) -> Iterator[EventWrite]:
    """For an event that is not finished. A change that audits nothing stores nothing."""
    with writing(actor) as write:
        row = own_event(actor, event_id)
        require_running(row)
        yield EventWrite(write, row, load_event(row))
