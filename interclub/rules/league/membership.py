"""When a player may change clubs (art. 7)."""

from dataclasses import dataclass
from datetime import date, timedelta

from interclub.rules.league.rulebook import Rulebook


@dataclass(frozen=True, slots=True)
class TransferWindow:
    """Both days are included (art. 7.a)."""

    first: date
    last: date

    @property
    def takes_effect(self) -> date:
        """Art. 7.c."""
        return self.last + timedelta(days=1)

    def includes(self, day: date) -> bool:
        return self.first <= day <= self.last


def transfer_window(rulebook: Rulebook, first_round: date) -> TransferWindow:
    """The last one before a season's first round. It may open in the year before it closes."""
    first, last = rulebook.preparation.transfers_from, rulebook.preparation.transfers_until

    def closing_in(year: int) -> TransferWindow:
        days = (f"{year - (first > last):04}-{first}", f"{year:04}-{last}")
        return TransferWindow(*map(date.fromisoformat, days))

    windows = map(closing_in, range(first_round.year, first_round.year - 3, -1))
    return next(window for window in windows if window.takes_effect <= first_round)
