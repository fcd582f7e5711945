"""What time makes due: moving the reserves up or letting them go, and sending the field."""

from datetime import date, datetime

from sqlalchemy import select

from interclub.core.actor import SYSTEM
from interclub.core.database import db
from interclub.core.language import current_language
from interclub.core.write import Write, writing
from interclub.events.models import EventRow, event_by_id
from interclub.events.registration.models import LIVE, RESERVES, RegistrationRow, RegistrationState, RegistrationTerms
from interclub.events.registration.operations import places
from interclub.events.registration.queries.lists import field_of
from interclub.events.registration.queries.roll import UNCONFIRMED_LIFE, Roll
from interclub.events.registration.queries.terms import field_due
from interclub.finance.operations import bills
from interclub.seasons.zones import day_of


def due_events(now: datetime) -> list[int]:
    return [event_id for event_id in _events_to_tend(now) if _is_due(Roll(event_by_id(event_id)), now)]


def tend(event_id: int, now: datetime) -> int:
    """Gives 1 if something was still due."""
    with writing(SYSTEM, now) as write:
        _catch_up(write, Roll(event_by_id(event_id)))
        return int(write.accounted_for)


def _events_to_tend(now: datetime) -> list[int]:
    """Those that are running, or were finished so lately that no tick may have seen it."""
    recent = EventRow.finished_at.is_(None) | (EventRow.finished_at > now - UNCONFIRMED_LIFE)
    live = select(RegistrationRow.event_id).where(RegistrationRow.state.in_(LIVE))
    to_send = (RegistrationTerms.director_email != "") & RegistrationTerms.field_sent_at.is_(None)
    query = select(EventRow.id).join(RegistrationTerms).where(recent, EventRow.id.in_(live) | to_send)
    return list(db.session.scalars(query))


def _is_past(roll: Roll, today: date) -> bool:
    """Whether it is too late for a reserve to get a place, and for an absentee to come."""
    started = any(one.published for one in roll.event.rounds)
    return bool(roll.row.finished_at) or (started and today > max(roll.row.first_day, roll.terms.closes_on))


def _absentees(roll: Roll) -> list[RegistrationRow]:
    return [one for one in roll.expected if one.bill and one.bill.left]


def _field_is_due(roll: Roll, today: date) -> bool:
    due, terms = field_due(roll.row), roll.terms
    return bool(due and due <= today <= roll.row.first_day and terms.director_email and not terms.field_sent_at)


def _is_due(roll: Roll, now: datetime) -> bool:
    today, waiting = day_of(now, roll.event), roll.among(RegistrationState.WAITING)
    if _is_past(roll, today):
        return bool(roll.among(*RESERVES) or _absentees(roll))
    may_move = waiting and ((roll.free and not roll.why_over()) or any(map(roll.entry, waiting)))
    return bool(may_move) or _field_is_due(roll, today)


def _catch_up(write: Write, roll: Roll) -> None:
    today = day_of(write.now, roll.event)
    if not _is_past(roll, today):
        places.move_up(write, roll)
        if _field_is_due(roll, today):
            mail_field(write, roll)
        return
    for registration in roll.among(*RESERVES):
        if roll.entry(registration):
            places.move(write, registration, RegistrationState.PLACED)
        else:
            places.leave(write, roll, registration, RegistrationState.UNUSED)
    for registration in _absentees(roll):
        assert registration.bill
        bills.lapse(write, registration.bill)


def mail_field(write: Write, roll: Roll) -> None:
    """Art. 52. It holds no contact details."""
    reader = places.Addressee(roll.terms.director_email, current_language())
    field = field_of(roll)
    write.mail([reader], "registration-field", row=roll.row, field=field)
    roll.terms.field_sent_at = write.now
    write.audit(roll.row.subject, "event.field-sent", after={"players": len(field)})
