"""What a TRF holds."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from enum import StrEnum
from typing import NamedTuple

from interclub.rules.common.sex import sex_of


class Colour(StrEnum):
    WHITE = "w"
    BLACK = "b"
    NONE = "-"


class TrfResult(StrEnum):
    WIN = "1"
    DRAW = "="
    LOSS = "0"
    #: Played, but not to be rated.
    UNRATED_WIN = "W"
    UNRATED_DRAW = "D"
    UNRATED_LOSS = "L"
    FORFEIT_WIN = "+"
    FORFEIT_LOSS = "-"
    FULL_BYE = "F"
    HALF_BYE = "H"
    ZERO_BYE = "Z"
    #: The bye that the pairing gives.
    PAIRING_BYE = "U"
    UNKNOWN = "?"
    #: Not paired, or not finished.
    NONE = " "

    @property
    def halves(self) -> int:
        """In half-points, at 1, ½ and 0. An event may give the pairing's bye another value."""
        return 2 if self in "1W+FU" else 1 if self in "=DH" else 0

    @property
    def is_rated(self) -> bool:
        return self in "1=0"

    @property
    def is_played(self) -> bool:
        return self in "1=0WDL"

    @property
    def is_bye(self) -> bool:
        return self in "FHZU"


class TrfPairing(NamedTuple):
    """One player's round."""

    #: A start number; 0 for nobody.
    opponent: int = 0
    colour: Colour = Colour.NONE
    outcome: TrfResult = TrfResult.NONE


UNPAIRED = TrfPairing()


def sex_letter(recorded: str) -> str:
    return {"M": "m", "F": "w"}.get(sex_of(recorded), "")


@dataclass(frozen=True, slots=True)
class TrfPlayer:
    number: int
    #: "Last, First".
    name: str
    sex: str = ""
    title: str = ""
    rating: int | None = None
    federation: str = ""
    #: A national report has the member number here.
    fide_id: int | None = None
    #: As written, since it is often a year alone.
    born: str = ""
    points: Decimal = Decimal(0)
    rank: int | None = None
    #: From round 1; it may end before the last round.
    rounds: tuple[TrfPairing, ...] = ()
    #: Where it was read.
    line: int | None = field(default=None, compare=False)

    @property
    def birth_year(self) -> int | None:
        year = re.search(r"(?:19|20)[0-9]{2}", self.born)
        return int(year.group()) if year else None

    def pairing(self, round_: int) -> TrfPairing:
        return self.rounds[round_ - 1] if round_ <= len(self.rounds) else UNPAIRED


@dataclass(frozen=True, slots=True)
class TrfTeam:
    """A 310 record if it has a number, else a 013 record, which holds only the name and the players."""

    name: str
    #: Start numbers, in board order.
    players: tuple[int, ...]
    number: int | None = None
    nickname: str = ""
    strength: int | None = None
    match_points: Decimal = Decimal(0)
    game_points: Decimal = Decimal(0)
    rank: int | None = None
    line: int | None = field(default=None, compare=False)


class TrfGame(NamedTuple):
    round: int
    #: None if the file does not date that round.
    day: date | None
    white: TrfPlayer
    black: TrfPlayer
    #: White's, then Black's.
    outcomes: tuple[TrfResult, TrfResult]

    @property
    def is_rated(self) -> bool:
        return all(outcome.is_rated for outcome in self.outcomes)


@dataclass(frozen=True, slots=True)
class Trf:
    """The counts of players and teams (062, 072, 082) follow from the lines, so they are not kept."""

    name: str = ""
    city: str = ""
    federation: str = ""
    start: date | None = None
    end: date | None = None
    kind: str = ""
    arbiter: str = ""
    deputies: tuple[str, ...] = ()
    time_control: str = ""
    round_dates: tuple[date | None, ...] = ()
    players: tuple[TrfPlayer, ...] = ()
    teams: tuple[TrfTeam, ...] = ()
    #: Every other line, whole and in order.
    others: tuple[str, ...] = ()

    @property
    def rounds(self) -> int:
        """The last round in which anybody has an entry."""
        return max((len(player.rounds) for player in self.players), default=0)

    def games(self) -> Iterator[TrfGame]:
        """Each pairing of two players once, by round. Without colours, the lower start number stands for White."""
        players = {player.number: player for player in self.players}
        for round_ in range(1, self.rounds + 1):
            day = self.round_dates[round_ - 1] if round_ <= len(self.round_dates) else None
            for player in self.players:
                opponent, colour, outcome = player.pairing(round_)
                if opponent and (colour is Colour.WHITE or (colour is Colour.NONE and player.number < opponent)):
                    other = players[opponent]
                    yield TrfGame(round_, day, player, other, (outcome, other.pairing(round_).outcome))
