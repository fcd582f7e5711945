"""FIDE's titles for players, and a player's line on its list."""

from dataclasses import dataclass

#: Highest first.
TITLES = ("GM", "IM", "WGM", "FM", "WIM", "CM", "WFM", "WCM")
_OLD_SPELLINGS = dict(zip(("G", "M", "WG", "F", "WM", "C", "WF", "WC"), TITLES, strict=True))


@dataclass(frozen=True, slots=True)
class FideEntry:
    #: None for an unrated player.
    rating: int | None
    #: One of `TITLES`, or empty.
    title: str
    #: As FIDE writes it, such as BEL.
    federation: str
    active: bool
    #: Rated since the list before, wherever they were played.
    games: int


def title_of(text: str) -> str:
    """The highest of the titles in a text; empty if it has none. An arbiter's or an arena title is none."""
    words = {_OLD_SPELLINGS.get(word, word) for word in text.upper().replace(",", " ").split()}
    return next((title for title in TITLES if title in words), "")
