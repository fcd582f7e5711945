"""What waits for the RTN, and what upholding it would do."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from sqlalchemy import case, func, select
from sqlalchemy.orm import aliased, joinedload

from interclub.core.actor import Actor
from interclub.core.database import db
from interclub.core.models import AuditEntry
from interclub.core.users import Role
from interclub.league.assessment import given_findings, stored_exclusions, stored_tables
from interclub.league.loading import load_for_judging, load_some
from interclub.league.models.matches import WITH_TEAMS, Fielded, MatchRow, in_common_round, match_subject, matches_where
from interclub.league.models.review import (
    PLEADED_SINCE_RULED,
    FindingRow,
    PleaRow,
    RulingRow,
    findings_in,
    pleas_on,
    rows_in_force,
    rulings_of,
)
from interclub.rules.common.results import SIDES
from interclub.rules.league.finding import Status
from interclub.rules.league.impact import Impact, Previewer, stays_in_its_match
from interclub.rules.league.match import MatchKind
from interclub.rules.league.offences.base import Effect
from interclub.rules.league.plea import PleaKind
from interclub.rules.league.review import concerns
from interclub.rules.league.ruling import RulingKind
from interclub.rules.league.scoring import Outcome
from interclub.rules.league.season import Season, SeriesCode
from interclub.seasons.models import SeasonClub, SeasonRow, SeriesRow, TeamRow


@dataclass(frozen=True)
class Filter:
    #: With the open findings come the upheld ones against which the club has since pleaded force majeure.
    status: Status | None = Status.OPEN
    #: A common round; with a division, the round of each of its series.
    round: int | None = None
    division: int | None = None
    club_id: int | None = None
    code: str | None = None


def queue(actor: Actor, season: SeasonRow, wanted: Filter) -> list[FindingRow]:
    """Exclusions, then what changes a match's winner, what changes its score, what a club contests; then by fine."""
    actor.require(Role.RTN)
    columns = (FindingRow.round, SeriesRow.division, TeamRow.club_id, FindingRow.code)
    values = (wanted.round if wanted.division else None, wanted.division, wanted.club_id, wanted.code)
    conditions = [column == value for column, value in zip(columns, values, strict=True) if value is not None]
    if wanted.status is Status.OPEN:
        conditions.append((FindingRow.status == Status.OPEN) | PLEADED_SINCE_RULED)
    elif wanted.status:
        conditions.append(FindingRow.status == wanted.status)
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


def summary(row: FindingRow, pleas: Sequence[PleaRow], impact: Impact | None) -> tuple[object, ...]:
    """What the queue shows of a finding, and so what its own buttons confirm."""
    return (row.record, [plea.id for plea in pleas], impact)


def _turns_the_match(row: FindingRow) -> bool:
    outcome = row.match.outcome
    if not outcome or not row.halves or row.status is Status.UPHELD:
        return False
    side = SIDES[row.team_id == row.match.away_id]
    return 0 <= outcome.halves[side] - outcome.halves[side.other] <= 2 * row.halves


def overtaken(season: SeasonRow) -> list[tuple[MatchRow, list[RulingRow]]]:
    """Matches whose card changed after the RTN last ruled on them, with the rulings that no finding brings back."""
    # From the rulings to the matches: the other way, SQLite goes through all the rulings for each match.
    plays = (RulingRow.team_id == MatchRow.home_id) | (RulingRow.team_id == MatchRow.away_id)
    ruled = select(MatchRow.id).join_from(RulingRow, MatchRow, plays & (RulingRow.round == MatchRow.round))
    ids = db.session.scalars(ruled.where(RulingRow.season_id == season.id))
    matches = {match_subject(match_id): match_id for match_id in ids}
    saved = func.max(case((AuditEntry.action == "card-saved", AuditEntry.id), else_=0))
    seen = func.max(case((AuditEntry.action.in_(("ruling-made", "rulings-kept")), AuditEntry.id), else_=0))
    query = select(AuditEntry.subject).where(AuditEntry.subject.in_(matches)).group_by(AuditEntry.subject)
    changed = [matches[subject] for subject in db.session.scalars(query.having(saved > seen))]
    if not changed:
        return []
    findings, standing = findings_in(changed), rows_in_force(rulings_of(season))
    rows = matches_where(MatchRow.id.in_(changed))
    return [(match, rulings) for match in rows if (rulings := _left_standing(match, standing, findings))]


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


