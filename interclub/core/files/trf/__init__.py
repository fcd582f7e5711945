"""FIDE's tournament report file (TRF16, and the team record of TRF26)."""

from interclub.core.files.trf.reading import read_trf
from interclub.core.files.trf.records import UNPAIRED, Colour, Trf, TrfGame, TrfPairing, TrfPlayer, TrfResult, TrfTeam
from interclub.core.files.trf.writing import write_trf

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
