"""A draw: the series of each division and their pairing numbers, also as the grid that the federation publishes."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from math import ceil
from string import ascii_uppercase

from interclub.rules.league.match import TeamName
from interclub.rules.league.season import ClubId, SeriesCode

#: A series and a pairing number.
Place = tuple[SeriesCode, int]


@dataclass(frozen=True, slots=True)
class Group:
    """A series that is not published yet."""

    division: int
    letter: str
    #: From pairing number 1; None is a bye. Their count is even.
    places: tuple[TeamName | None, ...]

    @property
    def code(self) -> SeriesCode:
        return f"{self.division}{self.letter}"

    @property
    def teams(self) -> list[TeamName]:
        return [team for team in self.places if team]


Layout = tuple[Group, ...]


def divide(division: int, teams: list[TeamName], series_size: int) -> Iterator[Group]:
    """Deals the teams over the fewest series. All get the same table, the smallest that holds the fullest."""
    count = ceil(len(teams) / series_size)
    fullest = ceil(len(teams) / count)
    for index in range(count):
        own = teams[index::count]
        yield Group(division, _letter(index), (*own, *[None] * (fullest + fullest % 2 - len(own))))


def tightened(group: Group, most: int) -> Group:
    """A grid may fill up a series of at most `most` teams with byes. Its teams keep their order, in the least table."""
    teams = group.teams
    if len(teams) > most or len(group.places) <= most:
        return group
    return replace(group, places=(*teams, *[None] * (len(teams) % 2)))


def _letter(index: int) -> str:
    """A to Z, then AA."""
    laps, rest = divmod(index, len(ascii_uppercase))
    return (_letter(laps - 1) if laps else "") + ascii_uppercase[rest]


def occupants(layout: Iterable[Group]) -> dict[Place, TeamName | None]:
    return {(group.code, number): team for group in layout for number, team in enumerate(group.places, 1)}


def divisions_of(layout: Layout) -> dict[TeamName, int]:
    return {team: group.division for group in layout for team in group.teams}


def swapped(layout: Layout, one: Place, other: Place) -> Layout:
    teams = occupants(layout)
    teams[one], teams[other] = teams[other], teams[one]
    return tuple(
        replace(group, places=tuple(teams[group.code, number] for number in range(1, len(group.places) + 1)))
        for group in layout
    )


@dataclass(frozen=True, slots=True)
class GridTeam:
    club_id: ClubId
    club_name: str
    number: int

    @property
    def name(self) -> TeamName:
        return f"{self.club_name} {self.number}"

    @property
    def key(self) -> tuple[ClubId, int]:
        """What tells a team, however its club's name is spelled."""
        return self.club_id, self.number


@dataclass(frozen=True, slots=True)
class GridBlock:
    division: int
    letter: str
    #: From pairing number 1; None is a bye. Their count is even.
    places: tuple[GridTeam | None, ...]


Grid = tuple[GridBlock, ...]
