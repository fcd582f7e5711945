"""A season's facts and rulings, as frozen records."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import date, datetime, time
from functools import cached_property
from itertools import combinations

from interclub.rules.common.bars import Bar
from interclub.rules.league.arrangement import Arrangement
from interclub.rules.league.competition import Competition
from interclub.rules.league.decision import Decision
from interclub.rules.league.dispute import Dispute
from interclub.rules.league.ledger import LedgerEntry
from interclub.rules.league.match import Match, PlayerId, TeamName
from interclub.rules.league.other_phases import OtherPhases
from interclub.rules.league.plan import Plan
from interclub.rules.league.plea import Plea
from interclub.rules.league.rounds import common_dates, common_round
from interclub.rules.league.rulebook import Division, Part, PinnedRulebook, Rulebook
from interclub.rules.league.rulebook_sections import Weekday
from interclub.rules.league.ruling import Ruling
from interclub.rules.league.site import Site, Wish
from interclub.rules.league.tables import Published

ClubId = int
#: Division and letter, such as "2A".
SeriesCode = str


@dataclass(frozen=True, slots=True)
class Club:
    """A club as this season knows it."""

    id: ClubId
    name: str
    postcode: str = ""
    list_filed_at: datetime | None = None
    #: Whether the RTN had to correct errors in its strength list.
    list_corrected: bool = False
    #: Its regional federation, if the league has those.
    region: str = ""


@dataclass(frozen=True, slots=True)
class EarlierRatings:
    """A player's ratings up to and including a day."""

    until: date
    national_rating: int | None = None
    fide_rating: int | None = None
    foreign_rating: int | None = None


@dataclass(frozen=True, slots=True)
class Player:
    """A person as this season knows them."""

    id: PlayerId
    last_name: str
    first_name: str
    #: None for a guest.
    club_id: ClubId | None
    national_rating: int | None = None
    fide_rating: int | None = None
    foreign_rating: int | None = None
    fide_id: int | None = None
    birth_year: int | None = None
    birth_date: date | None = None
    sex: str = ""
    nationality: str = ""
    first_affiliated: date | None = None
    #: Lapses and suspensions, `in_order`; without those by this season's own rulings.
    bars: tuple[Bar, ...] = ()
    #: As on FIDE's list.
    fide_name: str = ""
    fide_title: str = ""
    #: What quotas count, such as "transferred"; in small letters and in order.
    tags: tuple[str, ...] = ()
    #: Oldest first. Loaded only if the rulebook reads them.
    earlier_ratings: tuple[EarlierRatings, ...] = ()

    def ratings_on(self, day: date) -> "Player | EarlierRatings":
        return next((one for one in self.earlier_ratings if day <= one.until), self)

    @property
    def name(self) -> str:
        return f"{self.first_name} {self.last_name}".strip()


@dataclass(frozen=True, slots=True)
class ListEntry:
    """A line of a strength list. It freezes the ratings and the lending club as they were when it was filed."""

    player_id: PlayerId
    adjusted_rating: int
    titular_of: TeamName | None = None
    national_rating: int | None = None
    fide_rating: int | None = None
    foreign_rating: int | None = None
    lent_by: ClubId | None = None
    loan_agreed: bool = True
    visually_impaired: bool = False
    wheelchair: bool = False
    #: For an addition during the season (art. 31.g): the day it was filed, and the day the RTN published it.
    added_on: date | None = None
    published_on: date | None = None


def in_order(entries: Iterable[ListEntry]) -> tuple[ListEntry, ...]:
    return tuple(sorted(entries, key=lambda entry: (-entry.adjusted_rating, entry.player_id)))


@dataclass(frozen=True, slots=True)
class Loan:
    """Art. 6.c. Until the lender has agreed, it is a request."""

    player_id: PlayerId
    lender_id: ClubId
    borrower_id: ClubId
    agreed: bool


@dataclass(frozen=True, slots=True)
class Listing:
    """Of a series whose matches are a list of fixtures. It follows from them; see `listing.series_of`."""

    first_day: date
    has_rounds: bool
    #: The pairing numbers of the teams that meet more or less often than the series has legs, and how often.
    irregular: tuple[tuple[int, int, int], ...] = ()


