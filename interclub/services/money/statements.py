"""Numbered statements, the bank details on them, and who has not paid in time (art. 3.a)."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Sequence
from dataclasses import asdict, dataclass
from datetime import date, timedelta

from sqlalchemy import func, select

from interclub.errors import NotFoundError, UserError
from interclub.formats import banking
from interclub.language import _
from interclub.language.ledger import statement_name
from interclub.rules.league.ledger import PER_YEAR, Payee, Statement, unpaid
from interclub.services import details
from interclub.services.actor import Actor
from interclub.services.money.ledger import readable_club, season_of, subject
from interclub.services.write import Write, writing
from interclub.store.accounts import Role, users_with
from interclub.store.database import db
from interclub.store.money import (
    EntryRow,
    PayeeRow,
    StatementRow,
    balances,
    current_payee,
    entries_where,
    statements_where,
)

PAYEE = "payee"


@dataclass(frozen=True)
class Debt:
    amount: int
    #: The due date of the oldest statement that is not paid in full.
    since: date


def set_payee(actor: Actor, name: str, iban: str, term: int) -> None:
    """Statements that were issued keep the details that they had."""
    with writing(actor) as write:
        actor.require(Role.TREASURER)
        name = details.line(name, banking.LONGEST_PAYEE)
        if not name:
            raise UserError(_("Give the name of the account holder."))
        if not 1 <= term <= banking.LONGEST_TERM:
            raise UserError(_("The payment term is 1 to %(most)d days.", most=banking.LONGEST_TERM))
        try:
            payee, before = Payee(name, banking.iban(iban), term), current_payee()
        except ValueError as error:
            raise UserError(_("%(text)s is not an IBAN. Check each digit.", text=repr(iban[:50]))) from error
        if payee != before:
            db.session.add(PayeeRow(payee=payee))
            write.audit(PAYEE, "payee-set", asdict(before) if before else None, asdict(payee), personal=True)


def to_be_stated() -> dict[int, int]:
    """By club, its last entry, if its latest statement ends earlier or has bank details that have since changed."""
    query = select(EntryRow.club_id, func.max(EntryRow.id)).group_by(EntryRow.club_id)
    latest, payee = latest_statements(), current_payee()
    return {
        club_id: entry_id
        for club_id, entry_id in db.session.execute(query.order_by(EntryRow.club_id))
        if club_id not in latest or (latest[club_id].entry_id, latest[club_id].payee) != (entry_id, payee)
    }


def latest_statements() -> dict[int, StatementRow]:
    return {row.entry.club_id: row for row in statements_where()}


def issue(actor: Actor, club_id: int) -> int:
    """Gives the statement's number. If nothing has changed since the club's latest, that one stands."""
    with writing(actor) as write:
        actor.require(Role.TREASURER)
        readable_club(actor, club_id)
        if entry_id := to_be_stated().get(club_id):
            return _issue(write, entry_id, balances([club_id])[club_id])
        if latest := latest_statements().get(club_id):
            return latest.number
        raise UserError(_("This club's ledger is empty, so there is nothing to state."))


def issue_all(actor: Actor) -> int:
    """For each club with something to pay or to receive, and something new to read. Gives how many."""
    with writing(actor) as write:
        actor.require(Role.TREASURER)
        owed = balances()
        return len([_issue(write, entry_id, owed[club]) for club, entry_id in to_be_stated().items() if owed[club]])


def _issue(write: Write, entry_id: int, amount: int) -> int:
    payee = current_payee()
    if payee is None:
        raise UserError(_("Set the federation's bank details first."))
    entry = db.session.get_one(EntryRow, entry_id)
    today = season_of(entry.club_id).rulebook.day_of(write.now)
    statement = Statement(_next_number(today.year), write.now, today + timedelta(days=payee.term), amount, payee)
    db.session.add(StatementRow.of(statement, entry))
    name = statement_name(statement.number)
    write.audit(subject(entry.club_id), "statement-issued", after={"statement": name, "amount": amount})
    readers = users_with([Role.CLUB], entry.club_id) or users_with([Role.CAPTAIN], entry.club_id)
    reference = banking.structured(statement.number)
    write.mail(readers, "statement", statement=statement, name=name, club=entry.club, reference=reference)
    return statement.number


def _next_number(year: int) -> int:
    first = year * PER_YEAR + 1
    query = select(func.max(StatementRow.number)).where(StatementRow.number.between(first, first + PER_YEAR - 2))
    last = db.session.scalar(query)
    return last + 1 if last else first


def readable_statement(actor: Actor, club_id: int, name: str) -> StatementRow:
    readable_club(actor, club_id)
    for row in statements_where(EntryRow.club_id == club_id):
        if statement_name(row.number) == name:
            return row
    raise NotFoundError(_("This club has no statement %(name)s.", name=name))


def lines_of(statement: StatementRow) -> Sequence[EntryRow]:
    """The entries since the statement before it."""
    last = statement.entry
    same_ledger = EntryRow.club_id == last.club_id
    earlier = statements_where(same_ledger, EntryRow.id < last.id)
    return entries_where(same_ledger, EntryRow.id.between(max((s.entry_id for s in earlier), default=0) + 1, last.id))


def left_to_pay(statements: Sequence[StatementRow]) -> dict[int, int]:
    """By number."""
    clubs = {row.entry.club_id for row in statements}
    first = min((row.entry_id for row in statements), default=0)
    later: dict[int, list[tuple[int, Hashable, int]]] = defaultdict(list)
    for entry in entries_where(EntryRow.club_id.in_(clubs), EntryRow.id > first):
        later[entry.club_id].append((entry.id, (entry.season_id, entry.record.key), entry.amount))

    def left(row: StatementRow) -> int:
        since = ((key, amount) for entry_id, key, amount in later[row.entry.club_id] if entry_id > row.entry_id)
        return unpaid(row.amount, since)

    return {row.number: left(row) for row in statements}


def debts(today: date, clubs: Collection[int] | None = None) -> dict[int, Debt]:
    """By club. Each statement carries over the ones before it, so their remainders are not added up."""
    scope = () if clubs is None else (EntryRow.club_id.in_(clubs),)
    overdue = statements_where(StatementRow.due_on < today, *scope)
    left, found = left_to_pay(overdue), dict[int, Debt]()
    for row in overdue:
        if left[row.number]:
            known = found.get(row.entry.club_id, Debt(0, row.due_on))
            found[row.entry.club_id] = Debt(max(known.amount, left[row.number]), min(known.since, row.due_on))
    return found
