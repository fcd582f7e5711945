"""What waits for the RTN, most consequential first."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import case, func, select
from sqlalchemy.orm import joinedload

from interclub.rules.common.results import SIDES
from interclub.rules.league.codes import Code
from interclub.rules.league.finding import Effect, Status
from interclub.rules.league.plea import PleaKind
from interclub.rules.league.review import concerns
from interclub.rules.league.ruling import RulingKind
from interclub.services.actor import Actor
from interclub.store.accounts import Role
from interclub.store.database import db
from interclub.store.matches import WITH_TEAMS, MatchRow, matches_where
from interclub.store.operations import AuditEntry
from interclub.store.review import (
    FindingRow,
    RulingRow,
    findings_in,
    pleas_on,
    rows_in_force,
    rulings_of,
)
from interclub.store.rounds import in_common_round
from interclub.store.seasons import SeasonRow, SeriesRow, TeamRow


@dataclass(frozen=True)
class Filter:
    status: Status | None = Status.OPEN
    #: A common round; with a division, the round of each of its series.
    round: int | None = None
    division: int | None = None
    club_id: int | None = None
    code: Code | None = None


def queue(actor: Actor, season: SeasonRow, wanted: Filter) -> list[FindingRow]:
    """Exclusions, then what changes a match's winner, what changes its score, what a club contests; then by fine."""
    actor.require(Role.RTN)
    columns = (FindingRow.status, FindingRow.round, SeriesRow.division, TeamRow.club_id, FindingRow.code)
    values = (wanted.status, wanted.round if wanted.division else None, wanted.division, wanted.club_id, wanted.code)
    conditions = [column == value for column, value in zip(columns, values, strict=True) if value is not None]
    if wanted.round is not None and not wanted.division:
        conditions.append(FindingRow.match_id.in_(select(MatchRow.id).where(in_common_round(season, wanted.round))))
    query = select(FindingRow).join(TeamRow).join(SeriesRow).where(FindingRow.season_id == season.id, *conditions)
    query = query.options(joinedload(FindingRow.match).options(*WITH_TEAMS), joinedload(FindingRow.team))
    rows = db.session.scalars(query).all()
    pleas = pleas_on(rows)

    def weight(row: FindingRow) -> tuple[int, ...]:
        found = row.record
        contested = any(plea.kind is not PleaKind.ACCEPT for plea in pleas[row.id][-1:])
        scores = (_turns_the_match(row), found.halves > 0, found.effect is not Effect.NONE)
        stakes = (found.excludes, *scores, contested, found.fine)
        return (*(-stake for stake in stakes), row.round, row.team_id, row.board or 0, row.id)

    return sorted(rows, key=weight)


def _turns_the_match(row: FindingRow) -> bool:
    outcome = row.match.outcome
    if not outcome or not row.halves or row.status is Status.UPHELD:
        return False
    side = SIDES[row.team_id == row.match.away_id]
    return 0 <= outcome.halves[side] - outcome.halves[side.other] <= 2 * row.halves


def overtaken(season: SeasonRow) -> list[tuple[MatchRow, list[RulingRow]]]:
    """Matches whose card changed after the RTN last ruled on them, with the rulings that no finding brings back."""
    ruled = select(RulingRow.number).where(
        RulingRow.season_id == season.id,
        RulingRow.round == MatchRow.round,
        (RulingRow.team_id == MatchRow.home_id) | (RulingRow.team_id == MatchRow.away_id),
    )
    matches = {match.subject: match for match in matches_where(MatchRow.season_id == season.id, ruled.exists())}
    saved = func.max(case((AuditEntry.action == "card-saved", AuditEntry.id), else_=0))
    seen = func.max(case((AuditEntry.action.in_(("ruling-made", "rulings-kept")), AuditEntry.id), else_=0))
    query = select(AuditEntry.subject).where(AuditEntry.subject.in_(matches)).group_by(AuditEntry.subject)
    changed = [matches[subject] for subject in db.session.scalars(query.having(saved > seen))]
    if not changed:
        return []
    findings, standing = findings_in(match.id for match in changed), rows_in_force(rulings_of(season))
    return [(match, rulings) for match in changed if (rulings := _left_standing(match, standing, findings))]


def _left_standing(match: MatchRow, rulings: Sequence[RulingRow], findings: Sequence[FindingRow]) -> list[RulingRow]:
    def has_finding(row: RulingRow) -> bool:
        own = (found for found in findings if (found.match_id, found.team_id) == (match.id, row.team_id))
        return any(concerns(row.record, found.record) for found in own)

    return [
        row
        for row in rulings
        if row.round == match.round and row.team in match.teams
        if row.kind in (RulingKind.RESULT, RulingKind.SCORE) or (row.kind is RulingKind.UPHOLD and not has_finding(row))
    ]
