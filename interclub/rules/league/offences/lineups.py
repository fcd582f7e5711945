"""Who may play where (art. 33). Each rule is judged on its own, and a named player counts even if absent."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from fractions import Fraction
from itertools import permutations
from typing import NamedTuple

from interclub.errors import translatable
from interclub.rules.common.results import Side
from interclub.rules.league.codes import Code
from interclub.rules.league.eligibility import Eligibility
from interclub.rules.league.forfeits import team_fine
from interclub.rules.league.lists import over_cap, titulars
from interclub.rules.league.match import Board, Match, PlayerId, TeamName
from interclub.rules.league.offences.base import (
    Effect,
    Evidence,
    FineKind,
    Offence,
    Phrase,
    PluralPhrase,
    Wording,
    family,
    register,
)
from interclub.rules.league.season import ClubId, Season, SeriesCode, Team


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
    #: The sum of the listed players' ratings, and their number.
    total: tuple[int, int] = field(init=False)

    def __post_init__(self) -> None:
        ratings = [seat.rating for seat in self.seats if seat.rating is not None]
        self.total = (sum(ratings), len(ratings))

    @property
    def average(self) -> Fraction | None:
        return Fraction(*self.total) if self.total[1] else None


class LineupContext:
    """What a lineup is judged against: the season, and the lineups that were judged before it."""

    def __init__(self, season: Season, eligibility: Eligibility) -> None:
        self.season, self.eligibility = season, eligibility
        self.titulars = {club_id: titulars(season, club_id) for club_id in season.lists}
        groups = season.rulebook.lineups.averages_not_compared
        self._not_compared = {pair for group in groups for pair in permutations(group, 2)}
        #: The team for which a reserve first played in a series, and the round.
        self.bound: dict[tuple[ClubId, SeriesCode, PlayerId], tuple[TeamName, int]] = {}
        #: The first round in which a team had a finding that is not dismissed.
        self.first_offence: dict[tuple[Code, TeamName], int] = {}
        #: The codes of this lineup's findings so far that are not dismissed.
        self.found: set[Code] = set()
        #: On this date: each player's highest team, and each club's lineups that came before this one.
        self.booked: dict[PlayerId, TeamName] = {}
        self.higher: dict[ClubId, list[Fielding]] = {}

    def compared(self, team: Team, other: Team) -> bool:
        """Whether the team's average may not exceed the other's."""
        return other.division < team.division and (team.division, other.division) not in self._not_compared


#: The seat that is at fault, or None for the whole team.
Breach = tuple[Seat | None, Evidence]


class LineupOffence(Offence, ABC):
    """These are tested in the order in which they stand here."""

    effect = Effect.GAME_LOST
    dispensable = True

    @abstractmethod
    def breaches(self, fielding: Fielding, context: LineupContext) -> Iterator[Breach]: ...

    def fine(self, season: Season, team: TeamName, seat: Seat | None) -> int:
        return season.division_of(team).board_fine(seat.board, announced=True) if seat else 0


@register
class Unqualified(LineupOffence):
    """Art. 33.d."""

    code = Code.UNQUALIFIED
    title = translatable("Unqualified player")

    def breaches(self, fielding: Fielding, context: LineupContext) -> Iterator[Breach]:
        start, bar = fielding.match.starts_at, context.eligibility.bar
        for seat in fielding.seats:
            if reason := "not-listed" if seat.rating is None else bar(seat.player, fielding.day, start):
                yield seat, {"reason": reason}

    def wording(self, facts: Evidence) -> Wording:
        sentences = {
            "not-listed": translatable("%(player)s is not on the club's strength list"),
            "not-affiliated": translatable("%(player)s is not affiliated on the day of play"),
            "suspended": translatable("%(player)s is suspended on the day of play"),
        }
        return Phrase(sentences[facts["reason"]], facts)


@register
class HiddenRating(LineupOffence):
    """Art. 33.g."""

    code = Code.HIDDEN_RATING
    title = translatable("Hidden rating")
    sentence = translatable("%(player)s was listed as unrated but had a rating")
    dispensable = False

    def breaches(self, fielding: Fielding, context: LineupContext) -> Iterator[Breach]:
        for ruling in context.eligibility.exposed(fielding.team.club_id, fielding.match.starts_at):
            for seat in fielding.seats:
                if seat.player == ruling.player_id:
                    yield seat, {"ruling": ruling.number}


@register
class BoardOrder(LineupOffence):
    """Art. 33.c."""

    code = Code.BOARD_ORDER
    title = translatable("Board order")
    other_players = ("above",)

    def breaches(self, fielding: Fielding, context: LineupContext) -> Iterator[Breach]:
        tolerance = context.season.division_of(fielding.team.name).order_tolerance
        return self._out_of_place(fielding.seats, tolerance) if tolerance else self._too_low(fielding.seats)

    def _too_low(self, seats: Sequence[Seat]) -> Iterator[Breach]:
        """The player who sits too low is at fault."""
        weakest, lowest = None, 0
        for seat in seats:
            if seat.rating is None:
                continue
            if weakest is None or seat.rating < lowest:
                weakest, lowest = seat, seat.rating
            elif seat.rating > lowest:
                yield seat, {"rating": seat.rating, "above": weakest.player, "above_rating": lowest}

    def _out_of_place(self, seats: Sequence[Seat], tolerance: int) -> Iterator[Breach]:
        """Whoever sits further than the tolerance from his or her rank, up or down, is at fault.

        Empty boards and unlisted players are not counted, and equal ratings share their ranks.
        """
        rated = [(seat, seat.rating) for seat in seats if seat.rating is not None]
        for place, (seat, rating) in enumerate(rated, 1):
            best, worst = 1 + sum(other > rating for _, other in rated), sum(other >= rating for _, other in rated)
            rank = min(max(place, best), worst)
            if abs(place - rank) > tolerance:
                yield seat, {"rating": rating, "rank": rank, "tolerance": tolerance}

    def wording(self, facts: Evidence) -> Wording:
        if "above" in facts:
            return Phrase(translatable("%(player)s (%(rating)s) sits below %(above)s (%(above_rating)s)"), facts)
        return PluralPhrase(
            "%(player)s (%(rating)s) is number %(rank)s by rating, and sits more than %(num)s board from there",
            "%(player)s (%(rating)s) is number %(rank)s by rating, and sits more than %(num)s boards from there",
            facts["tolerance"],
            facts,
        )


@register
class TitularElsewhere(LineupOffence):
    """Art. 33.a."""

    code = Code.TITULAR
    title = translatable("Titular in another team")
    sentence = translatable("%(player)s is a titular of %(team)s and may only move up a division")

    def breaches(self, fielding: Fielding, context: LineupContext) -> Iterator[Breach]:
        team, team_of = fielding.team, context.titulars.get(fielding.team.club_id, {})
        for seat in fielding.seats:
            own = team_of.get(seat.player)
            if own and own != team.name and team.division >= context.season.teams[own].division:
                yield seat, {"team": own}


@register
class BoundReserve(LineupOffence):
    """Art. 33.b, for whoever is no titular in this series."""

    code = Code.RESERVE
    title = translatable("Reserve in two teams of a series")
    sentence = translatable("%(player)s is bound to %(team)s in this series since round %(round)s")

    def breaches(self, fielding: Fielding, context: LineupContext) -> Iterator[Breach]:
        team, team_of = fielding.team, context.titulars.get(fielding.team.club_id, {})
        for seat in fielding.seats:
            own = team_of.get(seat.player)
            if own != team.name and (not own or context.season.teams[own].series != team.series):
                key = (team.club_id, team.series, seat.player)
                first, since = context.bound.setdefault(key, (team.name, fielding.match.round))
                if first != team.name:
                    yield seat, {"team": first, "round": since}

    def wording(self, facts: Evidence) -> Wording:
        if facts.get("reason") != "played-since":
            return super().wording(facts)
        text = translatable("%(player)s has played for %(team)s in round %(round)s, which would become an offence")
        return Phrase(text, facts)


@register
class ReserveOverCap(LineupOffence):
    """Art. 33.b, for every listed player who is not this team's titular."""

    code = Code.RESERVE_CAP
    title = translatable("Reserve rated too high")
    sentence = translatable("%(player)s (%(rating)s) is a reserve here, and is rated above the cap of %(cap)s")

    def breaches(self, fielding: Fielding, context: LineupContext) -> Iterator[Breach]:
        team, division = fielding.team, context.season.division_of(fielding.team.name)
        if division.reserve_cap is None:
            return
        team_of = context.titulars.get(team.club_id, {})
        entries = {entry.player_id: entry for entry in context.season.list_of(team.club_id)}
        for seat in fielding.seats:
            is_reserve = seat.rating is not None and team_of.get(seat.player) != team.name
            if is_reserve and (rating := over_cap(division, entries[seat.player])):
                yield seat, {"rating": rating, "cap": division.reserve_cap}

    def fine(self, season: Season, team: TeamName, seat: Seat | None) -> int:
        return super().fine(season, team, seat) if season.rulebook.lineups.reserve_cap_fined else 0


