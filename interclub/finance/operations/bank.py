"""Payments from the bank's file: matched by their reference, or kept for the treasurer to assign."""

from collections.abc import Collection, Sequence

from sqlalchemy import func, select, update

from interclub.core import progress
from interclub.core.actor import Actor
from interclub.core.confirmation import require_confirmed
from interclub.core.database import db, rows_of
from interclub.core.database.bulk import insert_rows
from interclub.core.language import _
from interclub.core.prepared import Prepared
from interclub.core.write import Write, writing
from interclub.errors import ConflictError, NotFoundError, UserError
from interclub.finance.formats.bank_file import BankLine
from interclub.finance.models import LEAGUE_BOOK, PAYS_A_BILL, BankLineRow, BillRow, EntryRow
from interclub.finance.operations import bills
from interclub.finance.operations.ledger import offset, post, post_payments
from interclub.finance.queries.bills import kept_bill, kept_book
from interclub.finance.queries.ledgers import readable_club
from interclub.finance.queries.payments import as_line, returned_by
from interclub.finance.queries.previews import PaymentProposal, preview, proposals, waiting
from interclub.rules.league.ledger import EntryKind, LedgerEntry

BANK = "bank"
_LINE_COLUMNS = ("origin", "day", "amount", "format", "payer", "account", "message", "reversal")


def import_lines(
    actor: Actor,
    lines: Sequence[BankLine],
    seen: str | None = None,
    again: Collection[str] = (),
    book: str = LEAGUE_BOOK,
) -> list[PaymentProposal]:
    """Takes all the lines of one file, and gives what was new. `again` has the origins of the repeats that count.

    They are matched before the lock is taken, and once more under it only if the books have changed meanwhile.
    """
    kept_book(actor, book)
    with progress.part(0, 50):
        matched = Prepared(lambda: _confirmed(lines, seen, again, book))
    with writing(actor) as write:
        kept_book(actor, book)
        if new := matched.within(write):
            counts = {"lines": len(new), "matched": sum(one.matched for one in new)}
            write.audit(_subject(book), "bank-imported", after=counts)
            _store(write, new, book)
    return new


def _confirmed(lines: Sequence[BankLine], seen: str | None, again: Collection[str], book: str) -> list[PaymentProposal]:
    shown = preview(lines, book)
    repeats = [line for line in shown.repeats if line.origin in again]
    if new := proposals(lines, repeats, book) if repeats else list(shown.new):
        require_confirmed(seen, shown)
    return new


def _store(write: Write, new: Sequence[PaymentProposal], book: str) -> None:
    db.session.flush()
    entries = post_payments(write, [(one.club_id, one.line) for one in new if one.club_id is not None and one.matched])
    rows = [
        {name: getattr(one.line, name) for name in _LINE_COLUMNS}
        | {"club_id": one.club_id, "similar_id": one.similar_id, "set_aside": one.undone}
        | {"entry_id": entries.get(one.line.origin), "book": book}
        for one in new
    ]
    last = db.session.scalar(select(func.max(BankLineRow.id))) or 0
    insert_rows(BankLineRow, rows)
    if billed := {one.line.origin: one for one in new if one.bill_id}:
        ids = rows_of(select(BankLineRow.origin, BankLineRow.id).where(BankLineRow.id > last).order_by(BankLineRow.id))
        for proposal, line_id in ((billed[origin], line_id) for origin, line_id in ids if origin in billed):
            bill, row = db.session.get_one(BillRow, proposal.bill_id), db.session.get_one(BankLineRow, line_id)
            if proposal.matched:
                bills.book_line(write, bill, row)
            elif row.amount < 0 and not (proposal.similar_id or proposal.undone):
                bills.take_back(write, bill, row)


