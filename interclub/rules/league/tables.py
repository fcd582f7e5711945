"""A table's rows (art. 37), and the tables that were published (art. 36.a)."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from interclub.rules.league.match import TeamName
from interclub.rules.league.rulebook_sections import TieBreak
from interclub.rules.league.rulebook_values import Points


class Zone(StrEnum):
    CHAMPION = "champion"
    PROMOTION = "promotion"
    RELEGATION = "relegation"
    #: These places are compared with the same ones of the other series.
    MAY_GO_UP = "may-go-up"
    MAY_GO_DOWN = "may-go-down"


@dataclass(frozen=True, slots=True)
class Standing:
    team: TeamName
    rank: int = 0
    played: int = 0
    won: int = 0
    drawn: int = 0
    match_points: Points = 0
    halves: int = 0
    #: Match points from play-offs against the teams that it is level with.
    play_off: Points = 0
    sonneborn_match: Points = 0
    #: In quarter-points: half-points times half-points.
    sonneborn_board: int = 0
    #: The round as from which the team is out.
    excluded_in: int | None = None
    #: Whether it left of its own accord.
    withdrew: bool = False
    zone: Zone | None = None
    #: What puts it ahead of the next team, if they are level on match points.
    ahead_by: TieBreak | None = None
    #: Whether a play-off is due and not yet decided, so that the place is provisional.
    play_off_due: bool = False
    #: Its own and the next team's figure for `ahead_by`, unless the rows hold them or there is no single figure.
    margin: tuple[Points, Points] | None = None
    #: The match points and the half-points that are already taken off.
    deducted: Points = 0
    deducted_halves: int = 0
    #: Whether `zone` is that of its place in a second phase. `seat_zone` is then that of this place.
    pooled: bool = False
    seat_zone: Zone | None = None

    @property
    def lost(self) -> int:
        return self.played - self.won - self.drawn

    def value(self, tie_break: TieBreak) -> Points | None:
        """None for a tie-break that has no column."""
        return {
            TieBreak.BOARD_POINTS: self.halves,
            TieBreak.PLAY_OFF: self.play_off,
            TieBreak.SONNEBORN_BERGER_MATCH: self.sonneborn_match,
            TieBreak.SONNEBORN_BERGER_BOARD: self.sonneborn_board,
        }.get(tie_break)


class Edition(StrEnum):
    #: On the evening of play, for a division that sends team scores.
    PRESS = "press"
    #: Once the last result deadline has passed.
    FULL = "full"


@dataclass(frozen=True, slots=True)
class SentScore:
    """A team score that counts although the boards were not in."""

    teams: tuple[TeamName, TeamName]
    halves: tuple[int, int]


@dataclass(frozen=True, slots=True)
class Publication:
    standings: tuple[Standing, ...]
    sent: tuple[SentScore, ...] = ()
    #: The teams with a match that an open finding might still change.
    under_review: tuple[TeamName, ...] = ()
    #: The matches up to this round that had no result to count.
    missing: tuple[tuple[TeamName, TeamName], ...] = ()


@dataclass(frozen=True, slots=True)
class Published:
    series: str
    round: int
    edition: Edition
    as_of: datetime
    at: datetime
    content: Publication
