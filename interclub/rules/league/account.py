"""What a club owes, and what of that is overdue (art. 3.a).

A charge falls due with the first statement that asks for it. Whatever comes out in the club's favour goes to its oldest
debt. A cancelled payment counts as never made, but no statement comes to ask for more than it did.
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from heapq import merge
from itertools import accumulate

from interclub.rules.league.ledger import IN_CLUBS_FAVOUR, JUDGED, EntryKind, LedgerEntry, Payee, Statement

#: An entry, after whatever names its season.
Posted = tuple[Hashable, LedgerEntry]


@dataclass(frozen=True, slots=True)
class Debt:
    amount: int
    #: The due date of the oldest statement that is not paid in full.
    since: date


@dataclass(frozen=True, slots=True)
class ClubAccount:
    #: Oldest first, each with the statements that end with it.
    entries: tuple[LedgerEntry, ...]
    #: By statement number: the cents still unpaid of all that it and the statements before it asked for.
    unpaid: Mapping[int, int]

    @property
    def balance(self) -> int:
        return sum(entry.amount for entry in self.entries)

    @property
    def statements(self) -> list[Statement]:
        """Oldest first."""
        return [statement for entry in self.entries for statement in entry.statements]

    @property
    def latest(self) -> Statement | None:
        return next(reversed(self.statements), None)

    def left(self, statement: Statement) -> int:
        """What is left to pay of the amount on a statement."""
        return max(0, min(statement.amount, self.unpaid[statement.number]))

    def debt(self, today: date) -> Debt | None:
        overdue = [one for one in self.statements if one.due_on < today and self.left(one)]
        if not overdue:
            return None
        return Debt(max(self.unpaid[one.number] for one in overdue), min(one.due_on for one in overdue))

    def lines(self, statement: Statement) -> Sequence[LedgerEntry]:
        """The entries of a statement: those since the last entry that an earlier one ends with."""
        ends = [place for place, entry in enumerate(self.entries, 1) if entry.statements]
        end = next(place for place in ends if statement in self.entries[place - 1].statements)
        return self.entries[max((place for place in ends if place < end), default=0) : end]

    def has_news(self, payee: Payee | None) -> bool:
        """Whether a new statement would differ from the latest."""
        ending = self.entries[-1].statements if self.entries else None
        return ending is not None and not (ending and (ending[-1].amount, ending[-1].payee) == (self.balance, payee))


def account_of(seasons: Mapping[Hashable, Sequence[LedgerEntry]]) -> ClubAccount:
    """From one club's entries by season, each season's in the order of their numbers."""
    history = _in_order(seasons)
    books, standing = _Books({}), list[Posted]()
    for season, entry in history:
        standing.append((season, entry))
        if entry.kind is EntryKind.PAYMENT and entry.offsets:
            void = (entry.offsets, entry.number)
            standing = [(name, replace(one, amount=0) if one.number in void else one) for name, one in standing]
            books = _Books(books.asked)
            books.post(standing)
        else:
            books.post(standing[-1:])
    return ClubAccount(tuple(entry for _season, entry in history), books.unpaid())


def _in_order(seasons: Mapping[Hashable, Sequence[LedgerEntry]]) -> list[Posted]:
    """Seasons that were imported one by one are numbered one after the other, although their entries alternated."""
    posted = [[(season, entry) for entry in entries] for season, entries in seasons.items()]
    numbered = list(merge(*posted, key=lambda one: one[1].number))
    balances = zip(accumulate(entry.amount for _season, entry in numbered), numbered, strict=True)
    if all(one.amount == balance for balance, (_season, entry) in balances for one in entry.statements):
        return numbered
    return list(merge(*posted, key=lambda one: (one[1].at, one[1].number)))


@dataclass(slots=True)
class _Charge:
    key: Hashable
    cents: int
    #: The number of the first statement that asked for it.
    statement: int | None = None


def _take(charges: Iterable[_Charge], cents: int) -> list[_Charge]:
    """Takes up to `cents` off these charges, in their order, and returns the parts taken."""
    parts = []
    for charge in charges:
        if part := min(cents, charge.cents):
            charge.cents, cents = charge.cents - part, cents - part
            parts.append(replace(charge, cents=part))
    return parts


def _sum(charges: Iterable[_Charge]) -> int:
    return sum(charge.cents for charge in charges)


class _Books:
    """The standing charges, oldest first, against one sum of all that is in the club's favour."""

    def __init__(self, asked: dict[int, int]) -> None:
        #: By statement, oldest first: the cents that it was the first to ask for.
        self.asked = asked
        self._stated: Counter[int] = Counter()
        self._charges: dict[Hashable, list[_Charge]] = {}
        self._unstated: list[_Charge] = []
        self._credit = 0
        #: What came out in the club's favour since the last statement, by occasion. It can be undone as if it never
        #: happened: a part with a statement was taken off that, and one without went to the credit.
        self._lifted: list[tuple[Hashable, _Charge]] = []

    def post(self, history: Iterable[Posted]) -> None:
        for season, entry in history:
            key = (season, entry.key)
            # A fine that is lowered on appeal, or that changes its kind with the card, is taken back and posted anew.
            is_fine = entry.kind in JUDGED - IN_CLUBS_FAVOUR
            # So is the fee of a team that gets another name.
            team = None if entry.kind is EntryKind.ENTRY_FEE else entry.team
            occasion = (season, entry.round, team, entry.at) if is_fine else key
            if entry.amount > 0:
                self._charge(key, occasion, entry.amount)
            else:
                self._reduce(key, occasion, -entry.amount)
            for statement in entry.statements:
                self._state(statement)

    def unpaid(self) -> dict[int, int]:
        totals = zip(self._stated, accumulate(self._stated.values()), strict=True)
        return {number: max(0, total - self._credit) for number, total in totals}

    def _charge(self, key: Hashable, occasion: Hashable, cents: int) -> None:
        undone = _take((part for when, part in reversed(self._lifted) if part.key == key or when == occasion), cents)
        for part in undone:
            if part.statement is None:
                self._credit -= part.cents
            else:
                self._add(replace(part, key=key))
        self._add(_Charge(key, cents - _sum(undone)))

    def _add(self, charge: _Charge) -> None:
        self._charges.setdefault(charge.key, []).append(charge)
        if charge.statement is None:
            self._unstated.append(charge)
        else:
            self._stated[charge.statement] += charge.cents

    def _reduce(self, key: Hashable, occasion: Hashable, cents: int) -> None:
        parts = _take(reversed(self._charges.get(key, ())), cents)
        credit = _Charge(key, cents - _sum(parts))
        self._credit += credit.cents
        for part in parts:
            if part.statement is not None:
                self._stated[part.statement] -= part.cents
                self._lifted.append((occasion, part))
        self._lifted.append((occasion, credit))

    def _state(self, statement: Statement) -> None:
        """Credit beyond the earlier statements settles new charges for good, and the statement asks for the rest."""
        carried = self._stated.total() - self._credit
        self._credit -= _sum(_take(self._unstated, max(0, -carried)))
        asked = self.asked.setdefault(statement.number, max(0, statement.amount - max(0, carried)))
        parts = _take(reversed(self._unstated), asked)
        self._unstated = [charge for charge in self._unstated if charge.cents]
        self._stated[statement.number] = 0
        for part in reversed(parts):
            self._add(replace(part, statement=statement.number))
        self._lifted.clear()
