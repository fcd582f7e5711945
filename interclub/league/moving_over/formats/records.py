"""What is kept of a pull beside the season itself. It names no person."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum

from interclub.rules.league.match import PlayerId, TeamName
from interclub.rules.league.ruling import Ruling
from interclub.rules.league.season import SeriesCode


@dataclass(frozen=True, slots=True)
class SourceRow:
    team: TeamName
    match_points: int
    halves: int


@dataclass(frozen=True, slots=True)
class SourceScore:
    round: int
    home: TeamName
    halves: tuple[int, int]
    match_points: tuple[int, int]


@dataclass(frozen=True, slots=True)
class SourceState:
    """What the source said at the last pull."""

    tables: Mapping[SeriesCode, tuple[SourceRow, ...]] = field(default_factory=dict)
    #: Of the matches that it counts.
    scores: tuple[SourceScore, ...] = ()
    forfeited: tuple[TeamName, ...] = ()
    #: The rounds for which it has no date.
    estimated: tuple[tuple[SeriesCode, int], ...] = ()
    unnamed: tuple[PlayerId, ...] = ()
    #: Those that a list names, and that its club does not have.
    unknown_teams: tuple[str, ...] = ()
    is_past: bool = False
    #: Of each card, list and so on. While one stays the same, what the RTN has made of it here stands.
    fingerprints: Mapping[str, str] = field(default_factory=dict)


class PulledKind(StrEnum):
    TEAM_ADDED = "team-added"
    TEAM_REMOVED = "team-removed"
    TEAM_CHANGED = "team-changed"
    FIXTURES = "fixtures"
    DATE = "date"
    CLUB = "club"
    VENUES = "venues"
    PLAYERS = "players"
    LISTED = "listed"
    UNLISTED = "unlisted"
    LIST_CHANGED = "list-changed"
    LINEUP = "lineup"
    CARD_ADDED = "card-added"
    CARD_CHANGED = "card-changed"
    CARD_REMOVED = "card-removed"
    SIGNED = "signed"
    RULED = "ruled"
    REVERSED = "reversed"
    #: A ruling went with its team or its match.
    RULING_DROPPED = "ruling-dropped"


@dataclass(frozen=True, slots=True)
class Change:
    kind: PulledKind
    #: A team, a match, a club or a series.
    about: str = ""
    round: int | None = None
    #: Boards, member numbers, or a value before and after.
    details: tuple[str, ...] = ()
    ruling: Ruling | None = None


@dataclass(frozen=True, slots=True)
class PullLog:
    at: datetime
    changes: tuple[Change, ...]