@dataclass(frozen=True, slots=True)
class Series:
    division: int
    letter: str
    size: int
    #: The date of each round, from round 1.
    dates: tuple[date, ...]
    legs: int = 1
    #: None if it plays a Berger table.
    listing: Listing | None = None

    @property
    def has_rounds(self) -> bool:
        return self.listing is None or self.listing.has_rounds

    @property
    def first_day(self) -> date:
        return self.listing.first_day if self.listing else self.dates[0]

    @property
    def last_day(self) -> date:
        return max(self.dates)

    def meetings(self, teams: Iterable["Team"]) -> dict[frozenset[TeamName], int]:
        """How often each pair of these teams is to meet."""
        irregular = {frozenset(pair): times for *pair, times in self.listing.irregular} if self.listing else {}
        return {
            frozenset((a.name, b.name)): irregular.get(frozenset((a.pairing_number, b.pairing_number)), self.legs)
            for a, b in combinations(teams, 2)
        }

    @property
    def code(self) -> SeriesCode:
        return f"{self.division}{self.letter}"


@dataclass(frozen=True)
class Team:
    name: TeamName
    club_id: ClubId
    division: int
    letter: str
    pairing_number: int
    #: What stays the same from season to season, whatever the team's name (art. 32.i).
    line: str = ""
    #: Its name when the fixtures were published, if it has another now. Rulings and rated games know it by that.
    published_as: str = ""
    #: When it plays at home, in a league on home nights.
    home_night: Weekday | None = None
    home_time: time | None = None

    @cached_property
    def series(self) -> SeriesCode:
        return f"{self.division}{self.letter}"

    @cached_property
    def seniority(self) -> tuple[int, int, str]:
        """Sorts a club's teams, highest first: by division, then by the number that ends the name."""
        number = re.search(r"\d{1,9}$", self.name)
        return (self.division, int(number.group()) if number else 0, self.name)


@dataclass(frozen=True, slots=True)
class Arising:
    """A finding came, or got worse, at this time. One that has no such record dates from its match."""

    code: str
    round: int
    team: TeamName
    board: int | None
    at: datetime


@dataclass(frozen=True, slots=True)
class Settled:
    """When the season moved here, another system had charged its fees, and had dealt with its first rounds."""

    #: The last such round, of the common calendar; 0 for the fees alone.
    round: int
    at: datetime
    #: The teams that joined afterwards and so pay their fee here, by the names that they joined under.
    late_teams: tuple[TeamName, ...] = ()


class PartialSeasonError(RuntimeError):
    """A bug: a season was asked for a part that was not loaded."""


