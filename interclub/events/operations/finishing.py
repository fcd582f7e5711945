"""Finishing an event, reopening it, and deleting one that never began."""

from sqlalchemy import delete

from interclub.cases.operations.upkeep import discard_cases
from interclub.core import text
from interclub.core.actor import Actor
from interclub.core.confirmation import require_confirmed
from interclub.core.database import Base, db
from interclub.core.language import _
from interclub.core.write import writing
from interclub.errors import UserError
from interclub.events.models import EventRow, load_event
from interclub.events.operations.access import EventWrite, changing
from interclub.events.queries.access import own_event
from interclub.events.queries.books import book_key
from interclub.events.queries.progress import may_delete, obstacle, rounds_left
from interclub.events.registration.queries.terms import why_kept
from interclub.events.systems.base import system_of
from interclub.finance.operations.bills import drop_book, drop_void

MAX_REASON_LENGTH = 500


def finish(actor: Actor, event_id: int, *, early: bool = False, seen: str | None = None) -> None:
    """`early` confirms that the rounds left will not be played; `seen` is the fingerprint of the outcome."""
    with writing(actor) as write:
        row = own_event(actor, event_id)
        if row.finished_at:
            return
        event = load_event(row)
        if cause := obstacle(event):
            raise UserError(cause)
        outcome = system_of(event.preset).final_outcome(event)
        message = _("The event changed meanwhile. Check the standings again before you finish it.")
        require_confirmed(seen, outcome, message)
        if rounds_left(event) and not early:
            raise UserError(_("Not every round has been played. Confirm that the event ends early."))
        row.outcome, row.finished_at = outcome, write.now
        EventWrite(write, row, event).audit("finished", after={"rounds": len(event.rounds)})


def reopen(actor: Actor, event_id: int, reason: str) -> None:
    with writing(actor) as write:
        row = own_event(actor, event_id)
        if not row.finished_at:
            return
        if not (reason := text.line(reason, MAX_REASON_LENGTH)):
            raise UserError(_("Give the reason for reopening the event."))
        row.outcome = row.finished_at = None
        if row.accepted:
            # The ratings officer accepted the results as they stood. A refusal holds.
            row.accepted = None
        EventWrite(write, row, load_event(row)).audit("reopened", after={"reason": reason}, personal=True)


def delete_event(actor: Actor, event_id: int) -> None:
    with changing(actor, event_id) as change:
        if not may_delete(change.event):
            raise UserError(_("An event with a published round cannot be deleted."))
        if cause := why_kept(event_id):
            raise UserError(cause)
        change.audit("deleted", before={"name": change.row.name}, personal=True)
        discard_cases(change.write, change.row.subject)
        db.session.flush()
        for table in reversed(Base.metadata.sorted_tables):
            for key in table.foreign_keys:
                if key.column.table is EventRow.__table__:
                    db.session.execute(delete(table).where(key.parent == event_id))
        drop_book(book_key(event_id))
        drop_void(change.row.subject)
        db.session.delete(change.row)
