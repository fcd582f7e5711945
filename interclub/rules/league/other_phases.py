"""What a season and its second phases know of each other, so that each can be judged alone."""

from dataclasses import dataclass
from datetime import date

from interclub.rules.league.match import PlayerId, TeamName
from interclub.rules.league.tables import Zone


@dataclass(frozen=True, slots=True)
class OtherLineup:
    """It binds players and counts as their appearance, but is judged in its own phase."""

    day: date
    team: TeamName
    club_id: int
    #: Counted as in the season that holds this record. A second phase is division 1, so a higher one is 0 or less.
    division: int
    #: Without rounds, how many matches the team had played with this one.
    round: int
    players: tuple[PlayerId | None, ...]


@dataclass(frozen=True, slots=True)
class OtherPhases:
    #: By day.
    lineups: tuple[OtherLineup, ...] = ()
    #: For each team in a pool, what its place there would bring.
    zones: tuple[tuple[TeamName, Zone | None], ...] = ()
    #: Of a first phase: each division that has a second one, with the teams of the pools from first to last.
    orders: tuple[tuple[int, tuple[TeamName, ...]], ...] = ()
