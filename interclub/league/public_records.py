"""What the public may know. Every pair is (home, away), and points are in halves."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime

from interclub.people.queries.initials import PublicPlayer
from interclub.rules.common.results import Result, Side
from interclub.rules.league.competition import Knockout
from interclub.rules.league.match import MatchKind
from interclub.rules.league.scoring import Outcome
from interclub.rules.league.site import Site
from interclub.rules.league.state import MatchState
from interclub.rules.league.tables import Standing


@dataclass(frozen=True, slots=True)
class PublicClub:
    id: int
    name: str
    season: str


@dataclass(frozen=True, slots=True)
class PublicTeam:
    id: int
    name: str
    club_id: int
    season: str
    division: int
    #: The code of its series, such as "2A".
    series: str


@dataclass(frozen=True, slots=True)
class Placed:
    team: PublicTeam
    standing: Standing | None


@dataclass(frozen=True, slots=True)
class ListedPlayer:
    place: int
    player: PublicPlayer
    titular_of: str | None
    national_rating: int | None
    fide_rating: int | None
    lent_by: int | None


@dataclass(frozen=True, slots=True)
class ClubProfile:
    club: PublicClub
    teams: Sequence[PublicTeam]
    #: Each with its postcode in its address, and with no contact unless the club chose to publish it.
    venues: tuple[Site, ...]
    #: None until it is published.
    strength_list: tuple[ListedPlayer, ...] | None


@dataclass(frozen=True, slots=True)
class PublicMatch:
    id: int
    round: int
    kind: MatchKind
    home: PublicTeam
    away: PublicTeam
    #: The date in the calendar, which stays when the match is moved.
    first_date: date
    starts_at: datetime
    outcome: Outcome | None
    state: MatchState
    #: Of its season, if that is a cup.
    knockout: Knockout | None = None

    @property
    def teams(self) -> tuple[PublicTeam, PublicTeam]:
        return (self.home, self.away)

    @property
    def has_round(self) -> bool:
        return self.state.has_round

    def side_of(self, team_id: int) -> Side:
        return Side.HOME if self.home.id == team_id else Side.AWAY


@dataclass(frozen=True, slots=True)
class PublicBoard:
    number: int
    players: tuple[PublicPlayer | None, PublicPlayer | None]
    home_has_white: bool
    #: As on the card.
    result: Result | None
    #: After the rulings.
    counted: Result | None

    @property
    def overruled(self) -> bool:
        return bool(self.result and self.counted and self.result is not self.counted)


@dataclass(frozen=True, slots=True)
class PublicGame:
    """A board with a result, seen from one of its players."""

    match: PublicMatch
    side: Side
    board: int
    white: bool
    player: PublicPlayer
    opponent: PublicPlayer | None
    #: The player's points as on the card, and after the rulings.
    halves: int
    counted: int
    forfeit: bool
    overruled: bool

    @property
    def team(self) -> PublicTeam:
        return self.match.teams[self.side]


@dataclass(frozen=True, slots=True)
class PublicScore:
    """Games as they were played. Forfeits are counted apart."""

    games: int
    halves: int
    forfeits_won: int
    forfeits_lost: int
    #: These two go by the games against listed opponents.
    opponents_average: int | None
    performance: int | None


@dataclass(frozen=True, slots=True)
class PublicPlayerSeason:
    season: str
    clubs: tuple[PublicClub, ...]
    rating: int | None
    score: PublicScore
    #: Those whose card names the player.
    match_ids: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class PublicCareer:
    player: PublicPlayer
    score: PublicScore
    #: Latest first.
    seasons: tuple[PublicPlayerSeason, ...]


@dataclass(frozen=True, slots=True)
class PublicScorer:
    rank: int
    player: PublicPlayer
    #: The one played for most.
    team: PublicTeam
    score: PublicScore


@dataclass(frozen=True, slots=True)
class PublicAppearances:
    """One player's season in one team."""

    player: PublicPlayer
    score: PublicScore
    games: tuple[PublicGame, ...]


@dataclass(frozen=True, slots=True)
class PublicUsualBoard:
    number: int
    #: Each with the number of times that they sat there, the most frequent first.
    players: tuple[tuple[PublicPlayer, int], ...]


@dataclass(frozen=True, slots=True)
class SearchResults:
    clubs: tuple[PublicClub, ...] = ()
    teams: tuple[PublicTeam, ...] = ()
    #: Each with the club that they were last listed by or played for.
    players: tuple[tuple[PublicPlayer, PublicClub], ...] = ()
    #: Whether more match than are given.
    more: bool = False
