"""A series reduced to what its final order depends on."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from interclub.rules.common.matches import match_points
from interclub.rules.league.match import Board, TeamName
from interclub.rules.league.ranking import is_struck, level_by, through_play_off
from interclub.rules.league.rulebook import Division, Rulebook
from interclub.rules.league.rulebook_sections import Tables, TieBreak
from interclub.rules.league.scoring import Outcome
from interclub.rules.league.season import Series
from interclub.rules.league.tables import Standing

Pair = tuple[int, int]


class StakesQuestion(StrEnum):
    """Each is about places in the final table. Who really moves also depends on art. 32.g to 32.j."""

    TITLE = "title"
    PROMOTION = "promotion"
    RELEGATION = "relegation"
    #: Ending in the place that is compared across the series, or beyond it.
    MAY_GO_UP = "may_go_up"
    MAY_GO_DOWN = "may_go_down"


class RemainingMatch(NamedTuple):
    """A league match that has not become a bye."""

    teams: tuple[TeamName, TeamName]
    #: None until the table counts it: a partly entered card may still become anything.
    outcome: Outcome | None = None
    #: The card of a match that counts, so never a lineup that is still secret.
    boards: tuple[Board, ...] = ()

    @classmethod
    def of(
        cls, teams: tuple[TeamName, TeamName], outcome: Outcome | None, boards: tuple[Board, ...]
    ) -> "RemainingMatch":
        return cls(teams, outcome, boards) if outcome and outcome.match_points else cls(teams)


@dataclass(frozen=True)
class SeriesSituation:
    #: The teams that are not excluded.
    rows: tuple[Standing, ...]
    excluded: tuple[TeamName, ...]
    #: By index in `rows`. The index after the last is any team excluded too late for its matches to be struck.
    remaining: tuple[Pair, ...]
    boards: int
    points: Tables
    #: For each question that the division knows, the place under which its line runs.
    lines: tuple[tuple[StakesQuestion, int], ...]

    @property
    def board_points_decide(self) -> bool:
        return self.points.tie_breaks[:1] == (TieBreak.BOARD_POINTS,)


class _Doubled(NamedTuple):
    """Match points may come in halves."""

    win: int
    draw: int
    loss: int


def can_forecast(division: Division, standings: Iterable[Standing]) -> bool:
    """Whether the proofs hold: they know the usual game points only, and no points that go without a ruling."""
    tables, forfeits = division.tables, division.forfeits
    scoring = division.game_points.is_usual and tables.forfeit in ("loss", tables.loss)
    deductions = forfeits.match_points or forfeits.boards_per_point or forfeits.replay
    gone = division.withdrawals.keep_from != "last-round" and any(row.excluded_in and row.played for row in standings)
    return scoring and not (deductions or gone) and forfeits.score is None


class PointScale:
    """Match points and, if wanted, board points as one number that sorts like the pair."""

    def __init__(self, situation: SeriesSituation, *, board_points: bool) -> None:
        points = situation.points
        self._points = _Doubled(int(2 * points.win), int(2 * points.draw), int(2 * points.loss))
        self._half = int(board_points)
        self._to_beat = situation.boards if points.win_by == "over-half" else None
        most = (
            max((row.halves for row in situation.rows), default=0)
            - min(0, *(row.halves for row in situation.rows), 0)
            + 2 * situation.boards * len(situation.remaining)
        )
        self._point = most * self._half + 1
        self.start = [int(2 * row.match_points) * self._point + row.halves * self._half for row in situation.rows]

    def gain(self, own: int, other: int) -> int:
        against = self._to_beat if self._to_beat and (own or other) else other
        return match_points(self._points, own, against) * self._point + own * self._half


def situation(
    rulebook: Rulebook, series: Series, standings: Sequence[Standing], fixtures: Iterable[RemainingMatch]
) -> SeriesSituation:
    division = rulebook.divisions[series.division]
    rows = tuple(row for row in standings if row.excluded_in is None)
    index = {row.team: number for number, row in enumerate(rows)}
    index |= {
        row.team: len(rows) for row in standings if row.excluded_in and not is_struck(division, len(series.dates), row)
    }
    pending = (fixture.teams for fixture in fixtures if fixture.outcome is None)
    pairs = ((index[home], index[away]) for home, away in pending if home in index and away in index)
    lines = [(StakesQuestion.TITLE, 1)]
    if division.promoted:
        lines.append((StakesQuestion.PROMOTION, division.promoted))
    if division.relegated:
        lines.append((StakesQuestion.RELEGATION, max(series.size - division.relegated, division.promoted, 1)))
    if division.extra_promoted:
        lines.append((StakesQuestion.MAY_GO_UP, division.promoted + 1))
    if division.extra_relegated:
        safe = max(series.size - division.relegated, division.promoted, 1)
        lines.append((StakesQuestion.MAY_GO_DOWN, safe - division.may_go_down(safe, safe)))
    excluded = tuple(row.team for row in standings if row.excluded_in is not None)
    remaining = tuple((home, away) for home, away in pairs if home != away)
    return SeriesSituation(rows, excluded, remaining, division.boards, division.tables, tuple(lines))


def final_levels(situation: SeriesSituation) -> list[int]:
    """With no match left: higher is better, and equal for teams that a play-off, or nothing, has yet to separate."""
    groups = level_by(situation.rows, through_play_off(situation.points.tie_breaks))
    below = {row.team: sum(map(len, groups[place:])) for place, group in enumerate(groups, 1) for row in group}
    return [below[row.team] for row in situation.rows]
