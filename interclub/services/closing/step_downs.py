"""Art. 32.i: a step-down follows the team's line into the next seasons, whatever the team is called by then."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from interclub.rules.league.decision import Decision, DecisionKind, next_number, standing, step_downs
from interclub.store.closing import decisions_of
from interclub.store.seasons import SeasonRow, all_seasons, teams_of

DAYS_A_YEAR = 365


def with_carried(season: SeasonRow, own: Sequence[Decision]) -> tuple[Decision, ...]:
    """The season's own decisions, and after them one for each team that an earlier season still bars."""
    noted = {decision.team for decision in standing(own, DecisionKind.EARLIER_STEP_DOWN)}
    latest = {line: (ago, at) for ago, at, line in sorted(_earlier(season), reverse=True) if line}
    decisions = list(own)
    for name, team in teams_of(season).items():
        if team.line in latest and name not in noted:
            ago, at = latest[team.line]
            decisions.append(
                Decision(next_number(decisions), DecisionKind.EARLIER_STEP_DOWN, at, name, seasons_ago=ago)
            )
    return tuple(decisions)


def _earlier(season: SeasonRow) -> Iterator[tuple[int, datetime, str]]:
    """How many seasons ago, when, and which line. A year that is not stored counts as a season too."""
    reach = season.rulebook.closing.step_down_seasons
    before = (other for other in all_seasons() if other.first_day < season.first_day)
    for index, other in enumerate(before, 1):
        distance = max(index, round((season.first_day - other.first_day).days / DAYS_A_YEAR))
        if distance > reach:
            return
        teams = teams_of(other)
        for decision in step_downs(decisions_of(other)):
            ago = distance + (decision.seasons_ago or 0)
            if decision.team and ago <= reach:
                yield ago, decision.at, teams[decision.team].line
