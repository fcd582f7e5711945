"""Payments from the bank's file: matched by their reference, or kept for the treasurer to assign."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from sqlalchemy import select

from interclub.errors import ConflictError, NotFoundError
from interclub.formats.bank_file import BankLine
from interclub.language import _
from interclub.rules.league.ledger import EntryKind, LedgerEntry
from interclub.services.actor import Actor
from interclub.services.money.ledger import post, readable_club
from interclub.services.write import Write, writing
from interclub.store.accounts import Role
from interclub.store.database import db
from interclub.store.money import BankLineRow, EntryRow, entries_where, statements_where
from interclub.store.people import ClubRow

BANK = "bank"
#: How far the day that the treasurer typed may lie from the bank's.
SAME_PAYMENT = timedelta(days=10)


@dataclass(frozen=True)
class Proposal:
    line: BankLine
    #: Whose statement its reference names.
    club: ClubRow | None
    #: Whether that club has a payment of this amount that was recorded by hand around that day.
    maybe_recorded: bool

    @property
    def matched(self) -> bool:
        return self.club is not None and not self.maybe_recorded


def proposals(lines: Sequence[BankLine]) -> list[Proposal]:
    """For the lines that no earlier file had. The ledger remembers those that came with an imported season."""
    payments = entries_where(EntryRow.kind == EntryKind.PAYMENT)
    known = {*db.session.scalars(select(BankLineRow.origin)), *(payment.origin for payment in payments)}
    cancelled = {payment.offsets for payment in payments}
    by_hand = [p for p in payments if p.id not in cancelled and not p.offsets and not p.origin.startswith("bank-")]
    clubs = {row.number: row.entry.club for row in statements_where()}
    found = []
    for line in lines:
        if line.origin not in known:
            club = clubs.get(line.statement or 0)
            found.append(Proposal(line, club, any(p.club is club and _resembles(p, line) for p in by_hand)))
    return found


def _resembles(payment: EntryRow, line: BankLine) -> bool:
    day: date = payment.paid_on or payment.at.date()
    return payment.amount == -line.amount and abs(day - line.day) <= SAME_PAYMENT


def import_lines(actor: Actor, lines: Sequence[BankLine]) -> list[Proposal]:
    """Gives what was new."""
    with writing(actor) as write:
        actor.require(Role.TREASURER)
        new = proposals(lines)
        for proposal in new:
            line = proposal.line
            row = BankLineRow(origin=line.origin, day=line.day, amount=line.amount)
            row.payer, row.account, row.message = line.payer, line.account, line.message
            if proposal.club:
                row.club_id = proposal.club.id
                if proposal.matched:
                    _pay(write, row, proposal.club.id)
            db.session.add(row)
        if new:
            write.audit(BANK, "bank-imported", after={"lines": len(new), "matched": sum(one.matched for one in new)})
    return new


def assign(actor: Actor, line_id: int, club_id: int) -> None:
    with writing(actor) as write:
        row = _line(actor, line_id)
        readable_club(actor, club_id)
        if row.entry_id is None:
            _pay(write, row, club_id)
            write.audit(BANK, "bank-line-assigned", after={"line": row.id, "amount": row.amount, "club": club_id})
        elif row.club_id != club_id:
            raise _assigned_already()


def set_aside(actor: Actor, line_id: int) -> None:
    """It stays known, so that no later file brings it back, and it can still be assigned."""
    with writing(actor) as write:
        row = _line(actor, line_id)
        if row.entry_id is not None:
            raise _assigned_already()
        if not row.set_aside:
            row.set_aside = True
            write.audit(BANK, "bank-line-set-aside", after={"line": row.id, "amount": row.amount})


def _assigned_already() -> ConflictError:
    return ConflictError(_("This payment is assigned already. Cancel it in that club's ledger first."))


def _line(actor: Actor, line_id: int) -> BankLineRow:
    actor.require(Role.TREASURER)
    row = db.session.get(BankLineRow, line_id)
    if row is None:
        raise NotFoundError(_("The bank's files had no line %(number)s.", number=line_id))
    return row


def _pay(write: Write, row: BankLineRow, club_id: int) -> None:
    entry = LedgerEntry(club_id, EntryKind.PAYMENT, -row.amount, write.now, paid_on=row.day, origin=row.origin)
    row.entry_id, row.club_id, row.set_aside = post(write, entry).id, club_id, False
