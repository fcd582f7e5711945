"""What the RTN of the invented league has decided: everything up to the round before last."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime, time, timedelta

from interclub.demo.featured import CURRENT_ROUND, match_days
from interclub.rules.common.results import Result, Side
from interclub.rules.league.codes import Code
from interclub.rules.league.finding import Finding
from interclub.rules.league.judge import judge
from interclub.rules.league.offences import ROUTINE
from interclub.rules.league.ruling import Ruling, RulingKind
from interclub.rules.league.season import Season

LAST_RULED_ROUND = CURRENT_ROUND - 2
UPHELD: dict[str, str] = {
    Code.BOARD_ORDER: "The captain confirms that the games were played in the order on the card.",
    Code.UNQUALIFIED: "The player joined after the strength list was filed, and was never added to it.",
    Code.TITULAR: "The club was heard. A titular may only help out in a higher division.",
    Code.RESERVE_CAP: "The player is no titular of this team, and is rated too high to stand in for it.",
    Code.DOUBLE_BOOKING: "Both cards name the player, and the club gave no explanation.",
    Code.AVERAGE_RATING: "The club was heard. Absences in the higher team do not lift the rule on averages.",
    Code.TEAM_FORFEIT: "The club cannot raise a team any more, and does not plead force majeure.",
}
#: For the first finding with that code.
DISMISSED: dict[str, str] = {
    Code.BOARD_ORDER: "The scoresheets show that both players sat at the right board; only the card was wrong.",
    Code.BOARD_FORFEIT: "Force majeure: the player was taken to hospital the day before.",
    Code.LATE_RESULT: "The venue had a power cut; the captain phoned the result through that evening.",
}
RESULT_REASON = "The home player's phone rang during play, as both captains report. The game is lost."


def invent_rulings(season: Season, now: datetime) -> tuple[Ruling, ...]:
    last_day = match_days(season)[LAST_RULED_ROUND - 1]
    past = replace(season, matches=tuple(m for m in season.matches if m.first_date <= last_day))
    findings = judge(past, now).findings
    rulings = sorted([*_on_findings(past, findings), _changed_result(past, findings)], key=lambda ruling: ruling.at)
    return tuple(replace(ruling, number=number) for number, ruling in enumerate(rulings, 1))


def _on_findings(season: Season, findings: Sequence[Finding]) -> Iterator[Ruling]:
    excuses = dict(DISMISSED)
    for finding in findings:
        if reason := excuses.pop(finding.code, None):
            kind = RulingKind.DISMISS
        elif reason := UPHELD.get(finding.code):
            kind = RulingKind.UPHOLD
        else:
            continue
        # A plea against a routine finding is heard before the finding upholds itself.
        days = season.rulebook.review.plea_days + (-2 if finding.code in ROUTINE else 1)
        at = _evening(season, finding.round, finding.team, days)
        yield Ruling(
            0, kind, at, finding.round, finding.team, reason, finding.board, finding.code, seen=finding.fingerprint
        )


def _changed_result(season: Season, findings: Sequence[Finding]) -> Ruling:
    """On a drawn top board, in a match with nothing else the matter."""
    at_fault = {finding.team for finding in findings}
    match = next(
        match
        for match in reversed(season.matches)
        if match.card and match.card.boards[0].result is Result.DRAW and at_fault.isdisjoint(match.teams)
    )
    team = match.teams[Side.HOME]
    at = _evening(season, match.round, team, 5)
    return Ruling(0, RulingKind.RESULT, at, match.round, team, RESULT_REASON, board=1, result=Result.AWAY_WINS)


def _evening(season: Season, number: int, team: str, days_later: int) -> datetime:
    day = season.series[season.teams[team].series].dates[number - 1]
    return season.rulebook.moment(day + timedelta(days=days_later), time(20, 30))
