"""What a match is worth, after the rulings (art. 37.b)."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from interclub.rules.common.matches import points_of_both
from interclub.rules.common.results import SIDES, Result, forfeited
from interclub.rules.league.finding import Finding, Status
from interclub.rules.league.forfeits import Attendance
from interclub.rules.league.match import Match, MatchKind, TeamName
from interclub.rules.league.offences.base import Effect
from interclub.rules.league.rulebook import Tables
from interclub.rules.league.ruling import Ruling


class Outcome(NamedTuple):
    round: int
    teams: tuple[TeamName, TeamName]
    kind: MatchKind
    #: What each board counts for; the card keeps the game as it was played.
    results: tuple[Result | None, ...]
    halves: tuple[int, int]
    #: None until every board has a result.
    match_points: tuple[int, int] | None
    team_forfeit: tuple[bool, bool]
    #: Whether an open finding may still change the score or the table.
    under_review: bool


def outcome(
    settings: Tables, match: Match, present: Attendance, findings: Sequence[Finding], ruled: Mapping[int, Result]
) -> Outcome:
    """A result that the RTN has set stands, whatever the card or the findings say."""
    results = _after_sanctions(match, present, [finding for finding in findings if finding.upheld])
    if ruled:
        results = [ruled.get(number, result) for number, result in enumerate(results, 1)]
    home = sum(result.halves[0] for result in results if result)
    away = sum(result.halves[1] for result in results if result)
    points = points_of_both(settings, home, away) if all(results) else None
    under_review = any(f.status is Status.OPEN and f.effect is not Effect.NONE for f in findings)
    return Outcome(
        match.round, match.teams, match.kind, tuple(results), (home, away), points, present.team_forfeit, under_review
    )


def with_score(settings: Tables, scored: Outcome, ruling: Ruling) -> Outcome:
    """Art. 14: the RTN may change the score of a match as a whole."""
    home, away = ruling.home_score or 0, ruling.away_score or 0
    return scored._replace(halves=(home, away), match_points=points_of_both(settings, home, away))


def _after_sanctions(match: Match, present: Attendance, upheld: Sequence[Finding]) -> list[Result | None]:
    results = [board.result for board in present.boards]
    if not upheld and not any(present.team_forfeit):
        return results

    def has(effect: Effect, team: TeamName, board: int | None = None) -> bool:
        return any(f.effect is effect and f.team == team and f.board == board for f in upheld)

    out = (present.team_forfeit[side] or has(Effect.MATCH_FORFEITED, match.teams[side]) for side in SIDES)
    if whole := forfeited(*out):
        return [whole] * len(results)
    for number, result in enumerate(results, 1):
        lost = [has(Effect.ALL_GAMES_LOST, team) or has(Effect.GAME_LOST, team, number) for team in match.teams]
        if any(lost):
            results[number - 1] = forfeited(*(lost[side] or bool(result and result.absent[side]) for side in SIDES))
    return results
