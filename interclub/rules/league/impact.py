"""What upholding a finding would do to the match, the table and what the clubs owe."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from interclub.rules.league.finding import Finding
from interclub.rules.league.judge import Judgement, judge_clubs
from interclub.rules.league.match import TeamName
from interclub.rules.league.ranking import table
from interclub.rules.league.ruling import Ruling, RulingKind
from interclub.rules.league.scoring import Outcome
from interclub.rules.league.season import ClubId, Season
from interclub.rules.league.tables import Standing


@dataclass(frozen=True)
class Impact:
    #: The match afterwards.
    outcome: Outcome | None
    #: Before and after, for each team of the series whose rank or match points change.
    moves: list[tuple[Standing, Standing]]
    #: What each club comes to owe, in cents; negative for what it receives.
    owed: dict[ClubId, int]


class Previewer:
    """For findings of `clubs`; the arguments are those of `judge_clubs`."""

    def __init__(self, season: Season, now: datetime, clubs: Collection[ClubId], given: Sequence[Finding]) -> None:
        self._season, self._now, self._clubs, self._given = season, now, clubs, given
        self._before = judge_clubs(season, now, clubs, given)

    def upholding(self, finding: Finding, outcomes: Iterable[Outcome]) -> Impact:
        """`outcomes` are those of the team's series as they stand."""
        season = self._season
        number = max((ruling.number for ruling in season.rulings), default=0) + 1
        ruling = Ruling(
            number, RulingKind.UPHOLD, self._now, finding.round, finding.team, "", finding.board, finding.code
        )
        after = judge_clubs(replace(season, rulings=(*season.rulings, ruling)), self._now, self._clubs, self._given)
        owed = self._owed(after)
        owed.subtract(self._owed(self._before))
        own = (o for o in after.outcomes.values() if o.round == finding.round and finding.team in o.teams)
        moves = self._moves(finding.team, list(outcomes), after) if finding.penalty.changes_points else []
        return Impact(next(own, None), moves, {club: cents for club, cents in owed.items() if cents})

    def _owed(self, judgement: Judgement) -> Counter[ClubId]:
        owed: Counter[ClubId] = Counter()
        for due in judgement.dues:
            owed[self._season.teams[due.team].club_id] += due.amount
        return owed

    def _moves(self, team: TeamName, outcomes: list[Outcome], after: Judgement) -> list[tuple[Standing, Standing]]:
        series = self._season.series[self._season.teams[team].series]
        keyed = {(outcome.round, outcome.teams[0]): outcome for outcome in outcomes}
        changed = [after.outcomes.get(key, outcome) for key, outcome in keyed.items() if key not in after.byes]
        old = {row.team: row for row in table(self._season, series, outcomes, self._before.exclusions)}
        pairs = ((old[row.team], row) for row in table(self._season, series, changed, after.exclusions))
        return [(was, row) for was, row in pairs if (was.rank, was.match_points) != (row.rank, row.match_points)]
