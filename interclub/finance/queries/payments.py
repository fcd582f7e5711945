"""The bank's lines, and which lines and payments may be one and the same."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta

from sqlalchemy import BindParameter, Select, bindparam, func, select
from sqlalchemy.orm import joinedload

from interclub.core.database import db
from interclub.finance.formats import banking
from interclub.finance.formats.bank_file import BankFormat, BankLine, bare
from interclub.finance.models import (
    LEAGUE_BOOK,
    PAYOUT_ORIGIN,
    TO_ASSIGN,
    UNBOOKED,
    BankLineRow,
    EntryRow,
    entries_where,
)
from interclub.rules.league.ledger import EntryKind
from interclub.seasons.zones import day_of

#: How far the day that the treasurer typed may lie from the bank's.
SAME_PAYMENT = timedelta(days=10)
#: How much earlier the bank's day may be, if the treasurer left the form's day as it was.
ENTERED_LATE = timedelta(days=31)
#: One format gives the day of the transfer, and another the working day on which it was booked.
BOOKED_LATE = timedelta(days=4)
#: How long a transfer may take to come back, if the bank's line does not say that it is one.
RETURNED_LATE = timedelta(days=31)
#: A Belgian account's own digits, which end its IBAN too.
ACCOUNT_DIGITS = 12


@dataclass(frozen=True)
class Payment:
    """One that stands in a club's ledger."""

    number: int
    club_id: int
    club: str = field(compare=False)
    day: date
    amount: int
    #: Whether its day is the one on which it was entered.
    undated: bool
    origin: str
    #: The line of a bank's file that it stands for.
    line: BankLine | None

    @property
    def from_bank(self) -> bool:
        return self.line is not None or self.origin.startswith("bank-")


def as_line(row: BankLineRow) -> BankLine:
    texts = (row.payer, row.account, row.message, banking.number_in(row.message))
    return BankLine(row.origin, row.day, row.amount, *texts, BankFormat(row.format), row.reversal)


def payments_of(amounts: Collection[int]) -> list[Payment]:
    """The standing payments of these amounts, whatever their sign."""
    sizes = {abs(cents) for cents in amounts}
    # Written out, since a file may have more amounts than a statement takes parameters.
    signed: BindParameter[int] = bindparam(
        None, [*sizes, *(-one for one in sizes)], expanding=True, literal_execute=True
    )
    chosen = (EntryRow.kind == EntryKind.PAYMENT, EntryRow.amount.in_(signed))
    rows = entries_where(*chosen, also=[joinedload(EntryRow.club)])
    cancelled = {row.offsets for row in rows}
    booked = db.session.scalars(select(BankLineRow).join(EntryRow, BankLineRow.entry_id == EntryRow.id).where(*chosen))
    lines = {row.entry_id: as_line(row) for row in booked}
    return [_payment(row, lines.get(row.id)) for row in rows if not row.offsets and row.id not in cancelled]


def _payment(row: EntryRow, line: BankLine | None) -> Payment:
    booked = day_of(row.at)
    day = row.paid_on or booked
    return Payment(row.id, row.club_id, row.club.name, day, -row.amount, day >= booked, row.origin, line)


def _near(typed: date, undated: bool, booked: date) -> bool:
    return typed - (ENTERED_LATE if undated else SAME_PAYMENT) <= booked <= typed + SAME_PAYMENT


def recorded_as(line: BankLine, club_id: int | None, payments: Sequence[Payment]) -> list[Payment]:
    """The payments that a line may be, among those that no line stands for. Without a club, those of every club."""
    return [
        one
        for one in payments
        if one.line is None and one.amount == line.amount and club_id in (None, one.club_id)
        if _near(one.day, one.undated, line.day)
    ]


def undone_by(reversal: BankLine, club_id: int | None, payments: Sequence[Payment]) -> list[Payment]:
    """The payments that a reversal may take back, latest first."""
    return [
        one
        for one in reversed(payments)
        if one.amount == -reversal.amount and club_id in (None, one.club_id)
        if (
            one.line.day <= reversal.day and not _differ(one.line, reversal)
            if one.line
            else _near(one.day, True, reversal.day)
        )
    ]


def returned_by(line: BankLine, club_id: int) -> EntryRow | None:
    """The club's payout that this line brings back or, if it is cancelled already, its cancellation.

    A line that names a statement is a payment, and a payout comes back only once.
    """
    rows = entries_where(EntryRow.club_id == club_id, EntryRow.kind == EntryKind.REFUND)
    cancellations = {row.offsets: row for row in rows}
    tied = set(db.session.scalars(select(BankLineRow.entry_id).where(BankLineRow.club_id == club_id)))
    found = []
    for row in (row for row in rows if row.origin.startswith(PAYOUT_ORIGIN) and row.amount == line.amount):
        named, age = bare(row.origin) in bare(line.message), line.day - day_of(row.at)
        likely = line.reversal or (not line.statement and line.day - (row.paid_on or line.day) <= RETURNED_LATE)
        entry = cancellations.get(row.id, row)
        if entry.id not in tied and (named or (likely and age >= timedelta(0))):
            # Of two that fit, the one that was cancelled has come back, and the other has replaced it.
            found.append(((named, entry is not row, row.id), entry))
    return max(found, key=lambda one: one[0])[1] if found else None


