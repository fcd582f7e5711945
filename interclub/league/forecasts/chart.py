"""The geometry of the chart of a series' positions, round by round."""

from math import ceil
from typing import NamedTuple

from interclub.rules.league.stakes.positions import Positions

#: The geometry of the chart of positions. One unit is about a pixel on a phone.
WIDTH, LEFT, RIGHT, LABELS = 320, 24, 188, 202
TOP, ROW, FOOT = 10, 20, 30
MAX_NAME_LENGTH, MAX_TICKS = 18, 11


class ChartLine(NamedTuple):
    team: str
    label: str
    points: str
    #: Of the last rank, and of the label. They differ for teams that share a rank.
    end_y: int
    label_y: int


class Chart(NamedTuple):
    height: int
    lines: list[ChartLine]
    #: Each a round and its x.
    ticks: list[tuple[int, int]]
    width: int = WIDTH
    left: int = LEFT
    right: int = RIGHT
    labels: int = LABELS


def chart(positions: Positions) -> Chart:
    count = len(positions.rounds)
    xs = [RIGHT - (RIGHT - LEFT) * back // max(count - 1, 1) for back in reversed(range(count))]
    lines = [
        ChartLine(team, _label(team), _points(xs, ranks), _y(ranks[-1]), _y(place))
        for place, (team, ranks) in enumerate(positions.ranks, 1)
    ]
    ticks = list(zip(positions.rounds, xs, strict=True))[:: -ceil(count / MAX_TICKS)]
    return Chart(_y(len(lines)) + FOOT, lines, ticks)


def _y(rank: int) -> int:
    return TOP + ROW * (rank - 1)


def _points(xs: list[int], ranks: tuple[int, ...]) -> str:
    return " ".join(f"{x},{_y(rank)}" for x, rank in zip(xs, ranks, strict=True))


def _label(team: str) -> str:
    """The end stays, because its number tells a club's teams apart."""
    return team if len(team) <= MAX_NAME_LENGTH else f"{team[: MAX_NAME_LENGTH - 4].rstrip()}… {team[-2:].strip()}"
