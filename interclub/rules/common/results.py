"""The result of one game. Points are counted in halves, so that they stay whole numbers."""

from enum import Enum, IntEnum


class Side(IntEnum):
    """An index into any (home, away) pair."""

    HOME = 0
    AWAY = 1

    @property
    def other(self) -> "Side":
        return SIDES[1 - self]

    @property
    def word(self) -> str:
        return self.name.lower()


SIDES = (Side.HOME, Side.AWAY)


class Result(Enum):
    """Seen from the home side. `Result("1-0F")` reads one; its `value` writes it."""

    halves: tuple[int, int]
    absent: tuple[bool, bool]
    is_forfeit: bool

    HOME_WINS = "1-0"
    DRAW = "1/2-1/2"
    AWAY_WINS = "0-1"
    AWAY_ABSENT = "1-0F"
    HOME_ABSENT = "0-1F"
    BOTH_ABSENT = "0-0F"
    HOME_HALF = "1/2-0"
    AWAY_HALF = "0-1/2"
    BOTH_LOSE = "0-0"

    def __init__(self, text: str) -> None:
        home, away = ({"0": 0, "1/2": 1, "1": 2}[score] for score in text.removesuffix("F").split("-"))
        self.halves = (home, away)
        self.absent = (text.endswith("F") and not home, text.endswith("F") and not away)
        self.is_forfeit = any(self.absent)


#: What a card may hold; the others come from rulings only.
CARD_RESULTS = (
    Result.HOME_WINS,
    Result.DRAW,
    Result.AWAY_WINS,
    Result.AWAY_ABSENT,
    Result.HOME_ABSENT,
    Result.BOTH_ABSENT,
)


def forfeited(home: bool, away: bool) -> Result | None:
    """The result of a game that one side or both lose by forfeit; None if neither does."""
    if home:
        return Result.BOTH_ABSENT if away else Result.HOME_ABSENT
    return Result.AWAY_ABSENT if away else None
