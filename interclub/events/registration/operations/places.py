"""What follows from a registration's state: its place, its bill, its entry and its mail. All run inside a write."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import select

from interclub.core.database import db
from interclub.core.language import _
from interclub.core.users import Role, users_with
from interclub.core.write import Write
from interclub.errors import UserError
from interclub.events.models import PlayerRow, event_by_id
from interclub.events.operations.access import EventWrite
from interclub.events.operations.entrants import remove_entrant
from interclub.events.queries.applicants import name_key
from interclub.events.registration.models import RegisteredPlayer, RegistrationRow, RegistrationState
from interclub.events.registration.queries.roll import Roll
from interclub.events.registration.queries.terms import book_of, payee_of
from interclub.finance.models import BillRow
from interclub.finance.operations import bills
from interclub.finance.queries.bills import reference_of
from interclub.people.queries.search import plain
from interclub.seasons.zones import day_of


@dataclass(frozen=True)
class Addressee:
    email: str
    language: str


def mail(write: Write, roll: Roll, registration: RegistrationRow, template: str, /, **context: Any) -> None:
    if registration.email:
        reader = Addressee(registration.email, registration.language)
        for queued in write.mail([reader], template, row=roll.row, registration=registration, **context):
            queued.urgent = template == "registration-link"


def tell(write: Write, roll: Roll, registration: RegistrationRow, *, moved: bool = False) -> None:
    """Mails how it stands, and what there is to pay. `moved` says that the event starts on another day."""
    reference = reference_of(registration.bill) if registration.bill else ""
    payee = payee_of(roll.terms)
    mail(write, roll, registration, "registration", roll=roll, payee=payee, reference=reference, moved=moved)


def move(write: Write, registration: RegistrationRow, state: RegistrationState) -> None:
    write.audit(registration.subject, "registration.state", {"state": registration.state}, {"state": state})
    registration.state = state


def charge(write: Write, roll: Roll, registration: RegistrationRow, *, may_refund: bool = False) -> None:
    """Brings its bill in line with its fee. What is paid stays paid, unless `may_refund` (art. 5)."""
    fee, bill = roll.fee(registration), registration.bill
    if bill:
        bills.set_amount(write, bill, fee if may_refund else max(fee, min(bill.paid, bill.amount)))
        bill.debtor = roll.name(registration)
    elif fee:
        due = max(roll.terms.closes_on, day_of(write.now, roll.event))
        about = (roll.row.subject, roll.row.name, roll.name(registration))
        registration.bill = bills.open_bill(write, *about, fee, due, book_of(roll.terms))


@bills.on_site_changed.connect
def _follow_payment(write: Write, bill: BillRow) -> None:
    """The surcharge comes and goes with a payment on site, in the book as at the desk."""
    registration = db.session.scalar(select(RegistrationRow).filter_by(bill_id=bill.id))
    if registration and registration.is_live:
        charge(write, Roll(event_by_id(registration.event_id)), registration)


def enlist(write: Write, roll: Roll, registration: RegistrationRow, *, approved: bool = False) -> None:
    """It joins the end of the queue."""
    require_new(roll, registration)
    registration.queued_at = write.now
    charge(write, roll, registration)
    if roll.terms.needs_approval and not approved:
        is_first = not roll.among(RegistrationState.TO_APPROVE)
        move(write, registration, RegistrationState.TO_APPROVE)
        tell(write, roll, registration)
        if is_first:
            alert(write, roll, [])
    else:
        approve(write, roll, registration)
    if not approved and registration.id in roll.doubts():
        alert(write, roll, [registration])


def approve(write: Write, roll: Roll, registration: RegistrationRow) -> None:
    earlier = [one for one in roll.among(RegistrationState.WAITING) if one.queued_at <= registration.queued_at]
    has_place = roll.free > len(earlier) or roll.entry(registration)
    move(write, registration, RegistrationState.PLACED if has_place else RegistrationState.WAITING)
    tell(write, roll, registration)
    move_up(write, roll)


def alert(write: Write, roll: Roll, doubtful: list[RegistrationRow]) -> None:
    """Tells the organisers that something waits for them."""
    club_id = roll.row.club_id
    readers = users_with([Role.ORGANISER], club_id) or users_with([Role.CLUB if club_id else Role.RTN], club_id)
    write.mail(readers, "registration-alert", row=roll.row, names=[roll.name(one) for one in doubtful])


def require_new(roll: Roll, registration: RegistrationRow) -> None:
    """It compares only what is public, or the registrant's own. The organiser is shown any other double."""
    others = [one for one in roll.registrations if one.is_live and one is not registration]
    teams = [one.team_name for one in others] + [one.team_name for one in roll.event.entrants]
    if roll.has_teams and plain(registration.team_name) in map(plain, teams):
        raise UserError(_("There is a team called %(name)s already.", name=registration.team_name))

    def key(row: RegistrationRow, typed: RegisteredPlayer) -> object:
        return typed.person_id or (row.email, name_key(roll.player(typed).name), typed.birth_date)

    listed = {key(row, typed) for row in others for typed in row.players}
    listed |= {one.person_id for one in roll.event.players.values() if roll.has_teams}
    for typed in registration.players:
        if key(registration, typed) in listed:
            raise UserError(_("%(name)s is registered already.", name=roll.shown(typed).name))
        listed.add(key(registration, typed))


def move_up(write: Write, roll: Roll) -> None:
    """Gives the free places to the waiting list, and a place to a reserve whom the organiser has entered."""
    for registration in roll.among(RegistrationState.WAITING):
        if roll.entry(registration) or (roll.free and not roll.why_over()):
            move(write, registration, RegistrationState.PLACED)
            tell(write, roll, registration)


def leave(write: Write, roll: Roll, registration: RegistrationRow, state: RegistrationState) -> None:
    """Only those who never had a place, and those who are refused, get their fee back (art. 5)."""
    check_out(write, roll, registration)
    if bill := registration.bill:
        if state is RegistrationState.WITHDRAWN and registration.state is RegistrationState.PLACED:
            bills.lapse(write, bill)
        else:
            bills.set_amount(write, bill, 0)
    move(write, registration, state)
    tell(write, roll, registration)


def check_out(write: Write, roll: Roll, registration: RegistrationRow) -> None:
    """Takes it off the entrants."""
    player, entrant = roll.entry(registration), roll.entrant(registration)
    if player is None:
        return
    change = EventWrite(write, roll.row, roll.event)
    for typed in registration.players:
        typed.player_id = None
    if entrant:
        remove_entrant(change, entrant)
    else:
        change.audit("removed", after={"name": player.name}, personal=True)
    # A duo that is dissolved goes back to the pool.
    if not roll.has_teams and roll.event.preset.teams:
        db.session.delete(db.session.get_one(PlayerRow, player.id))
    roll.reload()
