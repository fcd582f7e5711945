"""Setting an event's terms of registration."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date
from typing import Any

from pydantic_core import to_jsonable_python

from interclub.core import text
from interclub.core.actor import Actor
from interclub.core.confirmation import require_confirmed
from interclub.core.database import db
from interclub.core.language import _, figures
from interclub.core.web.parts import league_has
from interclub.core.write import Write, writing
from interclub.errors import UserError
from interclub.events.models import EventRow
from interclub.events.operations.access import require_running
from interclub.events.queries.access import own_event
from interclub.events.registration.models import LIVE, RegistrationTerms
from interclub.events.registration.operations.places import move_up, tell
from interclub.events.registration.queries.roll import Roll, roll_of
from interclub.events.registration.queries.terms import field_due, payee_of, term_values, terms_of
from interclub.finance.formats import banking
from interclub.rules.events.registration import EventFees, OnSite
from interclub.rules.league.rulebook import Part
from interclub.seasons.zones import day_of

#: In cents.
MAX_FEE = 10**7
MAX_PLACES = 10_000
AGES = range(1, 100)


def set_terms(actor: Actor, event_id: int, values: Mapping[str, Any], seen: str | None = None) -> None:
    """`values` are some of `term_values`. Those who have registered keep the fees that were announced to them."""
    with writing(actor) as write:
        row = own_event(actor, event_id)
        require_running(row)
        before, stored = term_values(row), terms_of(event_id)
        require_confirmed(seen, before, _("Somebody changed this meanwhile. Save again to replace their version."))
        terms = stored or RegistrationTerms(event_id=event_id)
        for name, value in (before | dict(values)).items():
            setattr(terms, name, value)
        _check(row, terms, moved=not stored or terms.closes_on != before["closes_on"])
        db.session.add(terms)
        db.session.flush()
        roll, after = Roll(row), term_values(row)
        billed = [one for one in roll.registrations if one.bill]
        if billed and terms.paid_to_organiser != before["paid_to_organiser"]:
            raise UserError(_("Payments have been asked already, so the payee cannot change."))
        if keys := [key for key in after if not stored or after[key] != before[key]]:
            was, now = (to_jsonable_python({key: one[key] for key in keys}) for one in (before, after))
            write.audit(row.subject, "event.registration-terms", was if stored else None, now, personal=True)
        if terms.director_email != before["director_email"]:
            terms.field_sent_at = None
        for registration in billed:
            assert registration.bill
            registration.bill.due_on = max(registration.bill.due_on, terms.closes_on)
            if terms.iban != before["iban"] and registration.bill.left:
                tell(write, roll, registration)
        move_up(write, roll)


def follow_dates(write: Write, row: EventRow, old_first_day: date) -> None:
    """Inside the write that has changed the event's dates. A closing date that the organiser chose stays if it can."""
    if row.first_day == old_first_day or not (roll := roll_of(row)):
        return
    terms, rules, today = roll.terms, row.preset.registration, day_of(write.now, roll.event)
    before = terms.closes_on
    if before == rules.last_closing(old_first_day) or before > row.dates[-1]:
        terms.closes_on = rules.last_closing(row.first_day)
        was, now = ({"closes_on": day.isoformat()} for day in (before, terms.closes_on))
        write.audit(row.subject, "event.registration-terms", was, now, personal=True)
    if (due := field_due(row)) and due > today:
        terms.field_sent_at = None
    for registration in roll.among(*LIVE):
        if registration.bill and terms.closes_on != before:
            registration.bill.due_on = max(terms.closes_on, today)
        tell(write, roll, registration, moved=True)


def _check(row: EventRow, terms: RegistrationTerms, *, moved: bool) -> None:
    rules, is_bound = row.preset.registration, row.club_id is None
    last = rules.last_closing(row.first_day) if is_bound and rules.months_ahead else row.dates[-1]
    if moved and terms.closes_on > last:
        raise UserError(_("Registration must close on %(day)s at the latest.", day=figures.day(last)))
    if terms.places is not None and not 1 <= terms.places <= MAX_PLACES:
        raise UserError(_("Give 1 to %(most)d places, or leave that empty.", most=MAX_PLACES))
    terms.fees = _checked_fees(terms.fees, rules.fee_cap if is_bound else None)
    terms.paid_to_organiser = terms.paid_to_organiser or not is_bound
    terms.director_email = terms.director_email.strip() and text.address(terms.director_email)
    terms.holder = text.line(terms.holder, banking.MAX_PAYEE_LENGTH)
    try:
        read = banking.iban if league_has(Part.BELGIUM) else banking.any_account
        terms.iban = terms.iban.strip() and read(terms.iban)
    except ValueError as error:
        raise UserError(_("%(text)s is not an IBAN. Check each digit.", text=repr(terms.iban[:50]))) from error
    if terms.iban and not terms.holder:
        raise UserError(_("Give the name of the account holder."))
    if terms.fees.is_free or payee_of(terms):
        return
    if not terms.paid_to_organiser:
        raise UserError(_("The treasurer has not set the {organiser}'s bank details yet."))
    if terms.fees.on_site is not OnSite.SAME_FEE:
        raise UserError(_("Give a bank account, or let everybody pay on site for the same fee."))


def _checked_fees(fees: EventFees, cap: int | None) -> EventFees:
    if cap is not None and fees.base > cap:
        raise UserError(
            _("The fee for this event is %(amount)s at most, before a surcharge.", amount=figures.euros(cap))
        )
    if not all(0 <= cents <= MAX_FEE for cents in (fees.base, fees.surcharge)):
        raise UserError(_("A fee is %(amount)s at most.", amount=figures.euros(MAX_FEE)))
    if bool(fees.surcharge) != (fees.when_late or fees.on_site is OnSite.SURCHARGE):
        raise UserError(_("Give both the surcharge and when it is asked, or neither."))
    reductions = tuple(replace(one, name=text.line(one.name)) for one in fees.reductions)
    if len({one.name for one in reductions} - {""}) < len(reductions):
        raise UserError(_("Give each reduction a name of its own."))
    for one in reductions:
        if not 0 <= one.fee < fees.base:
            raise UserError(_("The fee for “%(name)s” must be lower than the full one.", name=one.name))
        if any(age not in (None, *AGES) for age in (one.under, one.from_age)) or (one.from_age or 0) >= (
            one.under or AGES.stop
        ):
            raise UserError(_("Check the ages of “%(name)s”.", name=one.name))
    return replace(fees, reductions=reductions)