def assign(actor: Actor, line_id: int, club_id: int, seen: str | None = None) -> None:
    """Books the line as a new payment. If it is a payout that came back, it cancels that, unless that is done."""
    with writing(actor) as write:
        row = _line(actor, line_id)
        readable_club(actor, club_id)
        if row.amount < 0:
            raise UserError(_("The bank took this money back, so it is no payment."))
        if row.entry_id is None:
            require_confirmed(seen, waiting([row])[0])
            if entry := returned_by(as_line(row), club_id):
                entry = entry if entry.offsets else offset(write, entry, origin=row.origin)
                row.entry_id, row.club_id, row.set_aside = entry.id, club_id, False
            else:
                _pay(write, row, club_id)
            write.audit(BANK, "bank-line-assigned", after={"line": row.id, "amount": row.amount, "club": club_id})
        elif row.club_id != club_id:
            raise _assigned_already()


def assign_to_bill(actor: Actor, book: str, line_id: int, bill_id: int, seen: str | None = None) -> None:
    with writing(actor) as write:
        bill = kept_bill(actor, book, bill_id)
        if any(one.line_id == line_id for one in bill.standing):
            return
        row = _line(actor, line_id, book)
        if row.entry_id is not None:
            raise _assigned_already()
        if row.amount < 0:
            raise UserError(_("The bank took this money back, so it is no payment."))
        require_confirmed(seen, waiting([row])[0])
        bills.book_line(write, bill, row)
        write.audit(_subject(book), "bank-line-assigned", after={"line": row.id, "amount": row.amount})


def match(actor: Actor, line_id: int, entry_id: int, seen: str | None = None) -> None:
    """Ties the line to a payment in the ledger: it is that payment or, if it is a reversal, it cancels it."""
    with writing(actor) as write:
        row = _line(actor, line_id)
        if row.entry_id is not None:
            if entry_id not in (row.entry_id, db.session.get_one(EntryRow, row.entry_id).offsets):
                raise _assigned_already()
            return
        (shown,) = waiting([row])
        require_confirmed(seen, shown)
        if entry_id not in {payment.number for payment in shown.payments}:
            raise UserError(_("That payment has another amount or day, or belongs to another line."))
        entry = db.session.get_one(EntryRow, entry_id)
        if row.amount < 0:
            db.session.execute(update(BankLineRow).where(BankLineRow.entry_id == entry_id).values(set_aside=True))
            entry = offset(write, entry, origin=row.origin)
        row.entry_id, row.club_id, row.set_aside = entry.id, entry.club_id, False
        write.audit(BANK, "bank-line-matched", after={"line": row.id, "amount": row.amount, "club": entry.club_id})


def set_aside(actor: Actor, line_id: int, seen: str | None = None, book: str = LEAGUE_BOOK) -> None:
    """It stays known, so that no later file brings it back, and it can still be assigned."""
    with writing(actor) as write:
        row = _line(actor, line_id, book)
        if row.entry_id is not None:
            raise _assigned_already()
        if not row.set_aside:
            require_confirmed(seen, waiting([row])[0])
            row.set_aside = True
            write.audit(_subject(book), "bank-line-set-aside", after={"line": row.id, "amount": row.amount})


def _assigned_already() -> ConflictError:
    return ConflictError(_("This payment is assigned already. Cancel it in that club's ledger first."))


def _subject(book: str) -> str:
    return BANK if book == LEAGUE_BOOK else f"{BANK}:{book}"


def _line(actor: Actor, line_id: int, book: str = LEAGUE_BOOK) -> BankLineRow:
    kept_book(actor, book)
    row = db.session.get(BankLineRow, line_id)
    if row is None or row.book != book:
        raise NotFoundError(_("The bank's files had no line %(number)s.", number=line_id))
    if db.session.scalar(select(BankLineRow.id).where(BankLineRow.id == line_id, PAYS_A_BILL)):
        raise ConflictError(_("This line has paid a participant's bill. Cancel that payment first."))
    return row


def _pay(write: Write, row: BankLineRow, club_id: int) -> None:
    entry = LedgerEntry(club_id, EntryKind.PAYMENT, -row.amount, write.now, paid_on=row.day, origin=row.origin)
    row.entry_id, row.club_id, row.set_aside = post(write, entry).id, club_id, False
