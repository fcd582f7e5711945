"""The reports that scripts rely on, as rows of plain values. Add columns freely; never rename or remove one."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from decimal import Decimal
from typing import Any

from interclub.core.language.wording import worded_as
from interclub.league.labels import findings
from interclub.league.labels.closing import explanation
from interclub.rules.common.ids import shown_club
from interclub.rules.league.closing import preview
from interclub.rules.league.decision import DecisionKind, published
from interclub.rules.league.judge import Judgement, judge
from interclub.rules.league.offences.lists import list_problems
from interclub.rules.league.season import Season
from interclub.rules.league.tables import Standing

Row = dict[str, Any]


@dataclass(frozen=True)
class Report:
    columns: tuple[str, ...]
    rows: Callable[[Season, Judgement], Iterable[Row]]


def report(name: str, season: Season, now: datetime, *, assume_upheld: bool = False) -> list[Row]:
    """What was published at closing counts as a fact, unless the rulings are to be assumed otherwise."""
    made = (one for one in season.decisions if one.at <= now)
    kept = tuple(one for one in made if not (assume_upheld and one.kind is DecisionKind.CLOSE))
    season = replace(season, decisions=kept)
    judgement = judge(season, now, assume_upheld=assume_upheld)
    if season.rehearsal and not assume_upheld:
        judgement.dues = []
    with worded_as(season.rulebook):
        return list(REPORTS[name].rows(season, judgement))


def standing_row(division: int, letter: str, standing: Standing) -> Row:
    return {
        "division": division,
        "series": letter,
        "rank": standing.rank,
        "team": standing.team,
        "played": standing.played,
        "match_points": standing.match_points,
        "board_points": Decimal(standing.halves) / 2,
        "excluded": standing.excluded_in is not None,
    }


def _euros(cents: int) -> Decimal:
    return Decimal(cents).scaleb(-2)


def _standings(season: Season, judgement: Judgement) -> Iterator[Row]:
    for series in sorted(season.series.values(), key=lambda series: (series.division, series.letter)):
        yield from (standing_row(series.division, series.letter, row) for row in judgement.tables[series.code])


def _findings(season: Season, judgement: Judgement) -> Iterator[Row]:
    names = {player: season.players[player].last_name for player in findings.players_in(judgement.findings)}
    for finding in sorted(judgement.findings, key=lambda f: (f.round, f.team, f.board or 0, f.code)):
        yield {
            "round": finding.round,
            "team": finding.team,
            "board": finding.board,
            "player_id": finding.player_id,
            "code": str(finding.code),
            "article": season.rulebook.article(finding.code),
            "status": finding.status.value,
            "explanation": findings.sentence(finding, season.rulebook, names),
        }


def _fines(season: Season, judgement: Judgement) -> Iterator[Row]:
    for due in sorted(judgement.dues, key=lambda due: (due.round, due.team, due.board or 0, due.kind)):
        yield {
            "round": due.round,
            "team": due.team,
            "board": due.board,
            "kind": due.kind.value,
            "amount": _euros(due.amount),
            "article": due.article(season.rulebook),
        }


def _lists(season: Season, judgement: Judgement) -> Iterator[Row]:
    for problem in list_problems(season):
        yield {
            "club_id": shown_club(problem.club_id),
            "player_id": problem.player_id,
            "team": problem.team,
            "code": problem.code.value,
            "article": season.rulebook.article(problem.code),
        }


def _movements(season: Season, judgement: Judgement) -> Iterator[Row]:
    for placing in (published(season.decisions) or preview(season, judgement).revision).placings:
        division = season.teams[placing.team].division
        if placing.to_division != division:
            yield {
                "team": placing.team,
                "from_division": division,
                "to_division": placing.to_division,
                "reason": placing.reason.value,
                "tie": placing.tie and placing.tie.value,
                "explanation": explanation(placing),
            }


REPORTS = {
    "standings": Report(
        ("division", "series", "rank", "team", "played", "match_points", "board_points", "excluded"), _standings
    ),
    "findings": Report(("round", "team", "board", "player_id", "code", "article", "status", "explanation"), _findings),
    "fines": Report(("round", "team", "board", "kind", "amount", "article"), _fines),
    "movements": Report(("team", "from_division", "to_division", "reason", "tie", "explanation"), _movements),
    "lists": Report(("club_id", "player_id", "team", "code", "article"), _lists),
}
