"""What a match is worth, after the rulings."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from enum import Enum, auto
from typing import NamedTuple

from interclub.rules.common.results import SIDES, Result, Side, forfeited
from interclub.rules.league.codes import Code
from interclub.rules.league.finding import Finding, Status
from interclub.rules.league.forfeits import Attendance
from interclub.rules.league.lists import first_rating
from interclub.rules.league.match import Board, Match, MatchKind, TeamName
from interclub.rules.league.offences.base import Effect
from interclub.rules.league.rulebook import Division
from interclub.rules.league.rulebook_sections import GamePoints
from interclub.rules.league.rulebook_values import Points, tidy
from interclub.rules.league.season import Season

Pair = tuple[int, int]
NEITHER = (False, False)


class Verdict(Enum):
    WON = auto()
    DRAWN = auto()
    LOST = auto()
    #: Neither side has a point, and no game was drawn: it earns nothing, not even what a loss does.
    VOID = auto()


class LineupFigures(NamedTuple):
    """Of one side's players, for the tie-breaks on rating and age: sums, and over how many players."""

    ratings: int
    rated: int
    #: Days of birth, as ordinals.
    births: int
    born: int


class Outcome(NamedTuple):
    round: int
    teams: tuple[TeamName, TeamName]
    kind: MatchKind
    #: What each board counts for; the card keeps the game as it was played.
    results: tuple[Result | None, ...]
    halves: Pair
    #: None until every board has a result.
    match_points: tuple[Points, Points] | None
    team_forfeit: tuple[bool, bool]
    #: Whether an open finding may still change the score or the table.
    under_review: bool
    #: Each board's half-points, only if they are not simply those of its result.
    scores: tuple[Pair, ...] = ()
    #: Match points that the table takes off.
    deducted: tuple[Points, Points] = (0, 0)
    #: Upheld board forfeits, only if the rules deduct for them.
    defaults: Pair = (0, 0)
    #: Only if a tie-break reads them.
    lineups: tuple[LineupFigures, LineupFigures] | None = None

    @property
    def board_halves(self) -> Sequence[Pair]:
        """Empty for a match that is known by its score alone."""
        return self.scores or [result.halves if result else (0, 0) for result in self.results]


def verdict(
    division: Division, halves: Pair, side: Side, results: Iterable[Result | None], forfeits: Sequence[bool]
) -> Verdict:
    """A win by forfeit is a win, however few points are awarded for it."""
    own, other = halves[side], halves[1 - side]
    if not (own or other):
        scoreless = not division.game_points.is_usual and any(result and any(result.halves) for result in results)
        return Verdict.DRAWN if scoreless else Verdict.VOID
    if division.tables.win_by == "over-half" and not any(forfeits):
        own, other = 2 * own, division.boards * division.game_points.win
    return Verdict.WON if own > other else Verdict.DRAWN if own == other else Verdict.LOST


def match_points(
    division: Division,
    halves: Pair,
    results: Sequence[Result | None] = (),
    forfeits: Sequence[bool] = NEITHER,
) -> tuple[Points, Points]:
    """`forfeits` says which sides forfeited the match."""
    tables = division.tables

    def of(side: Side) -> Points:
        match verdict(division, halves, side, results, forfeits):
            case Verdict.WON:
                return tables.win
            case Verdict.DRAWN:
                return tables.draw
            case Verdict.LOST:
                return tables.forfeit if forfeits[side] and tables.forfeit != "loss" else tables.loss
        return 0

    return of(Side.HOME), of(Side.AWAY)


def awarded(division: Division) -> int:
    """The half-points of a team whose opponent forfeits."""
    every_board, score = division.boards * division.game_points.win, division.forfeits.score
    return every_board if score is None else min(score, every_board)


def walkover(division: Division, teams: tuple[TeamName, TeamName], out: tuple[bool, bool]) -> Outcome:
    """A match of a team that has left. It scores as any team forfeit does, also in the tie-breaks by board."""
    home, away = (0 if out[side] else awarded(division) for side in SIDES)
    results, win = (forfeited(*out),) * division.boards, division.game_points.win
    scores = () if division.game_points.is_usual else ((0 if out[0] else win, 0 if out[1] else win),) * division.boards
    points = match_points(division, (home, away), results, out)
    return Outcome(0, teams, MatchKind.LEAGUE, results, (home, away), points, out, False, scores)


