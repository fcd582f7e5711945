"""Keeps the stored findings, results and tables equal to what the rules make of the facts."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, fields, replace
from datetime import date, datetime
from typing import Any

from sqlalchemy import BindParameter, bindparam, select, update
from sqlalchemy.orm import aliased
from sqlalchemy.orm.attributes import set_committed_value

from interclub.core.database import db, records_of, rows_of
from interclub.core.database.changes import TOPICS
from interclub.core.write import Write
from interclub.league import changes
from interclub.league.byes import tell_opponents
from interclub.league.loading import Loaded, load_for_judging, load_matches, load_pairings, load_season, load_teams
from interclub.league.models.matches import HAS_RESULT, Fielded, MatchRow, matches_where, of_clubs
from interclub.league.models.review import (
    FINDING_ORDER,
    FINDING_RECORDS,
    ArisingRow,
    FindingRow,
    findings_in,
    findings_where,
)
from interclub.league.settlement import settle, unsettled
from interclub.rules.league.arising import arising
from interclub.rules.league.codes import Code
from interclub.rules.league.finding import Finding, FindingKey, Status
from interclub.rules.league.judge import Judgement, judge, judge_clubs, late_duties, next_change
from interclub.rules.league.match import Match, MatchKind, TeamName
from interclub.rules.league.ranking import table
from interclub.rules.league.season import Season, SeriesCode
from interclub.rules.league.tables import Standing
from interclub.seasons.models import SeasonRow, SeriesRow, TeamRow

# Every save runs these queries, so they are built once.
_SEASON: BindParameter[int] = bindparam("season")
_ANY_SERIES = select(SeriesRow.id).where(SeriesRow.season_id == _SEASON).limit(1)
_OUTCOMES = select(MatchRow.outcome).where(MatchRow.series_id == bindparam("series"))
_ANY_VERDICTS = select(MatchRow.id, MatchRow.series_id, MatchRow.outcome, MatchRow.bye, MatchRow.reassess_at)
_SEASONS_VERDICTS = _ANY_VERDICTS.where(MatchRow.season_id == _SEASON)
_VERDICTS = _ANY_VERDICTS.where(MatchRow.id.in_(bindparam("matches", expanding=True)))
_STORE_TABLE = update(SeriesRow).where(SeriesRow.id == bindparam("series"))
_EXCLUDED = select(TeamRow.name, TeamRow.excluded_in).where(TeamRow.season_id == _SEASON, TeamRow.excluded_in > 0)
_EXCLUDING_FINDINGS = FINDING_RECORDS.order_by(*FINDING_ORDER).where(
    FindingRow.season_id == _SEASON,
    FindingRow.code.in_(bindparam("codes", expanding=True)),
    FindingRow.status == Status.UPHELD,
)

_HOST = aliased(TeamRow)
_FINDINGS_IN_TURN = (
    FINDING_RECORDS.join(FindingRow.match)
    .join(_HOST, MatchRow.home)
    .where(FindingRow.season_id == _SEASON)
    .order_by(MatchRow.first_date, MatchRow.round, _HOST.name, FindingRow.team_id != _HOST.id, FindingRow.id)
)
_FORFEITING = select(FindingRow.team_id).where(FindingRow.season_id == _SEASON, FindingRow.code == Code.TEAM_FORFEIT)
_TROUBLED = select(TeamRow.series_id).where(
    TeamRow.season_id == _SEASON, TeamRow.id.in_(_FORFEITING) | (TeamRow.excluded_in > 0)
)
#: For other matches the tables speak. After a team forfeit, closing goes through the whole series (art. 35.d).
_BEARS_ON_CLOSING = (MatchRow.kind != MatchKind.LEAGUE) | MatchRow.series_id.in_(_TROUBLED)
_OTHERS_UNPLAYED = (
    select(MatchRow.id, MatchRow.series_id)
    .where(MatchRow.season_id == _SEASON, ~_BEARS_ON_CLOSING, ~MatchRow.bye, ~HAS_RESULT)
    .order_by(MatchRow.round, MatchRow.id)
)
#: More than a page names.
FIRST_UNPLAYED = 100
_CLUBS_DUE = (
    select(TeamRow.club_id)
    .join(MatchRow, TeamRow.id.in_((MatchRow.home_id, MatchRow.away_id)))
    .where(MatchRow.season_id == _SEASON, MatchRow.reassess_at <= bindparam("now"))
)
_THEIR_PLAYERS = select(Fielded.person_id).where(
    Fielded.season_id == _SEASON, Fielded.club_id.in_(bindparam("clubs", expanding=True))
)
_CLUBS_SHARING = select(Fielded.club_id).where(Fielded.season_id == _SEASON, Fielded.person_id.in_(_THEIR_PLAYERS))


@dataclass
class Assessment:
    """A fresh judgement of some clubs' matches, or of all, beside what is stored for them."""

    row: SeasonRow
    loaded: Loaded
    judgement: Judgement
    #: Those that are stored for the matches that were judged.
    findings: Sequence[FindingRow]
    #: None for all.
    clubs: set[int] | None = None

    def changed_matches(self) -> Iterator[tuple[int, dict[str, Any]]]:
        """Each with the id of its series."""
        keys = {match_id: key for key, match_id in self.loaded.match_ids.items()}
        query = _SEASONS_VERDICTS if self.clubs is None else _VERDICTS
        for match_id, series_id, *stored in rows_of(query, season=self.row.id, matches=list(keys)):
            key = keys[match_id]
            fresh = {
                "outcome": self.judgement.outcomes.get(key),
                "bye": key in self.judgement.byes,
                "reassess_at": self.judgement.next_change.get(key),
            }
            if stored != list(fresh.values()):
                yield series_id, {"id": match_id, **fresh}

    def changed_findings(self) -> Iterator[tuple[FindingKey, FindingRow | None, Finding | None]]:
        stored = {row.record.key: row for row in self.findings}
        fresh = {finding.key: finding for finding in self.judgement.findings}
        for key in stored | fresh:
            if key not in stored or stored[key].record != fresh.get(key):
                yield key, stored.get(key), fresh.get(key)


