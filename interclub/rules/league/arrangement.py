"""Placeholder."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Arrangement:
    pass
