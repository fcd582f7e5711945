"""Reads the ids of clubs and members from cells and fields."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any

from interclub.core.files import cells
from interclub.core.files.tables import Column
from interclub.core.language import _
from interclub.rules.common.ids import MAX_CLUB_LENGTH, club_number, is_member, is_number, shown_club
from interclub.rules.common.text import fold

Reader = Callable[[str], Any]


def _has_letters(cell: str) -> bool:
    """Other than those of a spreadsheet's 1.2E+05."""
    return bool(re.search(r"[^\W\d_]", cell)) and not re.fullmatch(r"[0-9.,]+E[+-][0-9]+", cell, re.IGNORECASE)


def club_id(cell: str) -> int:
    """A number loses its leading zeros and a spreadsheet's decimals."""
    return _packed(cell) if _has_letters(cell) else cells.whole()(cell)


def _packed(cell: str) -> int:
    try:
        return club_number(cell)
    except ValueError:
        raise ValueError(_("must be an id of at most %(most)s letters and digits", most=MAX_CLUB_LENGTH)) from None


def member_id(cell: str) -> str:
    """A number loses its leading zeros and a spreadsheet's decimals."""
    if not (_has_letters(cell) or re.fullmatch(r"[0-9]{5,}[-/][0-9]+", cell)):
        return str(cells.whole(1)(cell))
    if not is_member(cells.text(cells.MAX_ID_LENGTH)(cell)):
        raise ValueError(_("must be a member's id: digits, with or without letters"))
    return cell.upper()


class IdReader:
    """Reads ids as one league has them.

    Unless they are `numbers_only`, they keep their letters and leading zeros. Capitals and leading zeros tell no two
    ids apart: the spelling that is known, or else read first, stands for every other. A club of `names` may also be
    given by its name.
    """

    def __init__(
        self,
        *,
        numbers_only: bool = False,
        clubs: Iterable[int] = (),
        players: Iterable[str] = (),
        names: Mapping[int, str] | None = None,
    ) -> None:
        self._numbers_only = numbers_only
        self._clubs = {_key(str(shown_club(club))): club for club in clubs}
        named = Counter(map(fold, (names or {}).values()))
        self._named = {fold(name): club for club, name in (names or {}).items() if named[fold(name)] == 1}
        self._players = {_key(player): player for player in players}

    def club(self, cell: str) -> int:
        if self._numbers_only:
            return cells.whole()(cell)
        if _has_letters(cell) and _key(cell) not in self._clubs and fold(cell) in self._named:
            return self._named[fold(cell)]
        number = _packed(cell) if is_number(cell) and _key(cell) else club_id(cell)
        return self._clubs.setdefault(_key(str(shown_club(number))), number)

    def member(self, cell: str) -> str:
        return str(cells.whole(1)(cell)) if self._numbers_only else self._known(cell, member_id)

    def player(self, cell: str) -> str:
        """A member or a guest."""
        return cells.player_id(cell) if self._numbers_only else self._known(cell, cells.player_id)

    def _known(self, cell: str, read: Callable[[str], str]) -> str:
        written = cells.text(cells.MAX_ID_LENGTH)(cell) if is_number(cell) and _key(cell) else read(cell)
        return self._players.setdefault(_key(written), written)

    def columns(self, columns: Iterable[Column], others: Mapping[Reader, Reader] | None = None) -> tuple[Column, ...]:
        """With its own readers in the place of those that know no league, and with `others` in the place of theirs."""
        own: dict[Reader, Reader] = {club_id: self.club, member_id: self.member, cells.player_id: self.player}
        own |= others or {}
        return tuple(replace(column, read=own.get(column.read, column.read)) for column in columns)


def _key(written: str) -> str:
    return written.upper().lstrip("0")
