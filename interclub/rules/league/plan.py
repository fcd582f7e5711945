"""The dates that are set before a season has any team (art. 29.b)."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date


@dataclass(frozen=True, slots=True)
class Plan:
    """Every window includes its first and its last day. The lists' last day is the season's `lists_due`."""

    #: The date of each round, from round 1.
    dates: tuple[date, ...]
    #: For the divisions that have a calendar of their own.
    own_dates: Mapping[int, tuple[date, ...]] = field(default_factory=dict)
    reserve_dates: tuple[date, ...] = ()
    entries_from: date | None = None
    entries_until: date | None = None
    lists_from: date | None = None

    def dates_of(self, division: int) -> tuple[date, ...]:
        return self.own_dates.get(division, self.dates)
