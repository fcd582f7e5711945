"""Compares each table with the source's, and finds the cause of every difference."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum

from sqlalchemy import select

from interclub.core.confirmation import fingerprint
from interclub.core.database import db
from interclub.league.loading import load_fixtures
from interclub.league.models.matches import MatchRow
from interclub.league.models.review import FindingRow, findings_where
from interclub.league.moving_over.formats.records import SourceRow, SourceState
from interclub.league.moving_over.queries.merging import boards_of, card_key
from interclub.rules.league.finding import Status
from interclub.rules.league.match import Match, MatchKind, TeamName
from interclub.rules.league.offences.base import Effect
from interclub.rules.league.ranking import is_struck
from interclub.rules.league.ruling import ReasonCode
from interclub.rules.league.scoring import Outcome
from interclub.rules.league.season import SeriesCode
from interclub.rules.league.tables import Standing
from interclub.seasons.models import SeasonRow, SeriesRow

#: A team's match points and half-points.
Points = tuple[float, int]
NOTHING: Points = (0, 0)


class CauseKind(StrEnum):
    EXCLUSION = "exclusion"
    RULING = "ruling"
    CARD = "card"
    #: The same score gives other match points.
    SCALE = "scale"
    #: The source counts a match that is incomplete here, or the reverse.
    COUNTING = "counting"
    #: The source's table is not the sum of its own matches.
    SOURCE_TOTAL = "source-total"
    TIE_BREAK = "tie-break"
    OTHER_TEAMS = "other-teams"


@dataclass(frozen=True)
class DifferenceCause:
    kind: CauseKind
    #: For a match: its id and round, the opponent, and what it gives the team here and at the source.
    match_id: int | None = None
    round: int | None = None
    opponent: TeamName = ""
    here: Points = NOTHING
    there: Points = NOTHING


@dataclass(frozen=True)
class ComparedRow:
    here: Standing
    there: SourceRow
    #: None if the source has no table.
    place: int | None
    #: Empty if they agree.
    causes: tuple[DifferenceCause, ...]


def compared(row: SeasonRow, state: SourceState) -> dict[SeriesCode, list[ComparedRow]]:
    comparison = _Comparison(row, state)
    return {series.code: list(comparison.rows(series)) for series in row.series}


class _Comparison:
    def __init__(self, row: SeasonRow, state: SourceState) -> None:
        loaded = load_fixtures(row)
        self._season, self._ids, self._state = loaded.season, loaded.match_ids, state
        query = select(MatchRow.id, MatchRow.outcome).filter_by(season_id=row.id)
        self._outcomes: Mapping[int, Outcome | None] = dict(db.session.execute(query).all())
        self._scores = {(score.round, score.home): score for score in state.scores}
        self._matches: dict[TeamName, list[Match]] = defaultdict(list)
        for match in (match for match in loaded.season.matches if match.kind is MatchKind.LEAGUE):
            for team in match.teams:
                self._matches[team].append(match)
        own = (ruling for ruling in loaded.season.rulings if ruling.reason_code is not ReasonCode.PULLED)
        upheld = findings_where(FindingRow.season_id == row.id, FindingRow.status == Status.UPHELD)
        made_here = {ruling.number: (ruling.round, ruling.team) for ruling in own}
        sanctioned = (one.record for one in upheld if one.ruling in made_here and one.record.effect is not Effect.NONE)
        self._ruled = {*made_here.values(), *((finding.round, finding.team) for finding in sanctioned)}

    def rows(self, series: SeriesRow) -> Iterator[ComparedRow]:
        table = self._state.tables.get(series.code, ())
        theirs = {one.team: (place, one) for place, one in enumerate(table, 1)}
        excluded = {one.team: one.excluded_in for one in series.standings if one.excluded_in}
        struck = {row.team for row in series.standings if is_struck(series.rules, len(series.dates), row)}
        for here in series.standings:
            place, there = theirs.get(here.team, (None, SourceRow(here.team, 0, 0)))
            causes: tuple[DifferenceCause, ...] = ()
            sharing = sum(other.rank == here.rank for other in series.standings)
            if (here.match_points, here.halves) != (there.match_points, there.halves):
                causes = tuple(self._causes(there, set(excluded), struck))
            elif bool(here.excluded_in) != (here.team in self._state.forfeited):
                causes = (DifferenceCause(CauseKind.EXCLUSION),)
            elif place and not here.rank <= place < here.rank + sharing:
                points = (here.match_points, here.halves)
                level = series.standings[min(place, len(series.standings)) - 1]
                is_tie = (level.match_points, level.halves) == points
                causes = (DifferenceCause(CauseKind.TIE_BREAK if is_tie else CauseKind.OTHER_TEAMS),)
            yield ComparedRow(here, there, place, causes)

    def _causes(self, there: SourceRow, excluded: set[TeamName], struck: set[TeamName]) -> Iterator[DifferenceCause]:
        team, disputed = there.team, excluded.symmetric_difference(self._state.forfeited)
        if team in disputed:
            yield DifferenceCause(CauseKind.EXCLUSION)
            return
        total = NOTHING
        for match in () if team in excluded else self._matches[team]:
            side, match_id = match.teams.index(team), self._ids[match.key]
            outcome, score = self._outcomes[match_id], self._scores.get(match.key)
            here: tuple[float, int] = NOTHING
            if outcome and outcome.match_points and struck.isdisjoint(match.teams):
                here = (outcome.match_points[side], outcome.halves[side])
            theirs = (score.match_points[side], score.halves[side]) if score else NOTHING
            total = (total[0] + theirs[0], total[1] + theirs[1])
            if here != theirs:
                opponent = match.teams[1 - side]
                kind = CauseKind.EXCLUSION if opponent in disputed else self._kind(match, here[1] == theirs[1])
                yield DifferenceCause(kind, match_id, match.round, opponent, here, theirs)
        if total != (there.match_points, there.halves):
            yield DifferenceCause(CauseKind.SOURCE_TOTAL, here=total, there=(there.match_points, there.halves))

    def _kind(self, match: Match, same_board_points: bool) -> CauseKind:
        if any((match.round, team) in self._ruled for team in match.teams):
            return CauseKind.RULING
        if self._state.fingerprints.get(card_key(self._season, match)) != fingerprint(boards_of(match)):
            return CauseKind.CARD
        return CauseKind.SCALE if same_board_points else CauseKind.COUNTING
