"""A moment by which, or before which, something must be done."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta

#: The start of a match that has no date yet. It sorts last and never comes; nor do the deadlines counted from it.
UNDATED = datetime(9000, 7, 1, 12, tzinfo=UTC)


def is_undated(value: date) -> bool:
    """Also of a day or a moment that is counted from `UNDATED`."""
    return value.year >= UNDATED.year - 1


@dataclass(frozen=True, slots=True)
class Deadline:
    at: datetime
    inclusive: bool

    def met_by(self, moment: datetime) -> bool:
        return moment <= self.at if self.inclusive else moment < self.at

    @property
    def first_late(self) -> datetime:
        return self.at + timedelta(seconds=1) if self.inclusive else self.at
