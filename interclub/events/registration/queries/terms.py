"""An event's terms of registration: as they stand, and as they start."""

from datetime import date
from typing import Any

from sqlalchemy import exists, select

from interclub.core.database import db
from interclub.core.language import _
from interclub.errors import NotFoundError
from interclub.events.models import EventRow
from interclub.events.queries.books import book_key
from interclub.events.registration.models import LIVE, RESERVES, RegistrationRow, RegistrationTerms
from interclub.finance.models import LEAGUE_BOOK, BillRow, current_payee
from interclub.finance.queries.bills import Takings, bills_in, takings
from interclub.rules.events.registration import EventFees, OnSite
from interclub.rules.league.ledger import Payee

#: What the organiser sets.
SETTINGS = (
    "is_open",
    "closes_on",
    "places",
    "needs_approval",
    "youth_form",
    "fees",
    "paid_to_organiser",
    "holder",
    "iban",
    "director_email",
)


def terms_of(event_id: int) -> RegistrationTerms | None:
    return db.session.get(RegistrationTerms, event_id)


def required_terms(event_id: int) -> RegistrationTerms:
    if terms := terms_of(event_id):
        return terms
    raise NotFoundError(_("This event has no registration form."))


def term_values(row: EventRow) -> dict[str, Any]:
    """For an event that has no form yet, what its preset proposes."""
    if terms := terms_of(row.id):
        return {name: getattr(terms, name) for name in SETTINGS}
    rules = row.preset.registration
    return {
        "is_open": True,
        "closes_on": rules.last_closing(row.first_day),
        "places": None,
        "needs_approval": False,
        "youth_form": rules.youth_form,
        "fees": EventFees(on_site=OnSite.NO if rules.months_ahead else OnSite.SAME_FEE),
        "paid_to_organiser": rules.paid_to_organiser or row.club_id is not None,
        "holder": "",
        "iban": "",
        "director_email": "",
    }


def book_of(terms: RegistrationTerms) -> str:
    return book_key(terms.event_id) if terms.paid_to_organiser else LEAGUE_BOOK


def payee_of(terms: RegistrationTerms) -> Payee | None:
    if terms.paid_to_organiser:
        return Payee(terms.holder, terms.iban, 0) if terms.iban else None
    return current_payee()


def fees_taken(row: EventRow) -> Takings:
    """Without those of reserves, who are refunded unless they get a place."""
    reserves = select(RegistrationRow.bill_id).filter_by(event_id=row.id).where(RegistrationRow.state.in_(RESERVES))
    return takings(row.subject, filter(None, db.session.scalars(reserves)))


def field_due(row: EventRow) -> date | None:
    """A club's own event answers to no youth director."""
    return None if row.club_id else row.preset.registration.field_due(row.first_day)


def why_kept(event_id: int) -> str:
    """Why the event cannot be deleted; empty if it can."""
    if db.session.scalar(select(exists().where(RegistrationRow.event_id == event_id, RegistrationRow.state.in_(LIVE)))):
        return _("People have registered. Call the registrations off first, so that they are told.")
    if any(bill.paid for bill in db.session.scalars(bills_in(book_key(event_id)))):
        return _("Fees were paid to you for this event. Call the registrations off, and record the refunds first.")
    bills = select(BillRow).join(RegistrationRow).where(RegistrationRow.event_id == event_id)
    if any(bill.refundable for bill in db.session.scalars(bills)):
        return _("The treasurer has yet to refund fees that were paid for this event.")
    return ""
