"""Folds text for comparing, and writes text and names the way that report files want them."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from typing import Protocol
from unicodedata import normalize

from anyascii import anyascii

_ACCENTS = re.compile("[\u0300-\u036f]")
#: Letters that Unicode does not split into a letter and an accent.
_UNSPLIT = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "\N{LATIN SMALL LETTER DOTLESS I}": "i"})


def fold(text: str) -> str:
    """Drops case and accents. Other scripts stay as they are."""
    return _ACCENTS.sub("", normalize("NFKD", text).casefold()).translate(_UNSPLIT)


def transliterate(text: str, last: str = "\x7f") -> str:
    """Spells each character beyond `last` in ASCII, and puts the text on one line."""
    spelled = "".join(char if char <= last else anyascii(char) for char in normalize("NFC", text))
    return " ".join("".join(char if char.isprintable() else " " for char in spelled).split())


class ReportedPlayer(Protocol):
    @property
    def last_name(self) -> str: ...
    @property
    def first_name(self) -> str: ...


def listed_name(player: ReportedPlayer) -> str:
    return ", ".join(filter(None, (player.last_name, player.first_name)))


def nearest(name: str, known: Iterable[str]) -> str | None:
    return next(iter(get_close_matches(name.lower(), list(map(str, known)), 1)), None)