def outcome(
    division: Division, match: Match, present: Attendance, findings: Sequence[Finding], ruled: Mapping[int, Result]
) -> Outcome:
    """A result that the RTN has set stands, whatever the card or the findings say."""
    results = [board.result for board in present.boards]
    if not (findings or ruled or any(present.team_forfeit)) and division.game_points.is_usual:
        home = away = 0
        for result in filter(None, results):
            home, away = home + result.halves[0], away + result.halves[1]
        points = match_points(division, (home, away)) if all(results) else None
        return Outcome(match.round, match.teams, match.kind, tuple(results), (home, away), points, NEITHER, False)
    upheld = [[f for f in findings if f.team == team and f.upheld] for team in match.teams]
    out = [present.team_forfeit[s] or any(f.effect is Effect.MATCH_FORFEITED for f in upheld[s]) for s in SIDES]
    results = _after_sanctions(present, upheld, out)
    if ruled:
        results = [ruled.get(number, result) for number, result in enumerate(results, 1)]
    scores = plain = [result.halves if result else (0, 0) for result in results]
    fined = any(finding.penalty.board_points for own in upheld for finding in own)
    if fined or not division.game_points.is_usual:
        card = () if any(out) else present.boards
        sides = (_board_scores(division.game_points, side, card, results, upheld[side], ruled) for side in SIDES)
        scores = list(zip(*sides, strict=True))
    home, away = sum(score[0] for score in scores), sum(score[1] for score in scores)
    if any(out) and not ruled:
        home, away = (0 if out[side] else awarded(division) for side in SIDES)
    if fined:
        home -= sum(finding.penalty.board_points for finding in upheld[0] if not finding.board)
        away -= sum(finding.penalty.board_points for finding in upheld[1] if not finding.board)
    halves = (max(home, 0), max(away, 0))
    points = match_points(division, halves, results, out) if all(results) else None
    under_review = any(f.status is Status.OPEN and f.penalty.changes_points for f in findings)
    scored = Outcome(
        match.round, match.teams, match.kind, tuple(results), halves, points, present.team_forfeit, under_review
    )
    if scores != plain:
        scored = scored._replace(scores=tuple(scores))
    return _with_deductions(division, scored, upheld) if any(upheld) else scored


def total_of(games: GamePoints, boards: Sequence[Board]) -> Pair | None:
    """Each side's board points as played, in halves. None until every board has a result."""
    results = [board.result for board in boards]
    home, away = (max(sum(_board_scores(games, side, boards, results, (), {})), 0) for side in SIDES)
    return (home, away) if all(results) else None


def with_score(division: Division, scored: Outcome, halves: Pair, *, drawn: bool = False) -> Outcome:
    """For a match that is known by its score alone, or whose score a ruling has changed as a whole (art. 14)."""
    points = (
        (division.tables.draw, division.tables.draw)
        if drawn
        else match_points(division, halves, (), scored.team_forfeit)
    )
    return scored._replace(halves=halves, match_points=points)


def lineup_figures(season: Season, match: Match, boards: Sequence[Board]) -> tuple[LineupFigures, LineupFigures]:
    """By the ratings of the day of play. Whoever has only a year of birth was born in the middle of it."""
    day = season.rulebook.day_of(match.starts_at)

    def of(side: Side) -> LineupFigures:
        players = [season.players[one] for board in boards if (one := board.players[side]) and one in season.players]
        ratings = [r for one in players if (r := first_rating(one.ratings_on(day), ("national", "fide", "foreign")))]
        days = (one.birth_date or (one.birth_year and date(one.birth_year, 7, 1)) for one in players)
        births = [born.toordinal() for born in days if born]
        return LineupFigures(sum(ratings), len(ratings), sum(births), len(births))

    return of(Side.HOME), of(Side.AWAY)


def _after_sanctions(
    present: Attendance, upheld: Sequence[Sequence[Finding]], out: Sequence[bool]
) -> list[Result | None]:
    """A lost game gives the opponent the point, unless the opponent was absent or lost it too."""
    results = [board.result for board in present.boards]
    if whole := forfeited(*out):
        return [whole] * len(results)
    for number, result in enumerate(results, 1) if any(upheld) else ():
        lost = [any(_loses(finding, number) for finding in own) for own in upheld]
        if any(lost):
            results[number - 1] = forfeited(*(lost[side] or bool(result and result.absent[side]) for side in SIDES))
    return results


def _loses(finding: Finding, board: int) -> bool:
    if finding.effect is Effect.LOST_FROM_BOARD:
        return (finding.board or 0) <= board
    return finding.effect is Effect.ALL_GAMES_LOST or (finding.effect is Effect.GAME_LOST and finding.board == board)


def _board_scores(
    games: GamePoints,
    side: Side,
    card: Sequence[Board],
    results: Sequence[Result | None],
    upheld: Sequence[Finding],
    ruled: Mapping[int, Result],
) -> list[int]:
    """A board takes only its heaviest sanction, and its absence counts as one."""
    played = [number for number, board in enumerate(card, 1) if board.result and not board.result.is_forfeit]
    above = games.absent if games.absent_above is None else games.absent_above
    scores = []
    for number, result in enumerate(results, 1):
        score = 0 if not result or result.absent[side] else (games.loss, games.draw, games.win)[result.halves[side]]
        if card and number not in ruled:
            score -= max((finding.penalty.board_points for finding in upheld if finding.board == number), default=0)
            if (entered := card[number - 1].result) and entered.absent[side]:
                absence = above if number < max(played, default=0) else games.absent
                score = min(score, absence) if score or any(_loses(one, number) for one in upheld) else absence
        scores.append(score)
    return scores


def _with_deductions(division: Division, scored: Outcome, upheld: Sequence[Sequence[Finding]]) -> Outcome:
    """A rule takes its match points once, on however many boards it was broken."""
    home, away = (tidy(sum({f.code: f.penalty.match_points for f in own}.values())) for own in upheld)
    if division.forfeits.boards_per_point:
        first, second = (sum(finding.code is Code.BOARD_FORFEIT for finding in own) for own in upheld)
        scored = scored._replace(defaults=(first, second))
    return scored._replace(deducted=(home, away))
