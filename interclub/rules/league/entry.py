"""What a club may enter, and what it asks for (art. 30 and 32)."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

from interclub.rules.league.decision import Placing, Reason
from interclub.rules.league.match import TeamName
from interclub.rules.league.rulebook import Rulebook
from interclub.rules.league.season import Team


@dataclass(frozen=True, slots=True)
class Request:
    """One team of an entry."""

    #: What the team goes by until the entries close: last season's name, or a number for a new team.
    key: str
    is_new: bool = False
    #: The division of a new team, or the one that a team steps down to. None keeps the place that it earned.
    division: int | None = None


def new_teams(divisions: Iterable[int]) -> list[Request]:
    """Numbered from the highest."""
    return [Request(f"+{number}", True, division) for number, division in enumerate(sorted(divisions), 1)]


def fitted(rulebook: Rulebook, division: int) -> int:
    """A division that the new rulebook lacks gives a place in the next one down, or else in the lowest."""
    return min((number for number in rulebook.divisions if number >= division), default=max(rulebook.divisions))


@dataclass(frozen=True, slots=True)
class Place:
    """What one of last season's teams has earned."""

    team: Team
    placing: Placing
    division: int


@dataclass(frozen=True)
class Allowance:
    rulebook: Rulebook
    #: Highest team first.
    places: Mapping[TeamName, Place]
    #: Art. 32.f: how many teams the club may enter, if that is limited.
    cap: int | None = None
    is_first_season: bool = False

    @property
    def open_to_new(self) -> list[int]:
        """Art. 32.f."""
        divisions = sorted(self.rulebook.divisions)
        return divisions if self.is_first_season else divisions[-1:]

    def below(self, place: Place) -> list[int]:
        """Art. 32.i: where the team can step down to. To decline a promotion is for the board (art. 32.j)."""
        floor = max(place.division, place.team.division)
        return sorted(number for number in self.rulebook.divisions if number > floor)

    def division_of(self, request: Request) -> int:
        """Before any vacancy is filled."""
        place = self.places.get(request.key)
        return fitted(self.rulebook, max(request.division or 0, place.division if place else 0))

    def fee(self, request: Request) -> int:
        return self.rulebook.divisions[self.division_of(request)].entry_fee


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
