"""What importing a bank file would do, and what the treasurer should know of the lines that wait."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from itertools import count

from sqlalchemy import select

from interclub.core import progress
from interclub.core.confirmation import fingerprint
from interclub.core.database import db
from interclub.finance.formats.bank_file import BankFile, BankLine, taken_back
from interclub.finance.models import LEAGUE_BOOK, BankLineRow, EntryRow, statements_where
from interclub.finance.queries.bills import quoted
from interclub.finance.queries.payments import Payment, as_line, overlap_of, payments_of, recorded_as, undone_by
from interclub.rules.league.ledger import EntryKind, payment_reference


@dataclass(frozen=True)
class PaymentProposal:
    """What importing does with a new line."""

    line: BankLine
    #: Whose statement its reference names.
    club_id: int | None
    club: str = field(compare=False)
    #: Whether a payment of this amount was recorded around that day, for which no line stands.
    maybe_recorded: bool
    #: The stored line that it resembles.
    similar_id: int | None
    #: Whether the file has both this payment and its reversal.
    undone: bool
    #: The bill that its reference names, and who owes it.
    bill_id: int | None = None
    debtor: str = field(default="", compare=False)

    @property
    def matched(self) -> bool:
        held = self.maybe_recorded or self.similar_id or self.undone or self.line.reversal
        return (self.club_id is not None or self.bill_id is not None) and not held


@dataclass(frozen=True)
class Waiting:
    """A line that is no payment yet, with what the treasurer should know before deciding on it."""

    id: int
    line: BankLine
    #: Whose statement its reference names.
    club_id: int | None
    #: Those that it may be; for a reversal, those that it may take back.
    payments: Sequence[Payment]
    #: A line of another file that it may be.
    similar: BankLine | None
    #: The bill that its reference names.
    bill_id: int | None = None


@dataclass(frozen=True)
class BankPreview:
    new: Sequence[PaymentProposal]
    #: Lines that an earlier file had, but that may be second payments all the same. Each has an origin of its own.
    repeats: Sequence[BankLine]


@dataclass(frozen=True)
class ShownFile:
    """All that the preview's pages need, so that turning one matches nothing again."""

    facts: BankPreview
    seen: str
    #: How many of its lines were imported before, and how many movements are no payment.
    known: int
    others: int
    notes: tuple[str, ...]
    #: The origins of the repeats that were ticked.
    again: tuple[str, ...]

    @classmethod
    def of(cls, file: BankFile, facts: BankPreview, again: tuple[str, ...] = ()) -> "ShownFile":
        return cls(facts, fingerprint(facts), len(file.lines) - len(facts.new), file.others, file.notes, again)


def part_for(book: str, file: BankFile) -> BankFile:
    """An organiser's account serves much else, so only what quotes one of the book's bills is taken from its file."""
    if book == LEAGUE_BOOK:
        return file
    bills = quoted(book, (line.statement for line in file.lines))
    own = [replace(line, origin=f"{book}-{line.origin}") for line in file.lines if line.statement in bills]
    return replace(file, lines=own, others=file.others + len(file.lines) - len(own))


def preview(lines: Sequence[BankLine], book: str = LEAGUE_BOOK) -> BankPreview:
    new = proposals(lines, book=book)
    origins = {one.line.origin for one in new}
    known = [line for line in lines if line.origin not in origins]
    # Files that share lines of two days overlap, and a file holds the whole of each day between its first and its last.
    days = sorted({line.day for line in lines})
    if {line.day for line in known} not in ({*days[:1]}, {*days[-1:]}):
        return BankPreview(new, [])
    used = {*db.session.scalars(select(BankLineRow.origin)), *db.session.scalars(select(EntryRow.origin))}
    return BankPreview(new, [_repeated(line, used) for line in known if not line.reversal])


def _repeated(line: BankLine, used: Collection[str]) -> BankLine:
    origins = (f"{line.origin}-{number}" for number in count(2))
    return replace(line, origin=next(origin for origin in origins if origin not in used))


def proposals(
    lines: Sequence[BankLine], repeats: Sequence[BankLine] = (), book: str = LEAGUE_BOOK
) -> list[PaymentProposal]:
    """For the lines that no earlier file had, and for the `repeats`, which the treasurer says are second payments.

    The ledger remembers the lines that came with an imported season.
    """
    overlap, payments = overlap_of(lines, book), payments_of({line.amount for line in lines})
    posted = set(db.session.scalars(select(EntryRow.origin).where(EntryRow.kind == EntryKind.PAYMENT)))
    standing, origins = {payment.origin for payment in payments}, {line.origin for line in lines}
    known = {
        *overlap.same,
        *(line.origin for line in lines if line.origin in (posted if line.amount < 0 else standing)),
    }
    new = [line for line in lines if line.origin not in known] + list(repeats)
    payments = [payment for payment in payments if payment.origin not in origins and payment.line is None]
    clubs = {payment_reference(row.number): row.entry.club for row in statements_where()}
    bills = quoted(book, (line.statement for line in new))
    # What may be in a ledger already is for the treasurer to take back.
    unbooked = [one for one in new if one.origin not in overlap.similar]
    unbooked = [one for one in unbooked if one.statement in bills or not recorded_as(one, None, payments)]
    found, undone = [], taken_back(unbooked)
    for line in progress.through(new):
        # A payment that the treasurer has cancelled is not booked by its reference again.
        club = None if line.origin in posted else clubs.get(line.statement or 0)
        club_id, name = (club.id, club.name) if club else (None, "")
        bill = bills.get(line.statement or 0)
        recorded = [] if bill else recorded_as(line, club_id, payments)
        if club and recorded:
            payments.remove(min(recorded, key=lambda payment: abs(payment.day - line.day)))
        similar_id = overlap.similar.get(line.origin)
        proposal = PaymentProposal(line, club_id, name, bool(recorded), similar_id, line.origin in undone)
        found.append(replace(proposal, bill_id=bill.id, debtor=bill.debtor) if bill else proposal)
    return found


def waiting(rows: Sequence[BankLineRow]) -> list[Waiting]:
    """The rows are of one book."""
    bills = quoted(rows[0].book if rows else LEAGUE_BOOK, (as_line(row).statement for row in rows))
    payments, found = payments_of({row.amount for row in rows}), []
    pairs = BankLineRow.id.in_({row.similar_id for row in rows} - {None}) | BankLineRow.similar_id.in_(
        [row.id for row in rows]
    )
    others = db.session.scalars(select(BankLineRow).where(pairs).order_by(BankLineRow.id)).all()
    similar = {row.id: as_line(row) for row in others}
    later = {row.similar_id: similar[row.id] for row in others if not row.set_aside}
    for row in rows:
        line = as_line(row)
        # Whichever club the treasurer picks, its payments must have been shown.
        bill = bills.get(line.statement or 0)
        own = [] if bill else recorded_as(line, None, payments) or undone_by(line, row.club_id, payments)
        own.sort(key=lambda payment: payment.club_id != row.club_id)
        twin = similar.get(row.similar_id or 0) or later.get(row.id)
        found.append(Waiting(row.id, line, row.club_id, own, twin, bill.id if bill else None))
    return found