def reassess(
    write: Write,
    season: SeasonRow,
    clubs: Iterable[int] | None = None,
    *,
    card_of: date | None = None,
    imported: bool = False,
) -> None:
    """Judges the season again after a change to these clubs' facts; None for a change that may touch any club."""
    write.change_facts()
    db.session.flush()
    _reassess(write, season, None if clubs is None else set(clubs), card_of, imported=imported)


def _reassess(
    write: Write, season: SeasonRow, clubs: set[int] | None, card_of: date | None = None, *, imported: bool = False
) -> None:
    """Also catches up on what time alone has changed, so that all that is stored holds as of one moment.

    `card_of` is the first date of a match, if only its card and steps have changed. That bears on no earlier date.
    The findings of a season that is just `imported` are not new: they arose when its folder says.
    """
    if not (card_of or rows_of(_ANY_SERIES, season=season.id)):
        return
    now = season.assessed_at = max(write.now, season.assessed_at)
    if clubs is not None:
        due = _clubs_due(season, now)
        clubs, card_of = clubs | due, None if due else card_of
        if not clubs:
            return
    assessment = _assess(season, now, clubs, card_of)
    while not (imported or season.archived) and _record_arisings(assessment, now):
        assessment = _assess(season, now, assessment.clubs, card_of)
    changed = list(assessment.changed_matches())
    byes_before = _byes(season) if assessment.clubs is None else set()
    if changed:
        fresh = [values for _, values in changed]
        topics = None if assessment.clubs is None else list(changes.of_matches(values["id"] for values in fresh))
        db.session.execute(update(MatchRow).execution_options(topics=topics), fresh)
    _store_findings(assessment)
    if assessment.clubs is None:
        turned = _store_exclusions(assessment)
        if turned and not imported:
            tell_opponents(write, turned, byes_before ^ _byes(season))
        for series in season.series:
            series.standings = tuple(assessment.judgement.tables[series.code])
    else:
        for series_id in sorted({series_id for series_id, _ in changed}):
            _store_table(assessment, db.session.get_one(SeriesRow, series_id))
    settle(season, assessment.loaded, assessment.judgement, assessment.clubs, now)