@dataclass(frozen=True)
class Season:
    name: str
    pinned: PinnedRulebook
    clubs: Mapping[ClubId, Club]
    players: Mapping[PlayerId, Player]
    series: Mapping[SeriesCode, Series]
    teams: Mapping[TeamName, Team]
    #: Per club that filed one, highest adjusted rating first. Ask `list_of` for one club's.
    lists: Mapping[ClubId, tuple[ListEntry, ...]]
    #: Every fixture, played or not, but no byes; in the order of `Match.key`.
    matches: tuple[Match, ...]
    #: In the order of their numbers.
    rulings: tuple[Ruling, ...] = ()
    berger_start: int = 1
    #: The last day to file a strength list, if one was set.
    lists_due: date | None = None
    #: Oldest first.
    pleas: tuple[Plea, ...] = ()
    arisings: tuple[Arising, ...] = ()
    plan: Plan | None = None
    settled: Settled | None = None
    #: None for a season in its own right.
    competition: Competition | None = None
    other_phases: OtherPhases | None = None
    #: None for a whole season. For a part of one, the clubs whose lists and matches were loaded.
    loaded_clubs: frozenset[ClubId] | None = None
    #: The judge reads none of the rest, so they are loaded for exports and reports only.
    published: tuple[Published, ...] = ()
    sites: tuple[Site, ...] = ()
    wishes: tuple[Wish, ...] = ()
    arrangements: tuple[Arrangement, ...] = ()
    disputes: tuple[Dispute, ...] = ()
    decisions: tuple[Decision, ...] = ()
    ledger: tuple[LedgerEntry, ...] = ()
    #: The clubs whose filed list awaits publication.
    withheld_lists: frozenset[ClubId] = frozenset()
    #: Those that the lists do not show, by player.
    loans: tuple[Loan, ...] = ()
    #: The players whom the public sees by initials.
    initials_only: frozenset[PlayerId] = frozenset()
    #: None leaves it to the import. Storing a season settles it, and it is the same season all the same.
    archived: bool | None = field(default=None, compare=False)
    rehearsal: bool = field(default=False, compare=False)

    @cached_property
    def rulebook(self) -> Rulebook:
        return self.pinned.rulebook

    @cached_property
    def first_day(self) -> date:
        return min(series.first_day for series in self.series.values())

    @cached_property
    def last_day(self) -> date:
        return max(series.last_day for series in self.series.values())

    @cached_property
    def common_dates(self) -> tuple[date, ...]:
        return common_dates(series.dates for series in self.series.values())

    def whole_round(self, team: TeamName, number: int) -> int:
        """The number by which a ruling on a whole round covers that round of the team."""
        if not self.rulebook.calendar.rounds_by_date:
            return number
        return common_round(self.common_dates, self.series[self.teams[team].series].dates, number)

    def is_settled(self, team: TeamName, number: int, at: datetime) -> bool:
        """Whether what happened at that time, in that round of the team, was dealt with before the season moved."""
        if self.settled is None or at > self.settled.at:
            return False
        return common_round(self.common_dates, self.series[self.teams[team].series].dates, number) <= self.settled.round

    def require_whole(self) -> None:
        if self.loaded_clubs is not None:
            raise PartialSeasonError(f"Only a part of season {self.name} is loaded")

    def require_clubs(self, clubs: Iterable[ClubId]) -> None:
        if self.loaded_clubs is not None and (missing := set(clubs) - self.loaded_clubs):
            raise PartialSeasonError(f"Season {self.name} is loaded without clubs {sorted(missing)}")

    def list_of(self, club_id: ClubId) -> tuple[ListEntry, ...]:
        """The club's strength list; empty if it filed none. In a league without lists, its members by rating."""
        if club_id in self.lists:
            return self.lists[club_id]
        self.require_clubs([club_id])
        return () if self.rulebook.has(Part.LISTS) else self._members.get(club_id, ())

    @cached_property
    def _members(self) -> dict[ClubId | None, tuple[ListEntry, ...]]:
        by_club: dict[ClubId | None, list[ListEntry]] = {}
        for one in self.players.values():
            ratings = (one.national_rating, one.fide_rating, one.foreign_rating)
            by_club.setdefault(one.club_id, []).append(
                ListEntry(one.id, next(filter(None, ratings), 0), None, *ratings)
            )
        return {club_id: in_order(entries) for club_id, entries in by_club.items()}

    def division_of(self, team: TeamName) -> Division:
        return self.rulebook.divisions[self.teams[team].division]

    def teams_of(self, club_id: ClubId) -> list[Team]:
        """Highest first."""
        return sorted(self._by_club.get(club_id, ()), key=lambda team: team.seniority)

    @cached_property
    def _by_club(self) -> dict[ClubId, list[Team]]:
        teams: dict[ClubId, list[Team]] = {}
        for team in self.teams.values():
            teams.setdefault(team.club_id, []).append(team)
        return teams

    def teams_in(self, code: SeriesCode) -> list[Team]:
        """By pairing number."""
        return sorted(self._by_series.get(code, ()), key=lambda team: team.pairing_number)

    @cached_property
    def _by_series(self) -> dict[SeriesCode, list[Team]]:
        teams: dict[SeriesCode, list[Team]] = {}
        for team in self.teams.values():
            teams.setdefault(team.series, []).append(team)
        return teams

    def as_of(self, moment: datetime) -> "Season":
        """The season as it stood: without the facts and rulings that came later."""
        return replace(
            self,
            matches=tuple(match.as_of(moment) for match in self.matches),
            rulings=tuple(ruling for ruling in self.rulings if ruling.at <= moment),
            pleas=tuple(plea for plea in self.pleas if plea.at <= moment),
            arisings=tuple(one for one in self.arisings if one.at <= moment),
        )
