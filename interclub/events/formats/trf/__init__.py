"""FIDE's tournament report file (TRF16, and the team record of TRF26)."""

from interclub.events.formats.trf.reading import read_trf
from interclub.events.formats.trf.records import (
    UNPAIRED,
    Colour,
    Trf,
    TrfGame,
    TrfPairing,
    TrfPlayer,
    TrfResult,
    TrfTeam,
)
from interclub.events.formats.trf.writing import write_trf

__all__ = [
    "UNPAIRED",
    "Colour",
    "Trf",
    "TrfGame",
    "TrfPairing",
    "TrfPlayer",
    "TrfResult",
    "TrfTeam",
    "read_trf",
    "write_trf",
]