@register
class DoubleBooking(LineupOffence):
    """Art. 33.e: the highest team, which is judged first, keeps the player."""

    code = Code.DOUBLE_BOOKING
    title = translatable("Player in two matches")
    sentence = translatable("%(player)s also plays for %(team)s on this date")

    def breaches(self, fielding: Fielding, context: LineupContext) -> Iterator[Breach]:
        for seat in fielding.seats:
            first = context.booked.setdefault(seat.player, fielding.team.name)
            if first != fielding.team.name:
                yield seat, {"team": first}


@register
class UnqualifiedAgain(LineupOffence):
    """Art. 33.d, in a second round."""

    code = Code.UNQUALIFIED_REPEAT
    title = translatable("Unqualified player again")
    sentence = translatable("The team also fielded an unqualified player in round %(first_round)s")
    effect = Effect.MATCH_FORFEITED
    excludes = True
    fine_kind = FineKind.TEAM_FORFEIT
    dispensable = False

    def breaches(self, fielding: Fielding, context: LineupContext) -> Iterator[Breach]:
        if Code.UNQUALIFIED in context.found:
            first = context.first_offence[Code.UNQUALIFIED, fielding.team.name]
            if first != fielding.match.round:
                yield None, {"first_round": first}

    def fine(self, season: Season, team: TeamName, seat: Seat | None) -> int:
        return team_fine(season, team, announced=False)


