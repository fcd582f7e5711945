"""Absences that a ladder's players report themselves (art. 4.5), and the links that an organiser hands out for it.

Each such link speaks for one player in one ladder. So a guest can have one, and an organiser never holds a link that
answers for a club's teams. A member's club link reaches that club's ladders as well.
"""

from datetime import datetime

from sqlalchemy import select

from interclub.core.actor import VISITOR, Actor
from interclub.core.database import db
from interclub.core.language import _, figures
from interclub.core.write import writing
from interclub.errors import NotFoundError, UserError
from interclub.events.models import EntrantRow
from interclub.events.operations.absences import leave_draft
from interclub.events.operations.access import EventWrite
from interclub.events.operations.ladder import changing_ladder, set_absence
from interclub.events.operations.rounds import round_row
from interclub.events.queries.applicants import next_round
from interclub.events.queries.entrants import entrant_in
from interclub.events.queries.ladder_places import LadderPlace, places_of
from interclub.people.personal_links import new_token
from interclub.rules.events.event import AbsenceKind, EntrantId
from interclub.rules.events.keizer.evenings import report_deadline
from interclub.rules.events.keizer.no_shows import reopened


def report(token: str, entrant_id: EntrantId, number: int, *, absent: bool) -> None:
    """Or take it back. If the round is published, the organiser is warned, and pairs again with the no-shows."""
    with writing(VISITOR) as write:
        place = next((one for one in places_of(token) if one.entrant.id == entrant_id), None)
        if place is None:
            raise NotFoundError(_("This link is not for that ladder, or the ladder has finished."))
        change, kind = EventWrite(write, place.row, place.event), AbsenceKind.NOTIFIED if absent else None
        marked = place.event.absent.get((entrant_id, number))
        if marked == kind:
            return
        _require_open(place, number, write.now)
        if marked not in (None, AbsenceKind.NOTIFIED):
            raise UserError(_("The organiser entered this absence. Ask them to change it."))
        set_absence(change, place.entrant, number, kind)
        if absent and number == next_round(place.event):
            leave_draft(change, entrant_id)
        elif not absent and number < next_round(place.event):
            row = round_row(change, number)
            row.pairings = tuple(reopened(one) if entrant_id in one.entrants else one for one in row.pairings)


def _require_open(place: LadderPlace, number: int, now: datetime) -> None:
    if number not in place.rounds():
        raise UserError(_("You have no game to come in round %(number)d.", number=number))
    if now >= (deadline := report_deadline(place.event, number)):
        moment = figures.moment(deadline, place.event.preset.timezone)
        raise UserError(_("Reports for this round closed on %(moment)s. Contact the organiser.", moment=moment))


def make_links(actor: Actor, event_id: int) -> int:
    """For all who have none and have not withdrawn. Gives their number."""
    with changing_ladder(actor, event_id) as change:
        query = select(EntrantRow).filter_by(event_id=event_id, token=None, withdrawn_from=None)
        rows = db.session.scalars(query).all()
        for row in rows:
            row.token = new_token()
        if rows:
            change.audit("links-made", after={"count": len(rows)})
        return len(rows)


def end_link(actor: Actor, event_id: int, entrant_id: EntrantId, seen: str, *, renew: bool) -> None:
    """Only the link that the organiser saw, so that a second tap does not kill the new one."""
    with changing_ladder(actor, event_id) as change:
        entrant = entrant_in(change.event, entrant_id)
        row = db.session.get_one(EntrantRow, entrant_id)
        if row.token == seen:
            row.token = new_token() if renew else None
            change.audit("link-replaced" if renew else "link-revoked", after={"name": entrant.name}, personal=True)
