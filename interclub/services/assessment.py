"""Keeps the stored findings, results and tables equal to what the rules make of the facts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, select, update
from sqlalchemy.orm import aliased

from interclub.rules.league.finding import EXCLUDING, Finding, FindingKey, Status
from interclub.rules.league.judge import Judgement, judge, judge_clubs
from interclub.rules.league.match import TeamName
from interclub.rules.league.tables import table
from interclub.services.money.settlement import settle, unsettled
from interclub.store.database import db
from interclub.store.loading import Loaded, load_season
from interclub.store.matches import Fielded, MatchRow, matches_where, of_clubs
from interclub.store.review import FindingRow, findings_where
from interclub.store.seasons import SeasonRow, SeriesRow, TeamRow


@dataclass
class Assessment:
    """A fresh judgement of some clubs' matches, or of all, beside what is stored for them."""

    row: SeasonRow
    loaded: Loaded
    judgement: Judgement
    scope: Sequence[ColumnElement[bool]]
    #: None for all.
    clubs: set[int] | None = None

    def changed_matches(self) -> Iterator[tuple[int, dict[str, Any]]]:
        """Each with the id of its series."""
        keys = {match_id: key for key, match_id in self.loaded.match_ids.items()}
        query = select(MatchRow.id, MatchRow.series_id, MatchRow.outcome, MatchRow.bye, MatchRow.reassess_at)
        for match_id, series_id, *stored in db.session.execute(query.where(*self.scope)).all():
            key = keys[match_id]
            fresh = {
                "outcome": self.judgement.outcomes.get(key),
                "bye": key in self.judgement.byes,
                "reassess_at": self.judgement.next_change.get(key),
            }
            if stored != list(fresh.values()):
                yield series_id, {"id": match_id, **fresh}

    def changed_findings(self) -> Iterator[tuple[FindingKey, FindingRow | None, Finding | None]]:
        stored = {row.record.key: row for row in _findings_in(self.scope)}
        fresh = {finding.key: finding for finding in self.judgement.findings}
        for key in stored | fresh:
            if key not in stored or stored[key].record != fresh.get(key):
                yield key, stored.get(key), fresh.get(key)


def reassess(season: SeasonRow, now: datetime, clubs: set[int] | None) -> None:
    """Also catches up on what time alone has changed, so that all that is stored holds as of one moment."""
    if not season.series:
        return
    now = season.assessed_at = max(now, season.assessed_at)
    if clubs is not None and not (clubs := clubs | _clubs_due(season, now)):
        return
    assessment = None if clubs is None else _assess_clubs(season, now, clubs)
    whole = assessment is None
    assessment = assessment or _assess_all(season, now)
    if whole and _lift_deadlines(assessment, now):
        assessment = _assess_all(season, now)
    changed = list(assessment.changed_matches())
    if changed:
        db.session.execute(update(MatchRow), [values for _, values in changed])
    _store_findings(assessment)
    if whole:
        for team in db.session.scalars(select(TeamRow).where(TeamRow.season_id == season.id)):
            team.excluded_in = assessment.judgement.exclusions.get(team.name)
    touched = {series_id for series_id, _ in changed}
    for series in season.series:
        if whole:
            series.standings = tuple(assessment.judgement.tables[series.code])
        elif series.id in touched:
            _store_table(assessment, series)
    settle(season, assessment.loaded, assessment.judgement, assessment.clubs, now)


def _lift_deadlines(assessment: Assessment, now: datetime) -> bool:
    """Nobody is late for a match whose date passed while it was a bye. Its deadlines return when it is moved."""
    former = matches_where(
        MatchRow.season_id == assessment.row.id, MatchRow.bye, MatchRow.timed, MatchRow.starts_at <= now
    )
    revived = [row for row in former if (row.round, row.home.name) not in assessment.judgement.byes and not row.cards]
    for row in revived:
        row.timed = False
    db.session.flush()
    return bool(revived)


