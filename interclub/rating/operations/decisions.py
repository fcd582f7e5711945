"""The ratings officer's decisions: whether a tournament counts, and which rating a player has (art. 10.i)."""

from sqlalchemy import delete

from interclub.core.actor import Actor
from interclub.core.confirmation import require_confirmed
from interclub.core.database import db
from interclub.core.write import Write, writing
from interclub.errors import UserError
from interclub.events.models import EventRow, event_by_id
from interclub.rating.models import RatingBasis
from interclub.rating.queries import tournaments
from interclub.rating.queries.next_list import tournament_of
from interclub.rating.queries.register import OFFICERS, SUBJECT, person_numbered
from interclub.rating.queries.returns import return_of_upload
from interclub.rating.queries.tournaments import Tournament, upload_with, why_not_acceptable
from interclub.rules.rating.lists import Basis


def accept(actor: Actor, event_id: int, *, seen: str | None = None) -> None:
    """`seen` is the fingerprint of the games that were shown. Reopening the event ends the acceptance."""
    actor.require(*OFFICERS)
    with writing(actor) as write:
        row = event_by_id(event_id)
        event = tournaments.of_event(row)
        if cause := why_not_acceptable(row, event):
            raise UserError(cause)
        require_confirmed(seen, event.games)
        _decide(write, row, event, accepted=True)


def refuse(actor: Actor, event_id: int) -> None:
    """Keep an event out of the rating until it is accepted. The next list takes back the games that were counted."""
    actor.require(*OFFICERS)
    with writing(actor) as write:
        row = event_by_id(event_id)
        _decide(write, row, tournaments.of_event(row), accepted=False)


def accept_upload(actor: Actor, upload_id: str, *, seen: str | None = None) -> None:
    """Let a club's file count. `seen` is the fingerprint of the games that were shown."""
    actor.require(*OFFICERS)
    with writing(actor) as write:
        upload = upload_with(upload_id)
        require_confirmed(seen, tournament_of(upload).games)
        if not upload.accepted:
            upload.accepted = True
            write.audit(SUBJECT, "rating.upload-accepted", after={"games": len(upload.pairings)})
            if row := return_of_upload(upload):
                write.audit(row.subject, "return.accepted")


def _decide(write: Write, row: EventRow, event: Tournament, *, accepted: bool) -> None:
    if row.accepted is not accepted:
        row.accepted = accepted
        action, games = "rating.accepted" if accepted else "rating.refused", {"games": len(event.games)}
        write.audit(SUBJECT, action, after={"event": row.id, **games})
        write.audit(row.subject, action, after=games)


def set_basis(actor: Actor, number: str, basis: Basis | None) -> None:
    """With None, the nationality decides again."""
    actor.require(*OFFICERS)
    with writing(actor) as write:
        person = person_numbered(number)
        db.session.execute(delete(RatingBasis).filter_by(person_id=person.id))
        if basis:
            db.session.add(RatingBasis(person_id=person.id, basis=basis))
        write.audit(SUBJECT, "rating.basis", after={"player": person.id})
