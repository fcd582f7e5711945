"""Noting since when a member lives in the country (art. 19)."""

from datetime import date

from interclub.core import text
from interclub.core.actor import Actor
from interclub.core.database import db
from interclub.core.language import _
from interclub.core.users import Role
from interclub.core.write import writing
from interclub.errors import UserError
from interclub.people.models.standing import Residence
from interclub.people.queries.search import stored_id
from interclub.people.queries.standing import registered
from interclub.people.residence import note_residence


def set_residence(actor: Actor, number: str, since: date | None) -> None:
    """None takes the note away."""
    with writing(actor) as write:
        actor.require(Role.RTN)
        person_id = stored_id(text.line(number))
        row = db.session.get(Residence, person_id)
        if row is None and not registered([person_id]):
            raise UserError(_("No member has the number %(number)s.", number=person_id))
        note_residence(person_id, since)
        write.audit("residents", "standing.residence", after={"player": person_id})
