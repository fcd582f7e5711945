"""A moment by which, or before which, something must be done."""

from dataclasses import dataclass
from datetime import datetime, timedelta


@dataclass(frozen=True, slots=True)
class Deadline:
    at: datetime
    inclusive: bool

    def met_by(self, moment: datetime) -> bool:
        return moment <= self.at if self.inclusive else moment < self.at

    @property
    def first_late(self) -> datetime:
        return self.at + timedelta(seconds=1) if self.inclusive else self.at
