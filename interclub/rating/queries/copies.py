"""Telling that two sources hold the same competition. Players are compared by name, since a file may lack their ids."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import NamedTuple

from interclub.people.queries.search import plain
from interclub.rules.common.text import transliterate

#: Fewer games in common than this may be chance.
MIN_ALIKE = 3
#: A TRF cuts a long name, so only this many letters are compared.
LETTERS_COMPARED = 20


def short_name(name: str) -> str:
    return plain(transliterate(name))[:LETTERS_COMPARED]


def repeated(marks: Sequence[Hashable], held: Sequence[Hashable], fewest: int) -> set[int]:
    """Return the indexes of the marks that are held already, if most games of either are also the other's."""
    common = set(marks) & set(held)
    if len(common) < fewest or 2 * len(common) <= min(len(set(marks)), len(set(held))):
        return set()
    return {index for index, mark in enumerate(marks) if mark in common}


class GameKey(NamedTuple):
    """A game, with its players' short names."""

    white: str
    black: str
    round: int
    halves: tuple[int, int]


@dataclass(frozen=True)
class Marks:
    """A competition's games. An event's include its forfeits, which a file may have as played."""

    name: str
    first_day: date
    last_day: date
    games: Sequence[GameKey]

    @cached_property
    def pairs(self) -> frozenset[tuple[str, str]]:
        return frozenset(game[:2] for game in self.games)

    def repeats(self, other: "Marks") -> set[int]:
        """Return the indexes of the games that the other has the say on, though it may have changed them since."""
        if not (found := self._alike(other)):
            return found
        seats = {(name, game.round) for game in other.games for name in game[:2]}
        names = {name for name, _round in seats}
        return found | {
            index
            for index, game in enumerate(self.games)
            if names.issuperset(game[:2]) and any((name, game.round) in seats for name in game[:2])
        }

    def _alike(self, other: "Marks") -> set[int]:
        """On other days, rounds and results must agree too."""
        if self.pairs.isdisjoint(other.pairs):
            return set()
        fewest = 1 if short_name(self.name) == short_name(other.name) else MIN_ALIKE
        if self.first_day > other.last_day or other.first_day > self.last_day:
            found = repeated([game[:3] for game in self.games], [game[:3] for game in other.games], fewest)
            # Only most results, since one of the two may have been corrected.
            return found if 2 * len(set(self.games) & set(other.games)) > len(found) else set()
        return repeated([game[:2] for game in self.games], list(other.pairs), fewest)
