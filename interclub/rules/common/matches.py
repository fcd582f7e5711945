"""What matches between teams are worth, and what they add up to (art. 37)."""

from collections import Counter
from collections.abc import Hashable, Iterable
from typing import NamedTuple, Protocol, TypeVar

from interclub.rules.common.results import SIDES

Team = TypeVar("Team", bound=Hashable)


class Scale(Protocol):
    @property
    def win(self) -> int: ...

    @property
    def draw(self) -> int: ...

    @property
    def loss(self) -> int: ...


class Totals(NamedTuple):
    played: int
    won: int
    drawn: int
    match_points: int
    halves: int
    sonneborn_match: int
    #: In quarter-points: half-points times half-points.
    sonneborn_board: int


def match_points(settings: Scale, own: int, other: int) -> int:
    if not own:
        return 0 if not other else settings.loss
    return settings.win if own > other else settings.draw if own == other else settings.loss


def points_of_both(settings: Scale, home: int, away: int) -> tuple[int, int]:
    return match_points(settings, home, away), match_points(settings, away, home)


def totals(
    teams: Iterable[Team], matches: Iterable[tuple[tuple[Team, Team], tuple[int, int], tuple[int, int]]]
) -> dict[Team, Totals]:
    """A match is its teams, their match points and their halves. An opponent who is not among `teams` has no points."""
    games: dict[Team, list[tuple[Team, int, int, int]]] = {team: [] for team in teams}
    for sides, earned, halves in matches:
        for side in SIDES:
            if (own := games.get(sides[side])) is not None:
                own.append((sides[side.other], earned[side], halves[side], halves[side.other]))
    points = Counter({team: sum(game[1] for game in own) for team, own in games.items()})
    board_halves = Counter({team: sum(game[2] for game in own) for team, own in games.items()})
    return {
        team: Totals(
            played=len(own),
            won=sum(scored > conceded for _, _, scored, conceded in own),
            drawn=sum(scored == conceded > 0 for _, _, scored, conceded in own),
            match_points=points[team],
            halves=board_halves[team],
            sonneborn_match=sum(points[opponent] * taken for opponent, taken, _, _ in own),
            sonneborn_board=sum(board_halves[opponent] * scored for opponent, _, scored, _ in own),
        )
        for team, own in games.items()
    }
