"""Bills: who keeps them, how they are paid, and what they bring in."""

from collections.abc import Iterable
from dataclasses import dataclass

from sqlalchemy import BindParameter, Select, bindparam, exists, func, select

from interclub.core.actor import Actor
from interclub.core.database import db
from interclub.core.language import _, wording
from interclub.core.providers import Provider
from interclub.core.users import Role
from interclub.core.web.parts import league_has
from interclub.errors import NotFoundError
from interclub.finance.formats import banking
from interclub.finance.models import LEAGUE_BOOK, BillRow, ReceiptRow
from interclub.rules.league.ledger import Payee
from interclub.rules.league.rulebook import Part


@dataclass(frozen=True)
class Book:
    """The bills that are paid into one bank account."""

    key: str
    title: str = ""
    #: The page of whatever it belongs to.
    address: str = ""

    @property
    def is_leagues(self) -> bool:
        return self.key == LEAGUE_BOOK


#: A book that is not the league's own. It raises unless the actor keeps it.
other_book: Provider[[Actor, str], Book] = Provider("other_book")


def kept_book(actor: Actor, key: str) -> Book:
    if key != LEAGUE_BOOK:
        return other_book(actor, key)
    actor.require(Role.TREASURER)
    return Book(key)


def kept_bill(actor: Actor, book: str, bill_id: int) -> BillRow:
    kept_book(actor, book)
    bill = db.session.get(BillRow, bill_id)
    if bill is None or bill.book != book:
        raise NotFoundError(_("There is no such bill."))
    return bill


def bills_in(book: str) -> Select[BillRow]:
    """Latest first."""
    return select(BillRow).filter_by(book=book).order_by(BillRow.id.desc())


def open_bills(book: str) -> list[BillRow]:
    return [bill for bill in db.session.scalars(bills_in(book)) if bill.left]


def listed(book: str, show: str | None) -> Select[BillRow] | list[BillRow]:
    """All of them, or those that are "open" or "refundable"."""
    if show == "refundable":
        return [bill for bill in db.session.scalars(bills_in(book)) if bill.refundable]
    return open_bills(book) if show else bills_in(book)


def to_refund(book: str = LEAGUE_BOOK) -> int:
    """In cents."""
    over = func.sum(ReceiptRow.amount) - BillRow.amount
    query = select(over).select_from(BillRow).join(ReceiptRow).where(BillRow.book == book, ~ReceiptRow.cancelled)
    return int(sum(db.session.scalars(query.group_by(BillRow.id).having(over > 0))))


def has_bills(book: str = LEAGUE_BOOK) -> bool:
    return bool(db.session.scalar(select(exists().where(BillRow.book == book))))


def quoted(book: str, references: Iterable[int | None]) -> dict[int, BillRow]:
    """The book's bills that have these references."""
    numbers: BindParameter[int] = bindparam(None, list(set(references) - {None}), expanding=True, literal_execute=True)
    query = bills_in(book).where(BillRow.number.in_(numbers))
    return {bill.number: bill for bill in db.session.scalars(query)}


@dataclass(frozen=True)
class Takings:
    """In cents, without what is to be refunded."""

    received: int
    outstanding: int

    @property
    def net(self) -> int:
        return self.received + self.outstanding


def takings(subject: str, but: Iterable[int] = ()) -> Takings:
    """`but` are the ids of bills to leave out."""
    bills = db.session.scalars(select(BillRow).filter_by(subject=subject).where(BillRow.id.not_in(list(but)))).all()
    return Takings(sum(bill.paid - bill.refundable for bill in bills), sum(bill.left for bill in bills))


def reference_of(bill: BillRow) -> str:
    return banking.structured(bill.number) if league_has(Part.BELGIUM) else banking.plain(bill.number)


@dataclass(frozen=True)
class TransferSlip:
    """What to fill in at the bank. The macro `slip` of `finance/bills.html` shows it."""

    payee: Payee
    amount: int
    reference: str
    #: As a data address; None where banks' apps read none.
    qr: str | None


def slip_for(bill: BillRow, payee: Payee | None) -> TransferSlip | None:
    """None if there is nothing to pay, or no account to pay it into."""
    if not (payee and payee.iban and bill.left):
        return None
    by_sepa = wording.current().currency == "EUR" and banking.is_iban(payee.iban)
    qr = banking.transfer_code(payee, bill.left, bill.number, belgian=league_has(Part.BELGIUM)) if by_sepa else None
    return TransferSlip(payee, bill.left, reference_of(bill), qr)
