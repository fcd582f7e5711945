"""What the organiser does with registrations: deciding on them, checking them in, and taking payments on site."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import select

from interclub.core import text
from interclub.core.actor import Actor
from interclub.core.confirmation import require_confirmed
from interclub.core.database import db
from interclub.core.language import _, figures
from interclub.core.write import Write, writing
from interclub.errors import UserError
from interclub.events.models import EntrantRow, PlayerRow
from interclub.events.operations.access import EventWrite, require_running
from interclub.events.operations.entries import admit, free_team_name
from interclub.events.queries.access import own_event
from interclub.events.registration.models import LIVE, RegistrationRow, RegistrationState
from interclub.events.registration.operations import places
from interclub.events.registration.operations.jobs import mail_field
from interclub.events.registration.operations.terms import MAX_FEE
from interclub.events.registration.queries.roll import Roll
from interclub.finance.operations import bills
from interclub.people.models.people import ERASED, InitialsRequest
from interclub.people.personal_links import forget
from interclub.seasons.zones import day_of

MAX_REASON_LENGTH = 300


@contextmanager
def _organising(actor: Actor, event_id: int, *, finished_too: bool = False) -> Iterator[tuple[Write, Roll]]:
    with writing(actor) as write:
        row = own_event(actor, event_id)
        if not finished_too:
            require_running(row)
        yield write, Roll(row)


def approve(actor: Actor, event_id: int, registration_id: int) -> None:
    """It keeps its turn. One that was withdrawn or refused comes back, at the end of the queue."""
    with _organising(actor, event_id) as (write, roll):
        registration = roll.get(registration_id)
        if registration.state is RegistrationState.TO_APPROVE:
            places.approve(write, roll, registration)
        elif not registration.is_live:
            registration.reason = ""
            places.enlist(write, roll, registration, approved=True)


def give_place(actor: Actor, event_id: int, registration_id: int) -> None:
    """Out of turn, and beyond the places that were announced."""
    with _organising(actor, event_id) as (write, roll):
        registration = roll.get(registration_id)
        if registration.state is RegistrationState.WAITING:
            places.move(write, registration, RegistrationState.PLACED)
            places.tell(write, roll, registration)


def refuse(actor: Actor, event_id: int, registration_id: int, reason: str) -> None:
    with _organising(actor, event_id) as (write, roll):
        if (registration := roll.get(registration_id)).is_live:
            registration.reason = _reason(reason)
            places.leave(write, roll, registration, RegistrationState.REFUSED)
            places.move_up(write, roll)


def withdraw(actor: Actor, event_id: int, registration_id: int) -> None:
    """For somebody who has cancelled by word of mouth, or does not come."""
    with _organising(actor, event_id) as (write, roll):
        if (registration := roll.get(registration_id)).is_live:
            places.leave(write, roll, registration, RegistrationState.WITHDRAWN)
            places.move_up(write, roll)


def call_off(actor: Actor, event_id: int, reason: str) -> None:
    """Closes the form, refuses everybody, and makes every fee refundable."""
    with _organising(actor, event_id) as (write, roll):
        if roll.event.rounds:
            raise UserError(_("Round 1 is paired. Undo it first."))
        reason, roll.terms.is_open = _reason(reason), False
        for registration in roll.among(*LIVE):
            registration.reason = reason
            places.leave(write, roll, registration, RegistrationState.REFUSED)
        for registration in roll.registrations:
            if registration.state is RegistrationState.UNCONFIRMED:
                forget(registration)
            elif registration.bill:
                bills.set_amount(write, registration.bill, 0)
        write.audit(roll.row.subject, "event.registrations-called-off")


def _reason(reason: str) -> str:
    if not reason.strip():
        raise UserError(_("Give a reason. Whoever registered reads it."))
    return text.line(reason, MAX_REASON_LENGTH)


def set_fee(actor: Actor, event_id: int, registration_id: int, cents: int | None) -> None:
    """None goes back to the announced fee. An organiser who is the payee may so give a fee back (art. 5)."""
    with _organising(actor, event_id, finished_too=True) as (write, roll):
        registration, own = roll.get(registration_id), roll.terms.paid_to_organiser
        bill, before = registration.bill, registration.set_fee
        if not 0 <= (cents or 0) <= MAX_FEE:
            raise UserError(_("A fee is %(amount)s at most.", amount=figures.euros(MAX_FEE)))
        registration.set_fee = cents
        if bill and not own and roll.fee(registration) < min(bill.paid, bill.amount):
            raise UserError(_("The {organiser} refunds only reserves who got no place, and entries that were refused."))
        if cents == before:
            return
        write.audit(registration.subject, "registration.fee-set", {"fee": before}, {"fee": cents})
        if registration.is_live:
            places.charge(write, roll, registration, may_refund=True)
        elif bill and bill.lapsed:
            bills.set_amount(write, bill, roll.fee(registration))
            bills.lapse(write, bill)
        places.tell(write, roll, registration)


def check_in(actor: Actor, event_id: int, registration_id: int) -> None:
    """Enters it in the event, from the next round to be published."""
    with _organising(actor, event_id) as (write, roll):
        if not roll.entry(registration := roll.get(registration_id)):
            _enter(write, roll, registration)


def check_in_all(actor: Actor, event_id: int, seen: str | None = None) -> list[str]:
    """All who have a place, but those in doubt, whose names it gives. `seen` stands for the ids of `Roll.expected`."""
    with _organising(actor, event_id) as (write, roll):
        expected, doubts = roll.expected, roll.doubts()
        if expected:
            require_confirmed(seen, [one.id for one in expected])
        left = [one for one in expected if one.id in doubts or not one.players]
        for registration in (one for one in expected if one not in left):
            _enter(write, roll, registration)
        return [roll.name(one) for one in left]


def _enter(write: Write, roll: Roll, registration: RegistrationRow) -> None:
    if registration.state is not RegistrationState.PLACED:
        raise UserError(_("%(name)s has no place. Give them one first.", name=roll.name(registration)))
    if not registration.players:
        raise UserError(_("%(name)s has no players yet.", name=registration.team_name))
    if any(roll.player(one).last_name == ERASED for one in registration.players):
        raise UserError(_("One of its players is no longer known. Take them off the list."))
    if roll.has_teams:
        free_team_name(roll.event, registration.team_name)
    admit(EventWrite(write, roll.row, roll.event), roll.applicants_of(registration))
    latest = select(PlayerRow).filter_by(event_id=roll.row.id).order_by(PlayerRow.id.desc())
    entered = db.session.scalars(latest.limit(len(registration.players))).all()
    for typed, player in zip(registration.players, reversed(entered), strict=True):
        typed.player_id = player.id
        if typed.initials:
            db.session.add(InitialsRequest(event_player_id=player.id))
        if player.entrant_id and typed.category and not roll.has_teams:
            db.session.get_one(EntrantRow, player.entrant_id).category = roll.category(typed)
    if registration.bill and registration.bill.lapsed:
        places.charge(write, roll, registration)
    write.audit(registration.subject, "registration.checked-in")
    roll.reload()


def undo_check_in(actor: Actor, event_id: int, registration_id: int) -> None:
    """It keeps its place."""
    with _organising(actor, event_id) as (write, roll):
        if roll.entry(registration := roll.get(registration_id)):
            places.check_out(write, roll, registration)
            write.audit(registration.subject, "registration.checked-out")


def take_payment(actor: Actor, event_id: int, registration_id: int, seen: str | None = None) -> None:
    """All that is due, with any surcharge for paying on site. `seen` is the fingerprint of that amount."""
    with _organising(actor, event_id, finished_too=True) as (write, roll):
        registration = roll.get(registration_id)
        if (bill := registration.bill) and (cents := roll.due_on_site(registration)):
            require_confirmed(seen, cents)
            bills.set_amount(write, bill, bill.paid + cents)
            bills.receive(write, bill, cents, day_of(write.now), on_site=True)


def undo_payment(actor: Actor, event_id: int, registration_id: int) -> None:
    """Of what was paid on site. Its surcharge goes with it."""
    with _organising(actor, event_id, finished_too=True) as (write, roll):
        registration = roll.get(registration_id)
        bill = registration.bill
        if bill and (paid := [one for one in bill.standing if one.on_site]):
            if sum(one.amount for one in paid) > bill.paid:
                raise UserError(_("This payment was refunded. Cancel the refund first."))
            for receipt in paid:
                bills.strike(write, bill, receipt)
            if registration.is_live:
                places.charge(write, roll, registration)


def send_field(actor: Actor, event_id: int) -> None:
    with _organising(actor, event_id) as (write, roll):
        if not roll.terms.director_email:
            raise UserError(_("Give the youth director's address on the registration form's page first."))
        mail_field(write, roll)
