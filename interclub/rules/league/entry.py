"""What a club may enter and asks for (art. 30 and 32), and the teams that the entries make."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from fractions import Fraction

from interclub.rules.league.decision import Decision, DecisionKind, Placing, Reason
from interclub.rules.league.match import TeamName
from interclub.rules.league.rulebook import Rulebook
from interclub.rules.league.season import Team

#: With its number, a team's name must fit a season folder.
MAX_STEM_LENGTH = 190


@dataclass(frozen=True, slots=True)
class Request:
    """One team of an entry."""

    #: What the team goes by until the entries close: last season's name, or for a new team a number,
    #: which it keeps whatever becomes of the others.
    key: str
    is_new: bool = False
    #: The division of a new team, or the one that a team steps down to. None keeps the place that it earned.
    division: int | None = None


def new_teams(divisions: Iterable[int], after: int = 0) -> list[Request]:
    """Numbered from the highest, `after` the numbers that the club's entry has used."""
    return [Request(f"+{number}", True, division) for number, division in enumerate(sorted(divisions), after + 1)]


def fitted(rulebook: Rulebook, division: int) -> int:
    """A division that the new rulebook lacks gives a place in the next one down, or else in the lowest."""
    return min((number for number in rulebook.divisions if number >= division), default=max(rulebook.divisions))


@dataclass(frozen=True, slots=True)
class DivisionPlace:
    """What one of last season's teams has earned."""

    team: Team
    placing: Placing
    division: int


@dataclass(frozen=True)
class Allowance:
    rulebook: Rulebook
    #: Highest team first.
    places: Mapping[TeamName, DivisionPlace]
    #: Art. 32.f: how many teams the club may enter, if that is limited.
    cap: int | None = None
    is_first_season: bool = False

    @property
    def open_to_new(self) -> list[int]:
        """Art. 32.f."""
        divisions = sorted(self.rulebook.divisions)
        return divisions if self.is_first_season else divisions[-1:]

    def below(self, place: DivisionPlace) -> list[int]:
        """Art. 32.i: where the team can step down to. To decline a promotion is for the board (art. 32.j)."""
        floor = max(place.division, place.team.division)
        return sorted(number for number in self.rulebook.divisions if number > floor)

    def division_of(self, request: Request) -> int:
        """Before any vacancy is filled."""
        place = self.places.get(request.key)
        return fitted(self.rulebook, max(request.division or 0, place.division if place else 0))

    def fee(self, request: Request) -> int:
        return self.rulebook.divisions[self.division_of(request)].entry_fee


def team_name(club_name: str, number: int) -> TeamName:
    return f"{club_name[:MAX_STEM_LENGTH]} {number}"


def provisional_teams(allowance: Allowance, club_id: int, club_name: str, requests: Sequence[Request]) -> list[Team]:
    """As closing the entries will name them, unless one goes up to fill a vacancy."""
    divisions = sorted(map(allowance.division_of, requests))
    return [Team(team_name(club_name, number), club_id, one, "A", 0) for number, one in enumerate(divisions, 1)]


class Flaw(StrEnum):
    TWICE = "twice"
    NO_PLACE = "no-place"
    NOT_LOWER = "not-lower"
    NOT_LOWEST = "not-lowest"
    TOP_DIVISION = "top-division"
    OVER_CAP = "over-cap"


def flaws(allowance: Allowance, requests: Sequence[Request]) -> Iterator[tuple[Flaw, Request | None]]:
    """Each with the team that it concerns, if it concerns one."""
    if len({request.key for request in requests}) < len(requests):
        yield Flaw.TWICE, None
    for request in requests:
        if flaw := _flaw(allowance, request):
            yield flaw, request
    # Art. 32.h, which a decision of the board overrides (art. 32.j).
    rulebook = allowance.rulebook
    placed = {name for name, place in allowance.places.items() if place.placing.reason is Reason.OVERRIDE}
    divisions = [allowance.division_of(request) for request in requests if request.key not in placed]
    if len(rulebook.divisions) > 1 and any(divisions.count(one) > 1 for one in rulebook.closing.one_team_per_club):
        yield Flaw.TOP_DIVISION, None
    if allowance.cap is not None and len(requests) > allowance.cap:
        yield Flaw.OVER_CAP, None


