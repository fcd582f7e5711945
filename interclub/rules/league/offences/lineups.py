"""What a lineup is, and what it is judged against. A named player counts even if absent."""

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import dataclass, field
from datetime import date
from fractions import Fraction
from typing import NamedTuple

from interclub.errors import translatable
from interclub.rules.common.results import Side
from interclub.rules.league.codes import Code
from interclub.rules.league.eligibility import Eligibility
from interclub.rules.league.lists import first_rating, titulars
from interclub.rules.league.match import Board, Match, PlayerId, TeamName
from interclub.rules.league.offences.base import Evidence, Offence, register
from interclub.rules.league.rulebook import Part
from interclub.rules.league.rulebook_eligibility import RatingRule
from interclub.rules.league.season import ClubId, ListEntry, Season, Team


class Seat(NamedTuple):
    board: int
    player: PlayerId
    #: The adjusted rating; None for a player who is not on the club's list on the day of play.
    rating: int | None


@dataclass(slots=True)
class Fielding:
    """One side of one card."""

    team: Team
    match: Match
    side: Side
    boards: Sequence[Board]
    day: date
    seats: list[Seat]
    #: What `LineupContext.total` has worked out, by the kind of rating.
    totals: dict[object, tuple[int, int]] = field(init=False, default_factory=dict)

    @property
    def average(self) -> Fraction | None:
        """Of the listed players' adjusted ratings."""
        ratings = [seat.rating for seat in self.seats if seat.rating is not None]
        return Fraction(sum(ratings), len(ratings)) if ratings else None

    def is_empty(self, number: int) -> bool:
        """A card need not name whoever wins by forfeit, so that board is not empty."""
        players, result = self.boards[number - 1]
        return players[self.side] is None and (result is None or result.absent[self.side])


class Appearance(NamedTuple):
    team: Team
    #: 1 for the bottom board.
    from_bottom: int


class LineupContext:
    """What a lineup is judged against: the season, and the lineups that were judged before it.

    No rule looks at a later date, which is what lets a card be judged from its own date on.
    """

    def __init__(self, season: Season, eligibility: Eligibility) -> None:
        self.season, self.eligibility = season, eligibility
        self.has_lists = season.rulebook.has(Part.LISTS)
        self.adjusts = self.has_lists and season.rulebook.lists.adjusts
        self.titulars = {club_id: titulars(season, club_id) for club_id in season.lists}
        self._entries: dict[ClubId, dict[PlayerId, tuple[int, ListEntry]]] = {}
        #: For the `one-team` rules: within each scope, the team for which a player first played, and the round.
        self.bound: dict[tuple[object, ...], dict[PlayerId, tuple[Team, int]]] = {}
        #: The first round in which a team had a finding that is not dismissed.
        self.first_offence: dict[tuple[str, TeamName], int] = {}
        #: Kept only if a rule counts them: each player's earlier matches, and each team's players as they first came.
        self.appearances: dict[PlayerId, tuple[Appearance, ...]] = {}
        self.used: dict[TeamName, tuple[PlayerId, ...]] = {}
        #: Each club's lineups of this date that came before this one; in a list of fixtures, each team's last.
        self.higher: dict[ClubId, list[Fielding]] = {}
        others = season.other_phases.lineups if season.other_phases and season.competition else ()
        #: A second phase counts its rounds on from those of its division's first.
        self._rounds_before = max((one.round for one in others if one.division == 1), default=0)

    def fork(self) -> "LineupContext":
        """One that can judge on without changing this one."""
        other = copy(self)
        other.bound = {scope: dict(players) for scope, players in self.bound.items()}
        other.first_offence = dict(self.first_offence)
        other.appearances, other.used = dict(self.appearances), dict(self.used)
        return other

    def remember(self, team: Team, seats: Sequence[Seat], boards: int) -> None:
        used = self.used.get(team.name, ())
        for seat in seats:
            appearance = Appearance(team, boards + 1 - seat.board)
            self.appearances[seat.player] = (*self.appearances.get(seat.player, ()), appearance)
        self.used[team.name] = (*used, *(seat.player for seat in seats if seat.player not in used))

    def round_of(self, fielding: Fielding) -> int:
        """In a series without rounds, a team's third match is its third round."""
        team, match = fielding.team, fielding.match
        if self.season.series[team.series].has_rounds:
            return self._rounds_before + match.round
        earlier = (one for one in self.season.matches if (one.first_date, one.round) < (match.first_date, match.round))
        return self._rounds_before + 1 + sum(team.name in one.teams for one in earlier)

    def entries(self, club_id: ClubId) -> dict[PlayerId, tuple[int, ListEntry]]:
        """The club's list, each entry with its place from 1."""
        if club_id not in self._entries:
            listed = enumerate(self.season.lists.get(club_id, ()), 1)
            self._entries[club_id] = {entry.player_id: (place, entry) for place, entry in listed}
        return self._entries[club_id]

    def rated(
        self, rule: RatingRule, fielding: Fielding, seats: Sequence[Seat] | None = None
    ) -> list[tuple[Seat, int]]:
        """The seats that have a rating under that rule, each with it."""
        seats = fielding.seats if seats is None else seats
        if rule.rating == "adjusted" and self.adjusts:
            return [(seat, seat.rating) for seat in seats if seat.rating is not None]
        return [(seat, rating) for seat in seats if (rating := self._official(rule, fielding, seat) or rule.unrated)]

    def total(self, rule: RatingRule, fielding: Fielding) -> tuple[int, int]:
        """The sum of a lineup's ratings under that rule, and their number."""
        kind = (rule.rating, rule.rating_from, rule.unrated)
        if kind not in fielding.totals:
            ratings = [rating for _seat, rating in self.rated(rule, fielding)]
            fielding.totals[kind] = (sum(ratings), len(ratings))
        return fielding.totals[kind]

    def _official(self, rule: RatingRule, fielding: Fielding, seat: Seat) -> int | None:
        if rule.rating != "latest" and self.has_lists:
            listed = seat.rating is not None
            return (
                first_rating(self.entries(fielding.team.club_id)[seat.player][1], rule.rating_from) if listed else None
            )
        player = self.season.players.get(seat.player)
        day = fielding.day if rule.rating == "latest" else self.season.first_day
        return first_rating(player.ratings_on(day), rule.rating_from) if player else None


#: The seat that is at fault, or the number of an empty board, or None for the whole team.
Breach = tuple[Seat | int | None, Evidence]


@register
class HiddenRating(Offence):
    """Art. 33.g. It rests on a ruling, so it needs no rule."""

    code = Code.HIDDEN_RATING
    title = translatable("Hidden rating")
    sentence = translatable("%(player)s was listed as unrated but had a rating")

    @staticmethod
    def breaches(fielding: Fielding, context: LineupContext) -> Iterator[Breach]:
        for ruling in context.eligibility.exposed(fielding.team.club_id, fielding.match.starts_at):
            for seat in fielding.seats:
                if seat.player == ruling.player_id:
                    yield seat, {"ruling": ruling.number}