def _byes(season: SeasonRow) -> set[int]:
    return set(db.session.scalars(select(MatchRow.id).where(MatchRow.season_id == season.id, MatchRow.bye)))


def _store_exclusions(assessment: Assessment) -> list[TeamRow]:
    """Gives the teams that have left or returned."""
    turned = []
    for team in db.session.scalars(select(TeamRow).where(TeamRow.season_id == assessment.row.id)):
        was, team.excluded_in = team.excluded_in, assessment.judgement.exclusions.get(team.name)
        if bool(was) != bool(team.excluded_in):
            turned.append(team)
    return turned


def reassess_signed(write: Write, row: MatchRow, season: Season, before: Match, after: Match) -> None:
    """A signature that is in time ends a wait, and changes no finding. So nobody's lineups are judged again."""
    now = row.season.assessed_at = max(write.now, row.season.assessed_at)
    if late_duties(season, now, before) != late_duties(season, now, after) or _clubs_due(row.season, now):
        _reassess(write, row.season, row.clubs, row.first_date)
    else:
        findings = findings_in([row.id])
        row.reassess_at = next_change(season, now, after, [finding.record for finding in findings])


def _assess(season: SeasonRow, now: datetime, clubs: set[int] | None, card_of: date | None) -> Assessment:
    if clubs and (assessment := _assess_clubs(season, now, clubs, card_of)):
        return assessment
    assessment = _assess_all(season, now)
    return _assess_all(season, now) if _lift_deadlines(assessment, now) else assessment


def _record_arisings(assessment: Assessment, now: datetime) -> bool:
    """Starts the time to answer of each finding that has come or got worse. Tells whether there was any."""
    loaded, rows = assessment.loaded, []
    changed = [(row.record if row else None, fresh) for _, row, fresh in assessment.changed_findings() if fresh]
    if not changed:
        return False
    matches = {(match.round, team): match for match in loaded.season.matches for team in match.teams}
    ids = {loaded.match_ids[matches[fresh.round, fresh.team].key] for _, fresh in changed}
    awaited = {match_id: at for match_id, *_, at in rows_of(_VERDICTS, matches=list(ids))}
    for before, fresh in changed:
        match = matches[fresh.round, fresh.team]
        if found := arising(loaded.season.rulebook, match, before, fresh, now, awaited[loaded.match_ids[match.key]]):
            values = asdict(found)
            rows.append(ArisingRow(team_id=loaded.team_ids[values.pop("team")], **values))
    db.session.add_all(rows)
    db.session.flush()
    return bool(rows)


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
    if stored_exclusions(season) != assessment.judgement.exclusions:
        found.append("excluded teams")
    return found + unsettled(season, assessment.loaded, assessment.judgement)


def current_judgement(season: SeasonRow, now: datetime) -> tuple[Loaded, Judgement, int]:
    """The whole season's findings, exclusions and tables, with at least the fixtures and results that closing reads.

    They are read as stored, unless time has changed something that the tick has yet to store. Of the matches without a
    result, the first are there, and one of each series. The number tells how many others are left out.
    """
    if _clubs_due(season, now):
        loaded = load_season(season)
        return loaded, judge(loaded.season, now), 0
    unplayed = rows_of(_OTHERS_UNPLAYED, season=season.id)
    of_series = {series: match_id for match_id, series in reversed(unplayed)}
    sample = {*(match_id for match_id, _series in unplayed[:FIRST_UNPLAYED]), *of_series.values()}
    wanted = _BEARS_ON_CLOSING | MatchRow.id.in_(sample)
    loaded = load_pairings(season, wanted)
    judgement = Judgement(exclusions=stored_exclusions(season), tables=stored_tables(season))
    keys = {match_id: key for key, match_id in loaded.match_ids.items()}
    for match_id, _series, outcome, bye, _at in rows_of(_SEASONS_VERDICTS.where(wanted), season=season.id):
        key = keys.get(match_id)  # a save may have come in between
        if key and outcome:
            judgement.outcomes[key] = outcome
        if key and bye:
            judgement.byes.add(key)
    judgement.findings = records_of(Finding, _FINDINGS_IN_TURN, season=season.id)
    return loaded, judgement, len(unplayed) - len(sample)


