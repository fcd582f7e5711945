"""What somebody who is no club owes under a reference, and its payments and refunds.

The feature that a bill is for opens and changes it inside its own write, and so decides what may be refunded.
"""

import secrets
from datetime import date

from blinker import Signal
from sqlalchemy import delete, select

from interclub.core.actor import Actor
from interclub.core.confirmation import require_confirmed
from interclub.core.database import db
from interclub.core.files.cells import YEARS
from interclub.core.language import _, figures
from interclub.core.write import Write, writing
from interclub.errors import UserError
from interclub.finance.models import LEAGUE_BOOK, BankLineRow, BillRow, ReceiptRow
from interclub.finance.operations.ledger import MAX_AMOUNT
from interclub.finance.queries.bills import kept_bill
from interclub.people.models.people import ERASED
from interclub.rules.league.ledger import MAX_COUNTED, PER_YEAR
from interclub.seasons.zones import day_of

#: The first four digits of a reference. They are no year, so that no counted statement has it.
_LEADING = range(9000, 10000)
#: Sent with the write and `bill` when a book's keeper records or cancels a payment on site, which may cost more.
on_site_changed = Signal()


def open_bill(
    write: Write, subject: str, purpose: str, debtor: str, cents: int, due_on: date, book: str = LEAGUE_BOOK
) -> BillRow:
    """`subject` groups bills for `takings`. The book's keeper reads `purpose` and `debtor`."""
    bill = BillRow(number=_free_reference(), book=book, subject=subject, purpose=purpose, debtor=debtor)
    bill.amount, bill.due_on, bill.lapsed = cents, due_on, False
    db.session.add(bill)
    db.session.flush()
    write.audit(bill.audit_subject, "bill-opened", after={"amount": cents})
    return bill


def _free_reference() -> int:
    """Drawn, so that a restored backup gives none out again. No statement has so low a remainder."""
    while True:
        number = secrets.choice(_LEADING) * PER_YEAR + secrets.randbelow(MAX_COUNTED)
        if not db.session.scalar(select(BillRow.id).filter_by(number=number)):
            return number


def set_amount(write: Write, bill: BillRow, cents: int) -> None:
    """Asks for this sum in all, also if it had lapsed. What was paid beyond it is to be refunded; so 0 releases it."""
    if (bill.amount, bill.lapsed) != (cents, False):
        write.audit(bill.audit_subject, "bill-changed", {"amount": bill.amount}, {"amount": cents})
        bill.amount, bill.lapsed = cents, False


def lapse(write: Write, bill: BillRow) -> None:
    """Nothing more is asked, and what is paid up to its amount is kept."""
    if not bill.lapsed:
        bill.lapsed = True
        write.audit(bill.audit_subject, "bill-lapsed")


def receive(
    write: Write, bill: BillRow, cents: int, day: date, *, on_site: bool = False, line: BankLineRow | None = None
) -> None:
    """Negative for a refund."""
    bill.receipts.append(ReceiptRow(amount=cents, day=day, on_site=on_site, cancelled=False, line=line))
    write.audit(bill.audit_subject, "bill-paid" if cents > 0 else "bill-refunded", after={"amount": abs(cents)})


def strike(write: Write, bill: BillRow, receipt: ReceiptRow) -> None:
    """Its line of a bank's file waits again."""
    receipt.cancelled, receipt.line = True, None
    write.audit(bill.audit_subject, "receipt-cancelled", after={"amount": receipt.amount})


def record_payment(
    actor: Actor, book: str, bill_id: int, cents: int, day: date, *, on_site: bool = False, seen: str | None = None
) -> None:
    """`seen` is the fingerprint of the bill's `position`, so that a second tap books nothing."""
    with writing(actor) as write:
        bill = _checked(write, book, bill_id, cents, day, seen)
        receive(write, bill, cents, day, on_site=on_site)
        if on_site:
            on_site_changed.send(write, bill=bill)


def record_refund(actor: Actor, book: str, bill_id: int, cents: int, day: date, seen: str | None = None) -> None:
    with writing(actor) as write:
        bill = _checked(write, book, bill_id, cents, day, seen)
        if cents > bill.refundable:
            raise UserError(_("At most %(amount)s can be refunded.", amount=figures.euros(bill.refundable)))
        receive(write, bill, -cents, day)


def _checked(write: Write, book: str, bill_id: int, cents: int, day: date, seen: str | None) -> BillRow:
    bill = kept_bill(write.actor, book, bill_id)
    if not 0 < cents <= MAX_AMOUNT:
        raise UserError(_("The amount must be more than zero, and less than ten million."))
    if not date(YEARS[0], 1, 1) <= day <= day_of(write.now):
        raise UserError(_("The day of payment must be today or earlier, and after 1900."))
    require_confirmed(seen, bill.position)
    return bill


def cancel_receipt(actor: Actor, book: str, bill_id: int, receipt_id: int) -> None:
    with writing(actor) as write:
        bill = kept_bill(actor, book, bill_id)
        for receipt in (one for one in bill.standing if one.id == receipt_id):
            if receipt.amount > bill.paid:
                raise UserError(_("This payment was refunded. Cancel the refund first."))
            strike(write, bill, receipt)
            if receipt.on_site:
                on_site_changed.send(write, bill=bill)


def book_line(write: Write, bill: BillRow, line: BankLineRow) -> None:
    """A transfer of this amount that was recorded by hand is taken to be the same one."""
    line.set_aside, line.club_id = False, None
    if typed := next((one for one in bill.typed_transfers if one.amount == line.amount), None):
        typed.line = line
    else:
        receive(write, bill, line.amount, line.day, line=line)


def take_back(write: Write, bill: BillRow, reversal: BankLineRow) -> None:
    """The bank undid a transfer. If the bill has none of this amount, the line waits."""
    for receipt in reversed(bill.standing):
        if receipt.amount == -reversal.amount and not receipt.on_site:
            for line in filter(None, (receipt.line, reversal)):
                line.set_aside = True
            return strike(write, bill, receipt)
    return None


def drop_book(book: str) -> None:
    """Inside the write that deletes what the book belongs to. Nobody could open it again, and it holds names."""
    db.session.execute(delete(ReceiptRow).where(ReceiptRow.bill_id.in_(select(BillRow.id).filter_by(book=book))))
    db.session.execute(delete(BillRow).filter_by(book=book))
    db.session.execute(delete(BankLineRow).filter_by(book=book))


def drop_void(subject: str) -> None:
    """Inside the write that deletes the subject: its bills that ask nothing and were never paid.

    Those that are settled stay in the books without names, which no erasure could find any more.
    """
    void = (BillRow.amount == 0) | BillRow.lapsed
    db.session.execute(delete(BillRow).where(BillRow.subject == subject, void, ~BillRow.receipts.any()))
    for bill in db.session.scalars(select(BillRow).filter_by(subject=subject)):
        if not (bill.left or bill.refundable):
            bill.debtor = ERASED
            for line in filter(None, (one.line for one in bill.receipts)):
                line.payer = line.account = ""
