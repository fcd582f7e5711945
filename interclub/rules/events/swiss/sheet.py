"""What an engine is told: each player's rounds so far, by pairing number, and no names."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

Edition = Literal["2026", "2017"]
#: White and Black by pairing number, in the order of the tables. Black is 0 for the bye.
Pairs = list[tuple[int, int]]

WHITE, BLACK, NO_COLOUR = "w", "b", "-"
WIN, DRAW, LOSS, FORFEIT_WIN, FORFEIT_LOSS = "1", "=", "0", "+", "-"
PAIRING_BYE, FULL_BYE, HALF_BYE, ZERO_BYE, PENDING = "U", "F", "H", "Z", " "
_HALVES = {WIN: 2, FORFEIT_WIN: 2, PAIRING_BYE: 2, FULL_BYE: 2, DRAW: 1, HALF_BYE: 1}


class SwissEntry(NamedTuple):
    """One player's round, in the signs of FIDE's report file."""

    opponent: int = 0
    colour: str = NO_COLOUR
    sign: str = ZERO_BYE

    @property
    def halves(self) -> int:
        return _HALVES.get(self.sign, 0)

    @property
    def is_played(self) -> bool:
        return self.sign in (WIN, DRAW, LOSS)


@dataclass(frozen=True, slots=True)
class SwissCard:
    rating: int
    entries: tuple[SwissEntry, ...]
    #: Half-points that count for the pairing alone, from round 1; none after the last that is given.
    virtual: tuple[int, ...] = ()
    #: Whether they are to be paired in the next round.
    present: bool = True

    @property
    def halves(self) -> int:
        return sum(entry.halves for entry in self.entries)

    @property
    def colours(self) -> str:
        return "".join(entry.colour for entry in self.entries if entry.is_played)

    def virtual_in(self, number: int) -> int:
        return self.virtual[number - 1] if number <= len(self.virtual) else 0

    def pairing_score(self, number: int) -> int:
        return sum(entry.halves for entry in self.entries[: number - 1]) + self.virtual_in(number)


@dataclass(frozen=True, slots=True)
class SwissSheet:
    #: By pairing number, from 1 with no gap. All have as many entries.
    cards: Mapping[int, SwissCard]
    #: As planned: the last round has rules of its own.
    rounds: int
    #: The colour of the first player in round 1.
    first_colour: str = WHITE
    #: Those who may not meet in the next round.
    apart: tuple[tuple[int, int], ...] = ()

    @property
    def next_round(self) -> int:
        return max((len(card.entries) for card in self.cards.values()), default=0) + 1


def baku_points(rounds: int) -> tuple[int, ...]:
    """FIDE handbook C.04.7: half of the rounds are accelerated, first by a point and then by half a point."""
    accelerated = (rounds + 1) // 2
    return (2,) * ((accelerated + 1) // 2) + (1,) * (accelerated // 2)


def baku_limit(starters: Sequence[int]) -> int:
    """The last pairing number of the upper group: half of those in round 1, rounded up to an even number."""
    return max(sorted(starters)[: 2 * ((len(starters) + 3) // 4)], default=0)
