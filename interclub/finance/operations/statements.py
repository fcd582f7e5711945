"""Numbered statements, and the bank details on them."""

from dataclasses import asdict
from datetime import timedelta

from interclub.core import text
from interclub.core.actor import Actor
from interclub.core.confirmation import require_confirmed
from interclub.core.database import db
from interclub.core.language import _
from interclub.core.users import Role, users_with
from interclub.core.web.parts import league_has
from interclub.core.write import Write, writing
from interclub.errors import UserError
from interclub.finance.formats import banking
from interclub.finance.labels import statement_name
from interclub.finance.models import (
    EntryRow,
    PayeeRow,
    StatementRow,
    balances,
    current_payee,
)
from interclub.finance.queries.ledgers import (
    account,
    accounts,
    ledger_subject,
    readable_club,
    references_in_use,
    season_of,
    statement_drafts,
)
from interclub.rules.league.account import ClubAccount
from interclub.rules.league.ledger import Payee, Statement, statement_number
from interclub.rules.league.rulebook import Part

PAYEE = "payee"


def set_payee(actor: Actor, name: str, iban: str, term: int) -> None:
    """Statements that were issued keep the details that they had."""
    with writing(actor) as write:
        actor.require(Role.TREASURER)
        name = text.line(name, banking.MAX_PAYEE_LENGTH)
        if not name:
            raise UserError(_("Give the name of the account holder."))
        if not 1 <= term <= banking.MAX_TERM_DAYS:
            raise UserError(_("The payment term is 1 to %(most)d days.", most=banking.MAX_TERM_DAYS))
        only_iban = league_has(Part.BELGIUM)
        try:
            payee, before = (
                Payee(name, (banking.iban if only_iban else banking.any_account)(iban), term),
                current_payee(),
            )
        except ValueError as error:
            if not only_iban:
                label = _("Bank account")
                raise UserError(f"{label}: {error}.") from error
            raise UserError(_("%(text)s is not an IBAN. Check each digit.", text=repr(iban[:50]))) from error
        if payee != before:
            db.session.add(PayeeRow(payee=payee))
            write.audit(PAYEE, "payee-set", asdict(before) if before else None, asdict(payee), personal=True)


def issue(actor: Actor, club_id: int, seen: str | None = None) -> int:
    """Gives the statement's number. If nothing has changed since the club's latest, that one stands."""
    with writing(actor) as write:
        actor.require(Role.TREASURER)
        readable_club(actor, club_id)
        own = account(club_id)
        if (new := statement_drafts({club_id: own})).clubs:
            require_confirmed(seen, new)
            return _issue(write, own, new.payee)
        if own.latest:
            return own.latest.number
        raise UserError(_("This club's ledger is empty, so there is nothing to state."))


def issue_all(actor: Actor, seen: str | None = None) -> int:
    """For each club with something to pay or to receive, and something new to read. Gives how many."""
    with writing(actor) as write:
        actor.require(Role.TREASURER)
        uneven = accounts([club_id for club_id, cents in balances().items() if cents])
        if (new := statement_drafts(uneven)).clubs:
            require_confirmed(seen, new)
        return len([_issue(write, uneven[club_id], new.payee) for club_id in sorted(new.clubs)])


def _issue(write: Write, own: ClubAccount, payee: Payee | None) -> int:
    if payee is None:
        raise UserError(_("Set the {organiser}'s bank details first."))
    entry, amount = db.session.get_one(EntryRow, own.entries[-1].number), own.balance
    # The time orders a club's statements, and it was read before the lock.
    at = max(write.now, own.latest.issued_at + timedelta(microseconds=1)) if own.latest else write.now
    today = season_of(entry.club_id).rulebook.day_of(write.now)
    number = statement_number(today.year, entry.club_id, f"{at} {entry.id} {amount} {payee}", references_in_use())
    statement = Statement(number, at, today + timedelta(days=payee.term), amount, payee)
    db.session.add(StatementRow.of(statement, entry))
    name = statement_name(statement.number)
    write.audit(ledger_subject(entry.club_id), "statement-issued", after={"statement": name, "amount": amount})
    readers = users_with([Role.CLUB], entry.club_id) or users_with([Role.CAPTAIN], entry.club_id)
    reference = banking.reference(statement.number, entry.season.rulebook)
    write.mail(readers, "statement", statement=statement, name=name, club=entry.club, reference=reference)
    return statement.number
