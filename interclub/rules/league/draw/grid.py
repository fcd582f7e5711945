"""A ready-made draw, as the federation publishes it: teams by club number and team number."""

from dataclasses import dataclass

from interclub.rules.league.match import TeamName
from interclub.rules.league.season import ClubId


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
class Block:
    division: int
    letter: str
    #: From pairing number 1; None is a bye. Their count is even.
    places: tuple[GridTeam | None, ...]


Grid = tuple[Block, ...]
