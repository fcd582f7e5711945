"""What makes a season a competition beside another: a further league, a knockout cup or a second phase.

A cup knows its teams by their pairing numbers, so that a new name changes nothing in it.
"""

from dataclasses import dataclass
from datetime import date, datetime
from enum import StrEnum

from interclub.rules.common.results import Result
from interclub.rules.league.match import TeamName
from interclub.rules.league.rulebook_values import Points


class CompetitionKind(StrEnum):
    LEAGUE = "league"
    CUP = "cup"
    SECOND_PHASE = "second-phase"


class CupDraw(StrEnum):
    #: A fixed bracket, in which the best seeds meet last.
    SEEDED = "seeded"
    #: A fixed bracket, by lot.
    LOTS = "lots"
    #: By lot, once the round before is decided.
    EACH_ROUND = "each-round"


@dataclass(frozen=True, slots=True)
class Slot:
    """One side of a tie: a team that enters, or the winner of that tie of the round before. Neither is a bye."""

    team: int = 0
    tie: int = 0


BYE = Slot()


class Ground(StrEnum):
    """Why a team goes through."""

    BYE = "bye"
    RESULT = "result"
    TIE_BREAK = "tie-break"
    #: The opponent has withdrawn or is excluded.
    WALKOVER = "walkover"
    #: The director enters these for a level tie. A replay has no winner: it orders another match.
    BLITZ = "blitz"
    LOT = "lot"
    REPLAY = "replay"
    #: The director decides, whatever was played. Without a winner, both teams are out.
    AWARDED = "awarded"


BY_HAND = (Ground.BLITZ, Ground.LOT, Ground.REPLAY, Ground.AWARDED)


@dataclass(frozen=True, slots=True)
class TieDecision:
    """It holds only while these two teams meet in that round."""

    round: int
    teams: tuple[int, int]
    ground: Ground
    winner: int
    at: datetime


@dataclass(frozen=True, slots=True)
class Knockout:
    #: The round in which each team enters, by pairing number. That is also the order of the seeds.
    entries: tuple[int, ...]
    first_day: date
    #: The last day of each round.
    play_by: tuple[date, ...]
    pairing: CupDraw
    #: All lots follow from it, so it is never shown.
    secret: str
    #: The ties of the rounds that are drawn, the hosts first.
    rounds: tuple[tuple[tuple[Slot, Slot], ...], ...] = ()
    decisions: tuple[TieDecision, ...] = ()
    #: As its season has it. A cup has no movements to record, so no decision of a closing tells this.
    closed_at: datetime | None = None

    def round_of(self, number: int) -> int:
        """Of a match with that number. A team's further matches of a round are numbered a whole cup later."""
        return (number - 1) % len(self.play_by) + 1

    def last_day_of(self, number: int) -> date:
        return self.play_by[self.round_of(number) - 1]


class Carry(StrEnum):
    ALL = "all"
    MUTUAL = "mutual"
    NONE = "none"


@dataclass(frozen=True, slots=True)
class CarriedMatch:
    """A result of the first phase, as `scoring.Outcome` has it."""

    teams: tuple[TeamName, TeamName]
    halves: tuple[int, int]
    match_points: tuple[Points, Points]
    results: tuple[Result | None, ...] = ()
    team_forfeit: tuple[bool, bool] = (False, False)
    scores: tuple[tuple[int, int], ...] = ()


@dataclass(frozen=True, slots=True)
class SecondPhase:
    #: Of the first phase.
    division: int
    #: For each pool, the first and the last place that it takes from every series of that division.
    pools: tuple[tuple[int, int], ...]
    carry: Carry
    skip_met: bool
    legs: int = 1
    #: The day from which each round is played. A round without one has undated matches.
    dates: tuple[date, ...] = ()
    #: The rest follows the first phase.
    carried: tuple[CarriedMatch, ...] = ()
    #: A team, and the match points and half-points that were taken off it.
    deductions: tuple[tuple[TeamName, Points, int], ...] = ()
    #: The teams whose place now gives another pool or none, which is not followed because play has begun.
    misplaced: tuple[TeamName, ...] = ()


@dataclass(frozen=True, slots=True)
class Competition:
    title: str
    #: The name of the season whose clubs and members it shares. Only a season folder goes by it.
    parent: str = ""
    #: Whether its games count for the rating.
    rated: bool = True
    knockout: Knockout | None = None
    phase: SecondPhase | None = None

    @property
    def kind(self) -> CompetitionKind:
        if self.knockout:
            return CompetitionKind.CUP
        return CompetitionKind.SECOND_PHASE if self.phase else CompetitionKind.LEAGUE
