"""The periods in which somebody may not play (art. 3 and 14)."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from enum import StrEnum


class BarKind(StrEnum):
    """Where several hold on one day, the first is given as the reason."""

    LAPSE = "not-affiliated"
    SUSPENSION = "suspended"


@dataclass(frozen=True, slots=True)
class Bar:
    """Both days are included. None leaves that side open."""

    kind: BarKind
    first_day: date | None = None
    last_day: date | None = None

    def covers(self, day: date) -> bool:
        return (self.first_day or date.min) <= day <= (self.last_day or date.max)


def in_order(bars: Iterable[Bar]) -> tuple[Bar, ...]:
    """Each once, the earliest first."""
    return tuple(sorted(set(bars), key=lambda bar: (bar.first_day or date.min, bar.last_day or date.max, bar.kind)))


def barred(bars: Iterable[Bar], day: date) -> BarKind | None:
    """Why somebody may not play on that day, if so."""
    kinds = {bar.kind for bar in bars if bar.covers(day)}
    return next(kind for kind in BarKind if kind in kinds) if kinds else None