def differences(season: SeasonRow) -> list[str]:
    """Where what is stored differs from the whole season judged afresh."""
    assessment = _assess_all(season, season.assessed_at)
    names = {match_id: key for key, match_id in assessment.loaded.match_ids.items()}
    found = ["result of round {}, {}".format(*names[values["id"]]) for _, values in assessment.changed_matches()]
    found += ["finding {} of round {}, {}".format(*key) for key, _, _ in assessment.changed_findings()]
    tables = assessment.judgement.tables
    found += [f"table of {series.code}" for series in season.series if list(series.standings) != tables[series.code]]
    if _stored_exclusions(season) != assessment.judgement.exclusions:
        found.append("excluded teams")
    return found + unsettled(season, assessment.loaded, assessment.judgement)


def upheld_exclusions(season: SeasonRow) -> list[Finding]:
    conditions = (FindingRow.season_id == season.id, FindingRow.code.in_(EXCLUDING), FindingRow.status == Status.UPHELD)
    return [row.record for row in findings_where(*conditions)]


def given_findings(season: SeasonRow, clubs: set[int]) -> list[Finding]:
    """What `judge_clubs` must be told."""
    in_matches = (row.record for row in _findings_in([MatchRow.season_id == season.id, of_clubs(clubs)]))
    return list({finding.key: finding for finding in (*upheld_exclusions(season), *in_matches)}.values())


def _assess_all(season: SeasonRow, now: datetime) -> Assessment:
    loaded = load_season(season)
    return Assessment(season, loaded, judge(loaded.season, now), [MatchRow.season_id == season.id])


def _assess_clubs(season: SeasonRow, now: datetime, clubs: set[int]) -> Assessment | None:
    """None if an exclusion comes or goes, which may touch any club."""
    clubs = with_linked(season, clubs)
    scope = [MatchRow.season_id == season.id, of_clubs(clubs)]
    loaded = load_season(season, clubs)
    judgement = judge_clubs(loaded.season, now, clubs, given_findings(season, clubs))
    return (
        Assessment(season, loaded, judgement, scope, clubs)
        if judgement.exclusions == _stored_exclusions(season)
        else None
    )


def _findings_in(scope: Sequence[ColumnElement[bool]]) -> Sequence[FindingRow]:
    return findings_where(FindingRow.match_id.in_(select(MatchRow.id).where(*scope)))


def _clubs_due(season: SeasonRow, now: datetime) -> set[int]:
    due = matches_where(MatchRow.season_id == season.id, MatchRow.reassess_at <= now)
    return {club for match in due for club in match.clubs}


def with_linked(season: SeasonRow, clubs: set[int]) -> set[int]:
    """With every club that has fielded one of their players, and so on."""
    other = aliased(Fielded)
    shared = (other.season_id == Fielded.season_id) & (other.person_id == Fielded.person_id)
    query = select(other.club_id).distinct().select_from(Fielded).join(other, shared)
    query = query.where(Fielded.season_id == season.id)
    while more := set(db.session.scalars(query.where(Fielded.club_id.in_(clubs)))) - clubs:
        clubs = clubs | more
    return clubs


def _stored_exclusions(season: SeasonRow) -> dict[TeamName, int]:
    query = select(TeamRow).where(TeamRow.season_id == season.id, TeamRow.excluded_in.is_not(None))
    return {team.name: team.excluded_in for team in db.session.scalars(query) if team.excluded_in}


def _store_findings(assessment: Assessment) -> None:
    loaded = assessment.loaded
    match_of = {(m.round, team): loaded.match_ids[m.key] for m in loaded.season.matches for team in m.teams}
    for (_, round_number, team, _), row, finding in assessment.changed_findings():
        if finding is None:
            db.session.delete(row)
            continue
        place = {"match_id": match_of[round_number, team], "team_id": loaded.team_ids[team]}
        row = row or FindingRow(season_id=assessment.row.id, **place)
        for field in fields(finding):
            if field.name != "team":
                setattr(row, field.name, getattr(finding, field.name))
        db.session.add(row)


def _store_table(assessment: Assessment, series: SeriesRow) -> None:
    season = assessment.loaded.season
    outcomes = filter(None, db.session.scalars(select(MatchRow.outcome).where(MatchRow.series_id == series.id)))
    series.standings = tuple(table(season, season.series[series.code], outcomes, assessment.judgement.exclusions))