def lines_like(club_id: int, cents: int, paid_on: date, today: date) -> list[BankLine]:
    """The bank's lines that a payment which is being typed may repeat: this club's, and those that wait for a club."""
    waiting = select(BankLineRow).where(TO_ASSIGN, BankLineRow.amount == cents).order_by(BankLineRow.id)
    lines = [as_line(row) for row in db.session.scalars(waiting) if row.club_id in (None, club_id)]
    for one in payments_of([cents]):
        if one.club_id == club_id and one.from_bank:
            lines.append(one.line or BankLine(one.origin, one.day, cents, one.club, "", "", None))
    return [line for line in lines if _near(paid_on, paid_on == today, line.day)]


@dataclass(frozen=True)
class Overlap:
    """What a file shares with the earlier ones, by the origins of its lines."""

    same: Collection[str]
    #: Those that resemble a stored line, with that line's id.
    similar: Mapping[str, int]


def overlap_of(lines: Sequence[BankLine], book: str = LEAGUE_BOOK) -> Overlap:
    """A stored line accounts for one line of the file at most, so that equal payments all count."""
    stored: dict[tuple[int, date, BankFormat], dict[int, BankLine]] = defaultdict(dict)
    origins, same = {line.origin for line in lines}, dict[str, int]()
    for row in db.session.scalars(select(BankLineRow).filter_by(book=book).order_by(BankLineRow.id)):
        if row.origin in origins:
            same[row.origin] = row.id
        else:
            stored[row.amount, row.day, BankFormat(row.format)][row.id] = as_line(row)
    kinds = {kind for _amount, _day, kind in stored}

    def pair(fits: Callable[[BankLine, BankLine], bool], late: int) -> dict[str, int]:
        """Each line takes the earliest stored one that fits. One of another format may be `late` days off."""
        pairs = {}
        for line in (line for line in lines if line.origin not in same):
            found = []
            for kind in kinds:
                for apart in (0,) if kind == line.format else range(-late, late + 1):
                    others = stored.get((line.amount, line.day + timedelta(apart), kind), {})
                    if line_id := next((line_id for line_id, other in others.items() if fits(line, other)), None):
                        found.append((line_id, others))
            if found:
                pairs[line.origin], others = min(found, key=lambda one: one[0])
                del others[pairs[line.origin]]
        return pairs

    same |= pair(_same, 0)
    return Overlap(same, pair(lambda line, other: not _differ(line, other), BOOKED_LATE.days))


def _same_payer(one: BankLine, other: BankLine) -> bool | None:
    """None if the lines do not tell. A format may cut a name short."""
    if one.account and other.account:
        return one.account[-ACCOUNT_DIGITS:] == other.account[-ACCOUNT_DIGITS:]
    short, long = sorted((bare(one.payer), bare(other.payer)), key=len)
    return True if short and long.startswith(short) else None


def _differ(one: BankLine, other: BankLine) -> bool:
    return _same_payer(one, other) is False or len({one.statement, other.statement} - {None}) > 1


def _same(one: BankLine, other: BankLine) -> bool:
    """Of one day and amount. One format has the payer's message alone, another has it among the bank's own words."""
    if _differ(one, other):
        return False
    if one.statement and other.statement:
        return bool(_same_payer(one, other)) or not all(line.account or line.payer for line in (one, other))
    short, long = sorted((bare(one.message), bare(other.message)), key=len)
    quoted = one.format != other.format and short in long
    return bool(_same_payer(one, other)) and (short == long or quoted)


def unbooked_lines(*, set_aside: bool) -> Select[BankLineRow]:
    """Those that are set aside, or else those to assign; latest first."""
    query = select(BankLineRow).where(BankLineRow.set_aside if set_aside else UNBOOKED).filter_by(book=LEAGUE_BOOK)
    return query.order_by(BankLineRow.day.desc(), BankLineRow.id)


def unbooked_in(book: str) -> Sequence[BankLineRow]:
    return db.session.scalars(select(BankLineRow).where(UNBOOKED).filter_by(book=book).order_by(BankLineRow.id)).all()


def count_to_assign() -> int:
    return db.session.execute(select(func.count(BankLineRow.id)).where(TO_ASSIGN)).scalar_one()
