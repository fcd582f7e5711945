"""Written reserves and appeals."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Dispute:
    pass