def _flaw(allowance: Allowance, request: Request) -> Flaw | None:
    place = allowance.places.get(request.key)
    if request.is_new:
        return None if request.division in allowance.open_to_new and not place else Flaw.NOT_LOWEST
    if place is None:
        return Flaw.NO_PLACE
    lower = (number for number in allowance.rulebook.divisions if number > place.team.division)
    return None if request.division in (None, *lower) else Flaw.NOT_LOWER


# From the clubs' entries to next season's teams. Vacancies are left to the movements of last season (art. 32.g).


@dataclass(frozen=True, slots=True)
class DivisionSeat:
    """A team of next season, and where it comes from."""

    team: Team
    request: Request
    #: None for a new team.
    placing: Placing | None
    #: Whether it moves to a new division because its own has fewer places than before.
    crowded_out: bool = False


def consequences(
    placings: Iterable[Placing], requests: Iterable[Request], now: datetime, lowest: int
) -> Iterator[Decision]:
    """What the entries mean for last season, not yet numbered: a team that is not entered again withdraws.

    That season knows no division under its `lowest`, so to move from there to a new one is no step-down.
    """
    again = {request.key: min(request.division or 0, lowest) for request in requests if not request.is_new}
    for placing in placings:
        if placing.to_division is None:
            continue
        if placing.team not in again:
            yield Decision(0, DecisionKind.WITHDRAW, now, placing.team)
        elif again[placing.team] > placing.to_division:
            yield Decision(0, DecisionKind.STEP_DOWN, now, placing.team, division=again[placing.team])


@dataclass(frozen=True, slots=True)
class Cut:
    """Who leaves what was the lowest division, when a new rulebook limits it and adds one below."""

    out: tuple[TeamName, ...] = ()
    #: Equal on every count, and on both sides of the line.
    level: tuple[TeamName, ...] = ()


def cut(placings: Iterable[Placing], teams: Mapping[TeamName, Team], places: int) -> Cut:
    """Of the teams bound for it: those that the board placed or that come down stay, then the best as in art. 32.g."""

    def merit(one: Placing) -> tuple[bool, bool, int, tuple[Fraction, Fraction]]:
        protected = one.reason is Reason.OVERRIDE or teams[one.team].division != one.to_division
        return protected, one.reason is not Reason.EXCLUDED, -one.rank, one.coefficient

    order = sorted(placings, key=merit, reverse=True)
    if len(order) <= places:
        return Cut()
    line = merit(order[places])
    level = [one.team for one in order if merit(one) == line] if merit(order[places - 1]) == line else []
    return Cut(tuple(one.team for one in order[places:]), tuple(level))


@dataclass(frozen=True)
class Intake:
    season_name: str
    rulebook: Rulebook
    #: Last season's teams, and where its movements put them once the entries are taken into account.
    teams: Mapping[TeamName, Team]
    placings: Mapping[TeamName, Placing]
    crowded_out: Collection[TeamName] = ()

    def seats(self, club_id: int, club_name: str, requests: Sequence[Request]) -> list[DivisionSeat]:
        """Numbered from the highest. Within a division last season's order holds, and new teams come last."""
        bound = {request: division for request in requests if (division := self._division(request))}
        order = sorted(bound, key=lambda request: (bound[request], self._seniority(request)))
        return [
            DivisionSeat(
                Team(team_name(club_name, number), club_id, bound[one], "A", 0, self._line(club_id, one)),
                one,
                self.placings.get(one.key),
                one.key in self.crowded_out,
            )
            for number, one in enumerate(order, 1)
        ]

    def _division(self, request: Request) -> int | None:
        placing = self.placings.get(request.key)
        division = request.division if request.is_new else placing and placing.to_division
        if not division:
            return None
        return fitted(self.rulebook, max(division + (request.key in self.crowded_out), request.division or 0))

    def _seniority(self, request: Request) -> tuple[bool, tuple[int, int, str]]:
        return request.is_new, (0, 0, "") if request.is_new else self.teams[request.key].seniority

    def _line(self, club_id: int, request: Request) -> str:
        """Art. 32.i follows the line, so a new team's is one that no earlier season has."""
        kept = "" if request.is_new else self.teams[request.key].line
        return kept or f"{club_id}-{self.season_name}{request.key}"
