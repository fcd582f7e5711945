"""What upholding a finding would do to the match, the table and what the clubs owe."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property

from interclub.rules.league.finding import Finding, Status
from interclub.rules.league.judge import Judgement, judge_clubs, judge_result
from interclub.rules.league.match import Match, TeamName
from interclub.rules.league.ranking import table
from interclub.rules.league.review import NEVER, Review, concerns
from interclub.rules.league.ruling import LOCAL, Ruling, RulingKind
from interclub.rules.league.scoring import Outcome
from interclub.rules.league.season import ClubId, Season, SeriesCode
from interclub.rules.league.tables import Standing


@dataclass(frozen=True)
class Impact:
    #: The match afterwards.
    outcome: Outcome | None
    #: Before and after, for each team of the series whose rank or match points change.
    moves: list[tuple[Standing, Standing]]
    #: What each club comes to owe, in cents; negative for what it receives.
    owed: dict[ClubId, int]


def stays_in_its_match(finding: Finding, beside: Sequence[Finding]) -> bool:
    """Whether upholding it bears on no other finding, such as those `beside` it in its match.

    Towards a repeat or an exclusion, a finding counts unless it is dismissed.
    """
    ruling = _upholding(finding, 0, NEVER)
    covered = [one for one in beside if one.team == finding.team and concerns(ruling, one)]
    return finding.status is not Status.DISMISSED and not finding.excludes and covered == [finding]


def _upholding(finding: Finding, number: int, now: datetime) -> Ruling:
    return Ruling(number, RulingKind.UPHOLD, now, finding.round, finding.team, "", finding.board, finding.code)


class Previewer:
    """`season` has every team and ruling, and the play-offs. The other arguments are as they stand."""

    def __init__(
        self,
        season: Season,
        now: datetime,
        outcomes: Mapping[SeriesCode, Sequence[Outcome]],
        tables: Mapping[SeriesCode, Sequence[Standing]],
        exclusions: Mapping[TeamName, int],
    ) -> None:
        self._season, self._now, self._outcomes, self._exclusions = season, now, outcomes, exclusions
        self._number = max((ruling.number for ruling in season.rulings), default=0) + 1
        self._tables = tables
        self._before: dict[frozenset[ClubId], Judgement] = {}

    def in_match(self, finding: Finding, match: Match, beside: Sequence[Finding]) -> Impact:
        """For one that `stays_in_its_match`."""
        season = self._of_match(match)
        ruled = self._ruled(season, finding)
        upheld = Review(ruled, self._now).settle(finding, match)
        after = judge_result(ruled, self._now, match, [upheld if one == finding else one for one in beside])
        after.exclusions = dict(self._exclusions)
        return self._impact(finding, judge_result(season, self._now, match, beside), after)

    def in_clubs(self, finding: Finding, part: Season, clubs: frozenset[ClubId], given: Sequence[Finding]) -> Impact:
        """For any finding. The other arguments are those of `judge_clubs`."""
        if clubs not in self._before:
            self._before[clubs] = judge_clubs(part, self._now, clubs, given)
        after = judge_clubs(self._ruled(part, finding), self._now, clubs, given)
        return self._impact(finding, self._before[clubs], after)

    def _of_match(self, match: Match) -> Season:
        season = self._season
        return replace(
            season,
            teams={team: season.teams[team] for team in {*match.teams, *self._widely_ruled}},
            rulings=tuple(one for one in season.rulings if one.kind not in LOCAL or one.team in (None, *match.teams)),
        )

    @cached_property
    def _widely_ruled(self) -> set[TeamName]:
        return {ruling.team for ruling in self._season.rulings if ruling.team and ruling.kind not in LOCAL}

    def _ruled(self, season: Season, finding: Finding) -> Season:
        return replace(season, rulings=(*season.rulings, _upholding(finding, self._number, self._now)))

    def _impact(self, finding: Finding, before: Judgement, after: Judgement) -> Impact:
        owed, series = self._owed(after), self._season.teams[finding.team].series
        owed.subtract(self._owed(before))
        standing = {(outcome.round, outcome.teams[0]): outcome for outcome in self._outcomes.get(series, ())}
        # No ruling changes who played, and the opponents' players are not loaded.
        fresh = {
            key: outcome._replace(lineups=standing[key].lineups) if key in standing else outcome
            for key, outcome in after.outcomes.items()
        }
        own = (one for one in fresh.values() if one.round == finding.round and finding.team in one.teams)
        changed = [fresh.get(key, outcome) for key, outcome in standing.items() if key not in after.byes]
        moves = self._moves(series, changed, after.exclusions) if finding.penalty.changes_points else []
        return Impact(next(own, None), moves, {club: cents for club, cents in owed.items() if cents})

    def _owed(self, judgement: Judgement) -> Counter[ClubId]:
        owed: Counter[ClubId] = Counter()
        for due in judgement.dues:
            owed[self._season.teams[due.team].club_id] += due.amount
        return owed

    def _moves(
        self, code: SeriesCode, outcomes: Sequence[Outcome], exclusions: Mapping[TeamName, int]
    ) -> list[tuple[Standing, Standing]]:
        old = {row.team: row for row in self._tables[code]}
        pairs = ((old[row.team], row) for row in table(self._season, self._season.series[code], outcomes, exclusions))
        return [(was, row) for was, row in pairs if (was.rank, was.match_points) != (row.rank, row.match_points)]