@register
class AverageTooHighAgain(LineupOffence):
    """Art. 33.f. It is tested before the first offence, which it would otherwise take for an earlier one."""

    code = Code.AVERAGE_RATING_REPEAT
    title = translatable("Average rating again")
    effect = Effect.ALL_GAMES_LOST
    excludes = True
    dispensable = False

    def breaches(self, fielding: Fielding, context: LineupContext) -> Iterator[Breach]:
        first = context.first_offence.get((Code.AVERAGE_RATING, fielding.team.name))
        if first and (evidence := _excess(fielding, context)):
            yield None, evidence | {"first_round": first}

    def wording(self, facts: Evidence) -> Wording:
        values = {"text": AverageTooHigh().wording(facts), "round": facts["first_round"]}
        return Phrase(translatable("%(text)s, as in round %(round)s"), values)


@register
class AverageTooHigh(LineupOffence):
    """Art. 33.f."""

    code = Code.AVERAGE_RATING
    title = translatable("Average rating")
    sentence = translatable("The average rating (%(average)s) exceeds that of %(team)s (%(team_average)s)")
    effect = Effect.ALL_GAMES_LOST

    def breaches(self, fielding: Fielding, context: LineupContext) -> Iterator[Breach]:
        if (self.code, fielding.team.name) not in context.first_offence and (evidence := _excess(fielding, context)):
            yield None, evidence

    def wording(self, facts: Evidence) -> Wording:
        return super().wording(facts | {key: Fraction(facts[key]) for key in ("average", "team_average")})


def _excess(fielding: Fielding, context: LineupContext) -> Evidence | None:
    """The weakest of the club's higher teams whose average this lineup exceeds, if any."""
    total, count = fielding.total
    # Multiplied out, since fractions are slow to make and to compare.
    weaker = [
        (Fraction(*other.total), other.team.name)
        for other in context.higher.get(fielding.team.club_id, ())
        if other.total[0] * count < total * other.total[1] and context.compared(fielding.team, other.team)
    ]
    if not weaker:
        return None
    mean, name = min(weaker)
    return {"average": str(fielding.average), "team": name, "team_average": str(mean)}


LINEUP_OFFENCES = family(LineupOffence)  # type: ignore[type-abstract]
