"""The clubs' ledgers and statements, which are only ever added to, the bank's lines, payouts and bills."""

from collections.abc import Iterable, Sequence
from dataclasses import fields
from datetime import date, datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import BigInteger, ColumnElement, ForeignKey, Index, event, exists, false, func, select
from sqlalchemy.orm import Mapped, joinedload, mapped_column, relationship
from sqlalchemy.orm.interfaces import ORMOption

from interclub.core.database import Base, EnumText, JSONRecord, db
from interclub.core.models import HasProse, prose_attribute
from interclub.core.users import ClubRow
from interclub.rules.league.codes import Code
from interclub.rules.league.ledger import EntryKind, LedgerEntry, Payee, Statement
from interclub.seasons.models import SeasonRow, TeamRow

#: The fields of a `LedgerEntry` that are columns by the same name.
_COLUMNS = [field.name for field in fields(LedgerEntry) if field.name not in ("team", "number", "statements")]
#: The book of the league's own bank account, which the treasurer keeps.
LEAGUE_BOOK = "league"
_POSTED = "clubs with new entries"


class EntryRow(HasProse, Base):
    __tablename__ = "ledger"
    __table_args__ = (Index(None, "season_id", "kind"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    season_id: Mapped[int] = mapped_column(ForeignKey("season.id"), index=True)
    club_id: Mapped[int] = mapped_column(ForeignKey("club.id"), index=True)
    kind: Mapped[EntryKind] = mapped_column(EnumText(EntryKind))
    amount: Mapped[int]
    at: Mapped[datetime]
    round: Mapped[int | None]
    team_id: Mapped[int | None] = mapped_column(ForeignKey("team.id"), index=True)
    board: Mapped[int | None]
    code: Mapped[str | None] = mapped_column(EnumText(Code, is_open=True))
    article: Mapped[str]
    ruling: Mapped[int | None]
    undone_by: Mapped[int | None]
    reason = prose_attribute()
    paid_on: Mapped[date | None]
    origin: Mapped[str] = mapped_column(index=True)
    offsets: Mapped[int | None] = mapped_column(ForeignKey("ledger.id"), unique=True)
    #: Its own season, if it came with the folder of another, which `season_id` then names.
    carried_from: Mapped[str] = mapped_column(server_default="", index=True)
    #: The name of a team that it has no `team_id` for: that of an entry fee, or one of that other season.
    carried_team: Mapped[str | None]
    season: Mapped[SeasonRow] = relationship()
    club: Mapped[ClubRow] = relationship()
    team: Mapped[TeamRow | None] = relationship(lazy="joined")

    @classmethod
    def of(cls, entry: LedgerEntry, season_id: int, team_id: int | None = None) -> "EntryRow":
        values = {name: getattr(entry, name) for name in _COLUMNS}
        # A team may still go after its fee is charged, and this row cannot change then.
        team_id = None if entry.kind is EntryKind.ENTRY_FEE else team_id
        carried_team = None if team_id else entry.team
        return cls(season_id=season_id, team_id=team_id, carried_team=carried_team, **values)

    @classmethod
    def belongs_to(cls, season: SeasonRow) -> ColumnElement[bool]:
        return ((cls.season_id == season.id) & (cls.carried_from == "")) | (cls.carried_from == season.name)

    @property
    def season_name(self) -> str:
        return self.carried_from or self.season.name

    @property
    def record(self) -> LedgerEntry:
        values = {name: getattr(self, name) for name in _COLUMNS}
        return LedgerEntry(team=self.team.name if self.team else self.carried_team, number=self.id, **values)


#: For `records_of`.
ENTRY_RECORDS = select(
    func.coalesce(TeamRow.name, EntryRow.carried_team).label("team"),
    EntryRow.id.label("number"),
    *(getattr(EntryRow, name).label(name) for name in _COLUMNS),
).outerjoin_from(EntryRow, TeamRow)


class StatementRow(HasProse, Base):
    __tablename__ = "statement"

    number: Mapped[int] = mapped_column(BigInteger, primary_key=True, autoincrement=False)
    #: The last entry that it covers.
    entry_id: Mapped[int] = mapped_column(ForeignKey("ledger.id"), index=True)
    issued_at: Mapped[datetime]
    due_on: Mapped[date]
    amount: Mapped[int] = mapped_column(BigInteger)
    #: The federation's bank details, as they were on that day. The account's holder may be a person.
    holder = prose_attribute()
    iban: Mapped[str]
    term: Mapped[int]
    entry: Mapped[EntryRow] = relationship(lazy="joined")

    @classmethod
    def of(cls, statement: Statement, entry: EntryRow) -> "StatementRow":
        return cls(entry=entry, **{field.name: getattr(statement, field.name) for field in fields(statement)})

    @property
    def payee(self) -> Payee:
        return Payee(self.holder, self.iban, self.term)

    @payee.setter
    def payee(self, payee: Payee) -> None:
        self.holder, self.iban, self.term = payee.name, payee.iban, payee.term

    @property
    def record(self) -> Statement:
        return Statement(self.number, self.issued_at, self.due_on, self.amount, self.payee)


class PayeeRow(Base):
    """One revision of the federation's bank details."""

    __tablename__ = "payee"

    id: Mapped[int] = mapped_column(primary_key=True)
    payee: Mapped[Payee] = mapped_column(JSONRecord(Payee))


class BankLineRow(Base):
    """Money that came in. It holds a payer's name, so it stays apart from the ledger, and can be erased."""

    __tablename__ = "bank_line"

    id: Mapped[int] = mapped_column(primary_key=True)
    origin: Mapped[str] = mapped_column(unique=True)
    day: Mapped[date]
    amount: Mapped[int]
    payer: Mapped[str]
    account: Mapped[str]
    message: Mapped[str]
    #: The club that it was assigned to, or else the one that its reference names.
    club_id: Mapped[int | None] = mapped_column(ForeignKey("club.id"))
    #: The payment that it became.
    entry_id: Mapped[int | None] = mapped_column(ForeignKey("ledger.id"))
    #: The treasurer says that it is no club's payment, or one that is recorded already.
    set_aside: Mapped[bool] = mapped_column(default=False)
    format: Mapped[str] = mapped_column(server_default="table")
    #: The bank undid an earlier transfer. If that was a payment, the amount is negative, and the entry cancels it.
    reversal: Mapped[bool] = mapped_column(server_default=false())
    #: A line of an earlier file that may be the same payment.
    similar_id: Mapped[int | None] = mapped_column(ForeignKey("bank_line.id"))
    #: Whose bank account it came into.
    book: Mapped[str] = mapped_column(server_default=LEAGUE_BOOK)


class ReceiptRow(Base):
    """A payment of a bill or, if it is negative, a refund."""

    __tablename__ = "bill_receipt"

    id: Mapped[int] = mapped_column(primary_key=True)
    bill_id: Mapped[int] = mapped_column(ForeignKey("bill.id"), index=True)
    amount: Mapped[int]
    day: Mapped[date]
    on_site: Mapped[bool]
    cancelled: Mapped[bool]
    line_id: Mapped[int | None] = mapped_column(ForeignKey("bank_line.id"), unique=True)
    line: Mapped[BankLineRow | None] = relationship(lazy="joined")


class BillRow(Base):
    """A sum that somebody who is no club owes under a reference."""

    __tablename__ = "bill"

    id: Mapped[int] = mapped_column(primary_key=True)
    #: The ten digits of its reference.
    number: Mapped[int] = mapped_column(BigInteger, unique=True)
    book: Mapped[str] = mapped_column(index=True)
    #: What it is for, such as "event:12".
    subject: Mapped[str] = mapped_column(index=True)
    purpose: Mapped[str]
    debtor: Mapped[str]
    amount: Mapped[int]
    due_on: Mapped[date]
    #: Nothing more is asked, and what is paid up to its amount is kept.
    lapsed: Mapped[bool]
    receipts: Mapped[list[ReceiptRow]] = relationship(lazy="selectin", order_by=ReceiptRow.id)

    @property
    def audit_subject(self) -> str:
        """By its reference: the id of a bill that was dropped is given out again."""
        return f"bill:{self.number}"

    @property
    def standing(self) -> list[ReceiptRow]:
        return [one for one in self.receipts if not one.cancelled]

    @property
    def typed_transfers(self) -> list[ReceiptRow]:
        """Those for which no line of a bank's file stands."""
        return [one for one in self.standing if one.line is None and not one.on_site]

    @property
    def paid(self) -> int:
        return sum(one.amount for one in self.standing)

    @property
    def left(self) -> int:
        return 0 if self.lapsed else max(self.amount - self.paid, 0)

    @property
    def refundable(self) -> int:
        return max(self.paid - self.amount, 0)

    @property
    def position(self) -> tuple[int, int, int]:
        """What is confirmed by whoever records a payment."""
        return self.amount, self.paid, len(self.receipts)


class ClubAccountRow(Base):
    """One revision of a club's bank account. Only the treasurer and the club's managers see it."""

    __tablename__ = "club_account"

    id: Mapped[int] = mapped_column(primary_key=True)
    club_id: Mapped[int] = mapped_column(ForeignKey("club.id"), index=True)
    holder: Mapped[str]
    #: Empty if the account was removed, or its holder erased.
    iban: Mapped[str]
    at: Mapped[datetime]


#: How the origin of a payout's entry begins. It is the reference of its transfer.
PAYOUT_ORIGIN = "payout-"


class PayoutState(StrEnum):
    MADE = "made"
    SENT = "sent"
    WITHDRAWN = "withdrawn"


class PayoutRow(Base):
    """One file of transfers to clubs."""

    __tablename__ = "payout"

    id: Mapped[int] = mapped_column(primary_key=True)
    at: Mapped[datetime]
    #: On which the bank is to pay.
    day: Mapped[date]
    state: Mapped[PayoutState] = mapped_column(EnumText(PayoutState))
    #: The XML. It is emptied once the file is sent or withdrawn, so that nobody can send it again.
    document: Mapped[str] = mapped_column(deferred=True)
    transfers: Mapped[list["PayoutLineRow"]] = relationship(lazy="selectin", order_by=lambda: PayoutLineRow.entry_id)

    @property
    def total(self) -> int:
        return sum(transfer.entry.amount for transfer in self.transfers)


class PayoutLineRow(Base):
    __tablename__ = "payout_line"

    entry_id: Mapped[int] = mapped_column(ForeignKey("ledger.id"), primary_key=True)
    payout_id: Mapped[int] = mapped_column(ForeignKey("payout.id"), index=True)
    account_id: Mapped[int] = mapped_column(ForeignKey("club_account.id"))
    entry: Mapped[EntryRow] = relationship(lazy="joined")
    account: Mapped[ClubAccountRow] = relationship(lazy="joined")


PAYS_A_BILL = exists().where(ReceiptRow.line_id == BankLineRow.id)
UNBOOKED = BankLineRow.entry_id.is_(None) & BankLineRow.set_aside.is_(False) & ~PAYS_A_BILL
TO_ASSIGN = UNBOOKED & (BankLineRow.book == LEAGUE_BOOK)


def balances(clubs: Iterable[int] | None = None) -> dict[int, int]:
    """The cents that each of these clubs owes, by default of all; negative for a credit."""
    ids = list(db.session.scalars(select(ClubRow.id)) if clubs is None else clubs)
    query = select(EntryRow.club_id, func.sum(EntryRow.amount)).where(EntryRow.club_id.in_(ids))
    sums = {club_id: int(total) for club_id, total in db.session.execute(query.group_by(EntryRow.club_id))}
    return {club_id: sums.get(club_id, 0) for club_id in ids}


def note_posted(clubs: Iterable[int]) -> None:
    db.session.info.setdefault(_POSTED, set()).update(clubs)


@event.listens_for(EntryRow, "after_insert")
def _note_entry(_mapper: Any, _connection: Any, entry: EntryRow) -> None:
    note_posted([entry.club_id])


def take_posted() -> set[int]:
    """The clubs whose ledgers have got an entry since this was last asked."""
    db.session.flush()
    return set(db.session.info.pop(_POSTED, ()))


def entries_where(*conditions: Any, also: Iterable[ORMOption] = ()) -> Sequence[EntryRow]:
    """Oldest first."""
    query = select(EntryRow).where(*conditions).options(*also)
    return db.session.scalars(query.order_by(EntryRow.id)).all()


def statements_where(*conditions: Any) -> Sequence[StatementRow]:
    """Oldest first. The conditions may be on a statement's last entry, too."""
    query = select(StatementRow).join(EntryRow).where(*conditions)
    query = query.options(joinedload(StatementRow.entry).joinedload(EntryRow.club))
    return db.session.scalars(query.order_by(StatementRow.issued_at, StatementRow.number)).all()


def current_payee() -> Payee | None:
    return db.session.scalar(select(PayeeRow.payee).order_by(PayeeRow.id.desc()).limit(1))
