"""The tie-breaks, one class each, and how a list of them separates level teams in a table or a drawn cup tie."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, zip_longest
from typing import Any, ClassVar, NamedTuple

from interclub.errors import translatable
from interclub.rules.common.results import SIDES, Side
from interclub.rules.league.match import TeamName
from interclub.rules.league.rulebook_sections import TieBreak
from interclub.rules.league.rulebook_values import Points, tidy
from interclub.rules.league.scoring import LineupFigures, Outcome

Teams = Sequence[TeamName]


class CountedMatch(NamedTuple):
    """A match that counts, as one of its teams sees it."""

    opponent: TeamName
    points: Points
    scored: int
    conceded: int
    outcome: Outcome
    side: Side

    @property
    def boards(self) -> list[tuple[int, int]]:
        """Scored and conceded, from board 1."""
        return [(halves[self.side], halves[self.side.other]) for halves in self.outcome.board_halves]


def meetings(teams: Collection[TeamName], outcomes: Sequence[Outcome]) -> dict[TeamName, list[CountedMatch]]:
    found: dict[TeamName, list[CountedMatch]] = {team: [] for team in teams}
    for one in outcomes:
        for side, other in (SIDES, SIDES[::-1]):
            if one.match_points and (own := found.get(one.teams[side])) is not None:
                own.append(
                    CountedMatch(
                        one.teams[other], one.match_points[side], one.halves[side], one.halves[other], one, side
                    )
                )
    return found


@dataclass(frozen=True)
class Record:
    """What the tie-breaks read."""

    meetings: Mapping[TeamName, Sequence[CountedMatch]]
    #: Half-points that rulings have taken off each team.
    deducted: Mapping[TeamName, int] | None = None
    play_offs: Sequence[Outcome] = ()
    #: The pairs whose play-off is ordered but has no result yet.
    awaited: Sequence[tuple[TeamName, TeamName]] = ()
    #: The teams that have won a lot, the first drawn first.
    lots: Teams = ()
    #: Each team's half-points in a Hutton event, and the match points of a win.
    hutton: Mapping[TeamName, int] | None = None
    win: Points = 0

    @cached_property
    def points(self) -> dict[TeamName, Points]:
        return {team: sum(one.points for one in own) for team, own in self.meetings.items()}

    @cached_property
    def halves(self) -> dict[TeamName, int]:
        return {team: sum(one.scored for one in own) for team, own in self.meetings.items()}

    def among(self, teams: Teams) -> "Record":
        return Record({team: [one for one in self.meetings[team] if one.opponent in teams] for team in teams})


class Criterion(ABC):
    #: As it reads in "ahead on ...".
    name: ClassVar[str]
    #: What a value is divided by to be shown; None if it is no single figure.
    unit: ClassVar[int | None] = 2
    #: Whether it reads only the matches among the level teams.
    direct: ClassVar[bool] = False

    @abstractmethod
    def value(self, team: TeamName, level: Teams, record: Record) -> Any:
        """Higher is better. `level` are the teams that are still level, this one among them."""


class BoardPoints(Criterion):
    name = translatable("board points")

    def value(self, team: TeamName, level: Teams, record: Record) -> int:
        return record.halves[team] - (record.deducted or {}).get(team, 0)


class Difference(BoardPoints):
    name = translatable("the difference of board points")

    def value(self, team: TeamName, level: Teams, record: Record) -> int:
        return super().value(team, level, record) - sum(one.conceded for one in record.meetings[team])


class Berlin(Criterion):
    name = translatable("the Berlin score")

    def value(self, team: TeamName, level: Teams, record: Record) -> int:
        boards = (enumerate(reversed(one.boards), 1) for one in record.meetings[team])
        return sum(weight * scored for match in boards for weight, (scored, _conceded) in match)


def _by_board(team: TeamName, level: Teams, record: Record) -> list[tuple[int, int]]:
    """Scored and conceded over all matches, for as many boards as any of the level teams has played."""
    count = max((len(one.outcome.results) for other in level for one in record.meetings[other]), default=0)
    boards = zip_longest([(0, 0)] * count, *(one.boards for one in record.meetings[team]), fillvalue=(0, 0))
    return [(sum(own for own, _ in games), sum(other for _, other in games)) for games in boards]


class TopBoard(Criterion):
    name = translatable("the highest board that differs")
    unit = None

    def value(self, team: TeamName, level: Teams, record: Record) -> tuple[int, ...]:
        return tuple(scored - conceded for scored, conceded in _by_board(team, level, record))


class Elimination(Criterion):
    name = translatable("elimination of the bottom boards")
    unit = None

    def value(self, team: TeamName, level: Teams, record: Record) -> tuple[int, ...]:
        return tuple(accumulate(scored for scored, _conceded in _by_board(team, level, record)[:-1]))[::-1]


class SonnebornBergerMatch(Criterion):
    """An opponent who is not in the table has no points."""

    name = translatable("Sonneborn-Berger on match points")
    unit = 1

    def value(self, team: TeamName, level: Teams, record: Record) -> Points:
        return tidy(sum(one.points * record.points.get(one.opponent, 0) for one in record.meetings[team]))


class SonnebornBergerBoard(Criterion):
    name = translatable("Sonneborn-Berger on board points")
    unit = 4

    def value(self, team: TeamName, level: Teams, record: Record) -> int:
        return sum(one.scored * record.halves.get(one.opponent, 0) for one in record.meetings[team])


class PlayOff(Criterion):
    """It separates level teams only once all its matches are played.

    A Hutton event counts once each of them has a score in it, as a win against each that scored less.
    """

    name = translatable("the play-off")
    unit = 1

    def value(self, team: TeamName, level: Teams, record: Record) -> Points:
        if any(home in level and away in level for home, away in record.awaited):
            return 0
        scores = record.hutton or {}
        wins = sum(scores[other] < scores[team] for other in level) if scores.keys() >= set(level) else 0
        played = sum(one.points for one in meetings([team], record.play_offs)[team] if one.opponent in level)
        return tidy(played + wins * record.win)


class Lot(Criterion):
    name = translatable("the drawing of lots")
    unit = None

    def value(self, team: TeamName, level: Teams, record: Record) -> int:
        return -record.lots.index(team) if team in record.lots else -len(record.lots)


class PlayersAverage(Criterion):
    """Over every lineup of the team. It separates nobody unless it is known for all the level teams."""

    unit = None

    @abstractmethod
    def figures(self, lineup: LineupFigures) -> tuple[int, int]:
        """A sum for which higher is better, and over how many players."""

    def value(self, team: TeamName, level: Teams, record: Record) -> Fraction:
        sums = {}
        for other in level:
            own = [self.figures(one.outcome.lineups[one.side]) for one in record.meetings[other] if one.outcome.lineups]
            sums[other] = (sum(total for total, _ in own), sum(count for _, count in own))
        return Fraction(*sums[team]) if all(count for _total, count in sums.values()) else Fraction(0)


class LowestRating(PlayersAverage):
    name = translatable("the lower average rating")

    def figures(self, lineup: LineupFigures) -> tuple[int, int]:
        return -lineup.ratings, lineup.rated


class Youngest(PlayersAverage):
    name = translatable("the lower average age")

    def figures(self, lineup: LineupFigures) -> tuple[int, int]:
        return lineup.births, lineup.born


class DirectMatchPoints(Criterion):
    name = translatable("match points against each other")
    unit = 1
    direct = True

    def value(self, team: TeamName, level: Teams, record: Record) -> Points:
        return tidy(record.points[team])


class DirectBoardPoints(BoardPoints):
    name = translatable("board points against each other")
    direct = True


class DirectDifference(Difference):
    name = translatable("the difference of board points against each other")
    direct = True


class DirectBerlin(Berlin):
    name = translatable("the Berlin score against each other")
    direct = True


CRITERIA: Mapping[TieBreak, Criterion] = {
    TieBreak.BOARD_POINTS: BoardPoints(),
    TieBreak.DIFFERENCE: Difference(),
    TieBreak.BERLIN: Berlin(),
    TieBreak.TOP_BOARD: TopBoard(),
    TieBreak.ELIMINATION: Elimination(),
    TieBreak.SONNEBORN_BERGER_MATCH: SonnebornBergerMatch(),
    TieBreak.SONNEBORN_BERGER_BOARD: SonnebornBergerBoard(),
    TieBreak.PLAY_OFF: PlayOff(),
    TieBreak.LOT: Lot(),
    TieBreak.LOWEST_RATING: LowestRating(),
    TieBreak.YOUNGEST: Youngest(),
    TieBreak.DIRECT_MATCH_POINTS: DirectMatchPoints(),
    TieBreak.DIRECT_BOARD_POINTS: DirectBoardPoints(),
    TieBreak.DIRECT_DIFFERENCE: DirectDifference(),
    TieBreak.DIRECT_BERLIN: DirectBerlin(),
}


class Separated(NamedTuple):
    #: More than one if they are level on every count.
    teams: Teams
    #: Their value for each tie-break that was applied to them.
    values: Mapping[TieBreak, Any]


def separate(
    level: Teams, tie_breaks: Sequence[TieBreak], record: Record, small: Record | None = None
) -> Iterator[Separated]:
    """Best first. Each step splits the teams that are still level.

    Direct steps in a row read one `small` table, which is not rebuilt when a team separates.
    """
    if len(level) < 2 or not tie_breaks:
        yield Separated(level, {})
        return
    rule, criterion = tie_breaks[0], CRITERIA[tie_breaks[0]]
    small = (small or record.among(level)) if criterion.direct else None
    values = {team: criterion.value(team, level, small or record) for team in level}
    for value in sorted(set(values.values()), reverse=True):
        for group in separate([team for team in level if values[team] == value], tie_breaks[1:], record, small):
            yield Separated(group.teams, {rule: value, **group.values})


def deciding(upper: Separated, lower: Separated) -> TieBreak:
    """What puts the one ahead of the other."""
    return next(rule for rule, value in upper.values.items() if value != lower.values[rule])


def tie_winner(
    legs: Sequence[Outcome], tie_breaks: Sequence[TieBreak], play_offs: Sequence[Outcome] = (), lots: Teams = ()
) -> tuple[TeamName, TieBreak] | None:
    """Who wins a drawn tie between two teams, and by what. None while a play-off or a lot must still decide it."""
    teams = legs[0].teams
    if TieBreak.PLAY_OFF in tie_breaks and not any(one.match_points for one in play_offs):
        tie_breaks = tie_breaks[: tie_breaks.index(TieBreak.PLAY_OFF)]
    first, *rest = separate(teams, tie_breaks, Record(meetings(teams, legs), play_offs=play_offs, lots=lots))
    return (first.teams[0], deciding(first, rest[0])) if rest else None
