"""What a draw must reckon with: the teams, where they play, the dates and the wishes."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from math import asin, cos, radians, sin, sqrt

from interclub.rules.common.berger import Pairing, schedule
from interclub.rules.league.draw.layout import Group, Layout, divide
from interclub.rules.league.match import TeamName
from interclub.rules.league.plan import Plan
from interclub.rules.league.rulebook import Rulebook
from interclub.rules.league.season import Club, ClubId, Series, Team
from interclub.rules.league.site import Site, Wish

#: Latitude and longitude, in degrees.
Point = tuple[float, float]
EARTH_RADIUS_KM = 6371


@dataclass(frozen=True)
class DrawProblem:
    rulebook: Rulebook
    plan: Plan
    #: Only their clubs and divisions are read.
    teams: Mapping[TeamName, Team]
    #: Of the teams whose place is known.
    points: Mapping[TeamName, Point]
    sites: tuple[Site, ...] = ()
    wishes: tuple[Wish, ...] = ()
    berger_start: int = 1

    @cached_property
    def divisions(self) -> dict[int, list[TeamName]]:
        """Sorted, so that a draw does not depend on the order in which teams were entered."""
        numbers = sorted({team.division for team in self.teams.values()})
        return {n: sorted(name for name, team in self.teams.items() if team.division == n) for n in numbers}

    @cached_property
    def dealt(self) -> Layout:
        """Series of the right sizes, filled with no regard for anything."""
        return tuple(
            group
            for division, teams in self.divisions.items()
            for group in divide(division, teams, self.rulebook.divisions[division].series_size)
        )

    @cached_property
    def known_wishes(self) -> list[Wish]:
        return [wish for wish in self.wishes if all(team in self.teams for team in wish.teams)]

    @property
    def unlocated(self) -> list[Team]:
        """The teams whose travel cannot be counted."""
        return [self.teams[name] for name in sorted(self.teams.keys() - self.points.keys())]

    def boards(self, team: TeamName) -> int:
        return self.rulebook.divisions[self.teams[team].division].boards

    def hosted(self, site: Site) -> list[TeamName]:
        return [team for team in site.teams if team in self.teams]

    def series(self, group: Group) -> Series:
        return series_of(self.rulebook, self.plan, group)

    def rounds(self, group: Group) -> Iterator[tuple[date, tuple[Pairing, ...]]]:
        series = self.series(group)
        return zip(series.dates, schedule(series.size, series.legs, self.berger_start), strict=True)

    def trip(self, one: TeamName, other: TeamName) -> float:
        """There and back, in km as the crow flies; nothing if the place of either is unknown."""
        known = one in self.points and other in self.points
        return 2 * distance(self.points[one], self.points[other]) if known else 0.0


def series_of(rulebook: Rulebook, plan: Plan, group: Group) -> Series:
    """The bye that evens out an odd `series_size` is no place: it is neither relegated nor vacant."""
    size = len(group.places)
    size -= size == rulebook.divisions[group.division].series_size + 1
    legs = rulebook.calendar.legs(size)
    return Series(group.division, group.letter, size, plan.series_dates(group.division, size, legs), legs)


def distance(one: Point, other: Point) -> float:
    north, east = radians(other[0] - one[0]), radians(other[1] - one[1])
    haversine = sin(north / 2) ** 2 + cos(radians(one[0])) * cos(radians(other[0])) * sin(east / 2) ** 2
    return 2 * EARTH_RADIUS_KM * asin(min(1, sqrt(haversine)))


def locate(
    teams: Iterable[Team], clubs: Mapping[ClubId, Club], sites: Iterable[Site], postcodes: Mapping[str, Point]
) -> dict[TeamName, Point]:
    """By the coordinates typed in for the site, else by its postcode; without either, by the club's postcode."""

    def by_postcode(text: str) -> Point | None:
        return postcodes.get(text.strip().upper().removeprefix("B-").partition(" ")[0])

    points = {team.name: by_postcode(clubs[team.club_id].postcode) for team in teams}
    for site in sites:
        typed = None if site.latitude is None or site.longitude is None else (site.latitude, site.longitude)
        if typed or site.postcode:
            points |= {team: typed or by_postcode(site.postcode) for team in site.teams if team in points}
    return {team: point for team, point in points.items() if point}
