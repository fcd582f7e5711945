"""How much time each player has for a game."""

from dataclasses import dataclass
from fractions import Fraction

#: The length of the game by which rating bodies compare time controls.
RATED_MOVES = 60


@dataclass(frozen=True, slots=True)
class Period:
    minutes: int
    #: None for the rest of the game.
    moves: int | None = None


@dataclass(frozen=True, slots=True)
class TimeControl:
    periods: tuple[Period, ...]
    #: Seconds that each move adds, from the first on.
    increment: int = 0

    def minutes_for(self, moves: int = RATED_MOVES) -> Fraction:
        """What a player gets in a game of that length, increments included. A later period adds nothing."""
        minutes, made = 0, 0
        for period in self.periods:
            minutes += period.minutes
            made += period.moves or moves
            if made >= moves:
                break
        return minutes + Fraction(self.increment * moves, 60)