def upheld_exclusions(season: SeasonRow) -> list[Finding]:
    codes = sorted({Code.TEAM_FORFEIT, *(code for code, sanction in season.rulebook.sanctions if sanction.excludes)})
    return [one for one in records_of(Finding, _EXCLUDING_FINDINGS, season=season.id, codes=codes) if one.excludes]


def given_findings(season: SeasonRow, clubs: set[int]) -> list[Finding]:
    """What `judge_clubs` must be told."""
    matches = select(MatchRow.id).where(MatchRow.season_id == season.id, of_clubs(clubs))
    return _given(season, findings_where(FindingRow.match_id.in_(matches)))


def _given(season: SeasonRow, in_matches: Sequence[FindingRow]) -> list[Finding]:
    found = (*upheld_exclusions(season), *(row.record for row in in_matches))
    return list({finding.key: finding for finding in found}.values())


def _assess_all(season: SeasonRow, now: datetime) -> Assessment:
    loaded, stored = load_season(season), findings_where(FindingRow.season_id == season.id)
    return Assessment(season, loaded, judge(loaded.season, now), stored)


def _assess_clubs(season: SeasonRow, now: datetime, clubs: set[int], day: date | None) -> Assessment | None:
    """None if an exclusion comes or goes, which may touch any club."""
    clubs = with_linked(season, clubs)
    facts, since = load_for_judging(season, clubs, day), day or date.min
    loaded = facts.since(since)
    stored = findings_in(loaded.match_ids.values())
    judgement = judge_clubs(facts.season, now, clubs, _given(season, stored), since)
    if judgement.exclusions != stored_exclusions(season):
        return None
    # In a list of fixtures only the whole season tells which matches come after the one that excluded a team.
    if judgement.exclusions and any(series.listing for series in facts.season.series.values()):
        return None
    return Assessment(season, loaded, judgement, stored, clubs)


def _clubs_due(season: SeasonRow, now: datetime) -> set[int]:
    return {club for (club,) in rows_of(_CLUBS_DUE, season=season.id, now=now)}


def with_linked(season: SeasonRow, clubs: set[int]) -> set[int]:
    """With every club that has fielded one of their players, and so on."""
    while more := {club for (club,) in rows_of(_CLUBS_SHARING, season=season.id, clubs=list(clubs))} - clubs:
        clubs = clubs | more
    return clubs


def stored_exclusions(season: SeasonRow) -> dict[TeamName, int]:
    return {name: since for name, since in rows_of(_EXCLUDED, season=season.id) if since}


def stored_tables(season: SeasonRow, series: Iterable[int] | None = None) -> dict[SeriesCode, list[Standing]]:
    query = select(SeriesRow.division, SeriesRow.letter, SeriesRow.standings).where(SeriesRow.season_id == season.id)
    rows = rows_of(query if series is None else query.where(SeriesRow.id.in_(series)))
    return {f"{division}{letter}": list(table) for division, letter, table in rows}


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
    """A play-off counts once all its matches are played, and some of those may be other clubs'."""
    outcomes = [outcome for (outcome,) in rows_of(_OUTCOMES, series=series.id) if outcome]
    season = replace(assessment.loaded.season, teams=load_teams(series), matches=())
    if any(outcome.kind is MatchKind.PLAY_OFF for outcome in outcomes):
        play_offs = load_matches(assessment.row, MatchRow.series_id == series.id, MatchRow.kind == MatchKind.PLAY_OFF)
        season = replace(season, matches=tuple(play_offs.values()))
    fresh = tuple(table(season, season.series[series.code], outcomes, assessment.judgement.exclusions))
    if fresh != series.standings:
        values, topics = {"series": series.id, "standings": fresh}, list(changes.of_series([series.id]))
        db.session.connection().execute(_STORE_TABLE, values, execution_options={TOPICS: topics})
        set_committed_value(series, "standings", fresh)
