"""What the RTN and the board decide when a season closes."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Decision:
    pass
