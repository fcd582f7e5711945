"""What clubs owe and pay. Amounts are in cents; a positive one is owed by the club, a negative one to it."""

from collections.abc import Container, Hashable
from dataclasses import dataclass
from datetime import date, datetime
from enum import StrEnum
from hashlib import sha256
from itertools import count

from interclub.rules.league.match import TeamName


class EntryKind(StrEnum):
    #: Each `FineKind`, by the same value.
    BOARD_FORFEIT = "board-forfeit"
    IRREGULAR_BOARD = "irregular-board"
    TEAM_FORFEIT = "team-forfeit"
    LATE = "late"
    COMPENSATION = "compensation"
    WRONG_DATA = "wrong-data"
    SANCTION = "sanction"

    ENTRY_FEE = "entry-fee"
    LATE_LIST = "late-list"
    CORRECTED_LIST = "corrected-list"
    PRIZE = "prize"

    PAYMENT = "payment"
    #: Money that the federation paid out to the club.
    REFUND = "refund"
    DEPOSIT = "deposit"
    DUES = "dues"
    CHARGE = "charge"
    CREDIT = "credit"


#: What rests on a ruling alone.
IMPOSED = frozenset({EntryKind.WRONG_DATA, EntryKind.SANCTION})
#: What the treasurer enters. All else follows from the season, and changes with it.
BY_HAND = frozenset(
    {EntryKind.PAYMENT, EntryKind.REFUND, EntryKind.DEPOSIT, EntryKind.DUES, EntryKind.CHARGE, EntryKind.CREDIT}
)
#: What judging a season makes due. Prizes wait for its closing.
JUDGED = frozenset(EntryKind) - BY_HAND - {EntryKind.PRIZE}
IN_CLUBS_FAVOUR = frozenset({EntryKind.COMPENSATION, EntryKind.PRIZE, EntryKind.PAYMENT, EntryKind.CREDIT})

#: For what has no finding or ruling to cite one.
ARTICLES = {
    EntryKind.ENTRY_FEE: "30.b",
    EntryKind.LATE_LIST: "31.b",
    EntryKind.CORRECTED_LIST: "31.b",
    EntryKind.PRIZE: "29.f",
    EntryKind.DEPOSIT: "15",
    EntryKind.DUES: "3.i",
}
#: A statement's number is its year times `PER_REFERENCE`, plus its reference, which starts with its club.
PER_REFERENCE, PER_CLUB = 10**10, 10**7
#: Statements of 0.1.0 were counted: the year times `PER_YEAR`, plus a count. New references keep clear of those.
PER_YEAR, MAX_COUNTED = 10**6, 10**5


@dataclass(frozen=True, slots=True)
class Payee:
    name: str
    iban: str
    #: How many days a club has to pay a statement.
    term: int


@dataclass(frozen=True, slots=True)
class Statement:
    """A club's balance as it was after one of its entries."""

    number: int
    issued_at: datetime
    due_on: date
    amount: int
    payee: Payee


@dataclass(frozen=True, slots=True)
class LedgerEntry:
    club_id: int
    kind: EntryKind
    amount: int
    at: datetime
    round: int | None = None
    team: TeamName | None = None
    board: int | None = None
    #: The finding behind it; for compensation, the opponent's.
    code: str | None = None
    article: str = ""
    #: The ruling on which it rests.
    ruling: int | None = None
    #: The later ruling that took it back.
    undone_by: int | None = None
    reason: str = ""
    paid_on: date | None = None
    #: Names the form or the line of a bank's file that it came from, so that neither is entered twice.
    origin: str = ""
    #: Its place in the ledger; 0 until it is posted.
    number: int = 0
    #: The number of the treasurer's entry that it cancels.
    offsets: int | None = None
    #: Those that end with this entry.
    statements: tuple[Statement, ...] = ()
    #: The name of its own season, if it is kept with another. Its team, round and rulings are that season's.
    carried_from: str = ""

    @property
    def key(self) -> Hashable:
        """The same for all entries of a season that add up to one charge or payment."""
        if self.kind in BY_HAND:
            return self.offsets or self.number
        imposed_by = self.ruling if self.kind in IMPOSED else None
        return (self.club_id, self.round, self.team, self.board, self.kind, imposed_by)

    @property
    def takes_back(self) -> bool:
        return (self.amount < 0) != (self.kind in IN_CLUBS_FAVOUR)


def signed(kind: EntryKind, cents: int) -> int:
    return -cents if kind in IN_CLUBS_FAVOUR else cents


def payment_reference(number: int) -> int:
    """The ten digits that a payment of this statement quotes."""
    return number % PER_REFERENCE


def statement_number(year: int, club_id: int, content: str, references: Container[int]) -> int:
    """The year, the club's last three digits, and seven digits of a hash. `references` are those in use.

    A counter would start again from wherever a backup or an export left it. The digits of the club keep a lost
    statement's reference from ever going to another club, and the hash keeps it from the club's own next statement.
    """
    hashes = (int.from_bytes(sha256(f"{content} {attempt}".encode()).digest()) for attempt in count())
    drawn = (club_id % 1000 * PER_CLUB + digits % PER_CLUB for digits in hashes)
    free = (one for one in drawn if one % PER_YEAR >= MAX_COUNTED and one not in references)
    return year * PER_REFERENCE + next(free)
