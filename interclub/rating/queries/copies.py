"""Telling that two sources hold the same competition. Players are compared by name, since a file may lack their ids."""

from collections import defaultdict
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
    #: The day of each game, or None where the source does not tell; empty if it tells none.
    days: Sequence[date | None] = ()

    @cached_property
    def pairs(self) -> frozenset[tuple[str, str]]:
        return frozenset(game[:2] for game in self.games)

    def repeats(self, other: "Marks") -> set[int]:
        """Return the indexes of the games that the other has the say on, though it may have changed them since."""
        if not (found := self._alike(other)):
            return self.few_alike(other)
        seats = {(name, game.round) for game in other.games for name in game[:2]}
        names = {name for name, _round in seats}
        return found | {
            index
            for index, game in enumerate(self.games)
            if names.issuperset(game[:2]) and any((name, game.round) in seats for name in game[:2])
        }

    def few_alike(self, other: "Marks") -> set[int]:
        """Where either has too few games to be known as a whole, return the indexes of the games that are the other's.

        Those have the same players, colours and result, and may have been played on the same day.
        """
        if min(len(self.games), len(other.games)) >= MIN_ALIKE:
            return set()
        held, found = defaultdict(list), set()
        for index, game in enumerate(other.games):
            held[game._replace(round=0)].append(other._span(index))
        for index, game in enumerate(self.games):
            (first, last), spans = self._span(index), held[game._replace(round=0)]
            if same := next((span for span in spans if span[0] <= last and first <= span[1]), None):
                spans.remove(same)
                found.add(index)
        return found

    def _span(self, index: int) -> tuple[date, date]:
        day = self.days[index] if self.days else None
        return (day, day) if day else (self.first_day, self.last_day)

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
