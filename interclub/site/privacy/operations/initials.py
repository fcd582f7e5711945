"""Recording that somebody wants to be shown to the public by initials, and taking that back."""

from sqlalchemy import delete

from interclub.core.actor import Actor
from interclub.core.database import db
from interclub.core.language import _
from interclub.core.write import writing
from interclub.errors import UserError
from interclub.people.models.people import InitialsRequest
from interclub.site.privacy.queries.subjects import made_by, subject_of


def set_initials(actor: Actor, key: str, *, wanted: bool) -> None:
    with writing(actor) as write:
        subject = subject_of(actor, key)
        if not (subject.person or subject.guest):
            raise UserError(_("This account has no member number, so no public page names it as a player."))
        db.session.execute(delete(InitialsRequest).where(made_by(subject)))
        if wanted:
            person, guest = subject.person, subject.guest
            db.session.add(InitialsRequest(person_id=person and person.id, event_player_id=guest and guest.id))
        write.audit(subject.audit_subject, "initials-asked" if wanted else "initials-ended")
