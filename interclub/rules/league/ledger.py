"""What clubs owe and pay."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class LedgerEntry:
    pass