def impacts(season: SeasonRow, rows: Sequence[FindingRow]) -> dict[int, Impact]:
    """By the id of each finding that is not upheld."""
    rows = [row for row in rows if row.status is not Status.UPHELD]
    if not rows:
        return {}
    series, match_ids = {row.team.series_id for row in rows}, {row.match_id for row in rows}
    loaded = load_some(season, MatchRow.id.in_(match_ids) | (MatchRow.kind == MatchKind.PLAY_OFF))
    stored = (_outcomes(series), stored_tables(season, series), stored_exclusions(season))
    previewer, beside = Previewer(loaded.season, season.assessed_at, *stored), defaultdict(list)
    for one in findings_in(match_ids):
        beside[one.match_id].append(one.record)
    found = {
        row.id: previewer.in_match(row.record, loaded.match(row.match), beside[row.match_id])
        for row in rows
        if stays_in_its_match(row.record, beside[row.match_id])
    }
    return found | _in_clubs(season, loaded.season, previewer, [row for row in rows if row.id not in found])


def _in_clubs(season: SeasonRow, whole: Season, previewer: Previewer, rows: Sequence[FindingRow]) -> dict[int, Impact]:
    """The clubs are loaded together but judged apart, since each preview judges all of its clubs again.

    `whole` has every team and ruling, and the play-offs.
    """
    if not rows:
        return {}
    circles = {club: circle for circle in _circles(season, {row.team.club_id for row in rows}) for club in circle}
    own, given = load_for_judging(season, circles).season, given_findings(season, set(circles))
    play_offs = (match for match in whole.matches if match.kind is MatchKind.PLAY_OFF)
    matches = {match.key: match for match in (*play_offs, *own.matches)}
    loaded = replace(
        whole, players=own.players, lists=own.lists, matches=tuple(map(matches.__getitem__, sorted(matches)))
    )
    return {
        row.id: previewer.in_clubs(row.record, _part_of(loaded, circle), circle, given)
        for row in rows
        for circle in (circles[row.team.club_id],)
    }


def _circles(season: SeasonRow, clubs: set[int]) -> set[frozenset[int]]:
    """Each club with those that have fielded one of its players, and so on (art. 33.e)."""
    other = aliased(Fielded)
    shared = (
        other.season_id == Fielded.season_id,
        other.person_id == Fielded.person_id,
        other.club_id > Fielded.club_id,
    )
    pairs = select(Fielded.club_id, other.club_id).where(Fielded.season_id == season.id, *shared).distinct()
    circles = {club: frozenset([club]) for club in clubs}
    for pair in db.session.execute(pairs):
        joined = frozenset[int]().union(*(circles.get(club, {club}) for club in pair))
        circles |= dict.fromkeys(joined, joined)
    return {circles[club] for club in clubs}


def _part_of(season: Season, clubs: frozenset[int]) -> Season:
    teams = {name for name, team in season.teams.items() if team.club_id in clubs}
    matches = tuple(
        match for match in season.matches if match.kind is MatchKind.PLAY_OFF or not teams.isdisjoint(match.teams)
    )
    lists = {club: own for club, own in season.lists.items() if club in clubs}
    return replace(season, matches=matches, lists=lists, loaded_clubs=clubs)


def _outcomes(series: set[int]) -> dict[SeriesCode, list[Outcome]]:
    found = defaultdict(list)
    query = select(SeriesRow.division, SeriesRow.letter, MatchRow.outcome).join(MatchRow.series)
    for division, letter, outcome in db.session.execute(query.where(MatchRow.series_id.in_(series))):
        if outcome:
            found[f"{division}{letter}"].append(outcome)
    return found


def clubs_by_name(season: SeasonRow) -> dict[int, str]:
    query = select(SeasonClub).where(SeasonClub.season_id == season.id).order_by(SeasonClub.name)
    return {club.id: club.name for club in db.session.scalars(query)}
