"""Telling a club of its findings: that one is open to its answer, has upheld itself, or has lapsed (art. 14)."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from functools import partial

from sqlalchemy import func, select

from interclub.rules.common.results import Side
from interclub.rules.league.finding import Finding, Status
from interclub.rules.league.judge import judge
from interclub.rules.league.review import plea_deadline
from interclub.rules.league.season import Season
from interclub.services.actor import SYSTEM
from interclub.services.pleas import EXCUSABLE
from interclub.services.schedule.items import Item, claim
from interclub.services.schedule.notes import Note
from interclub.services.write import writing
from interclub.store.database import db, snapshot
from interclub.store.loading import Loaded, load_season
from interclub.store.matches import CardRow, MatchRow
from interclub.store.review import FindingRow, findings_where
from interclub.store.schedule import Job, claimed, finding_key, imported_at
from interclub.store.seasons import SeasonRow, TeamRow


def findings_of(season: SeasonRow, clubs: Collection[int] | None) -> Sequence[FindingRow]:
    teams = select(TeamRow.id).where(TeamRow.club_id.in_(clubs or ()))
    return findings_where(
        FindingRow.season_id == season.id, *([] if clubs is None else [FindingRow.team_id.in_(teams)])
    )


def news(season: SeasonRow, clubs: Collection[int] | None = None) -> Iterator[Note]:
    """Each finding as it stands: one that is already past its time to plead gets no invitation any more."""
    rows = [row for row in findings_of(season, clubs) if _is_news(row.record)]
    query = select(MatchRow.id, MatchRow.home_id, MatchRow.starts_at).where(MatchRow.id.in_({r.match_id for r in rows}))
    matches = {match_id: (home_id, starts_at) for match_id, home_id, starts_at in db.session.execute(query)}
    for row in rows:
        finding, (home_id, starts_at) = row.record, matches[row.match_id]
        yield Note(
            Job.FINDINGS,
            finding_key(row.team_id, finding, finding.status),
            season.assessed_at,
            season.id,
            row.team.club_id,
            row.match_id,
            Side.HOME if row.team_id == home_id else Side.AWAY,
            plea_deadline(season.rulebook, starts_at) if finding.code in EXCUSABLE else None,
            (finding,),
        )


def _is_news(finding: Finding) -> bool:
    """A ruling sends its own mail."""
    return finding.status in (Status.OPEN, Status.LAPSED) or (finding.upheld and finding.ruling is None)


def import_key(season: SeasonRow) -> str:
    return f"import:{season.id}"


def new_imports(seasons: Sequence[SeasonRow], now: datetime) -> Iterator[Item]:
    """The findings that came with an import count as told. Until that is noted, the season sends no mail."""
    noted = claimed(map(import_key, seasons))
    for season in seasons:
        if import_key(season) not in noted and not season.archived:
            at = imported_at(season.id)
            yield Item(Job.IMPORT, import_key(season), season.name, at or now, partial(_note_import, season, at, now))


def _note_import(season: SeasonRow, at: datetime | None, now: datetime) -> int:
    keys = set()
    if at:
        with snapshot():
            loaded = load_season(season)
            imported = _as_imported(season, loaded, at)
        found = filter(_is_news, judge(imported, at).findings)
        keys = {finding_key(loaded.team_ids[finding.team], finding, finding.status) for finding in found}
    with writing(SYSTEM, now) as write:
        if claimed([import_key(season)]):
            return 0
        for key in (import_key(season), *keys):
            claim(write, Job.IMPORT, key, at or now)
        return 1


def _as_imported(season: SeasonRow, loaded: Loaded, at: datetime) -> Season:
    """A folder may hold cards that are dated after its import; they have no author."""
    query = select(CardRow.match_id, func.max(CardRow.at)).join(MatchRow).group_by(CardRow.match_id)
    query = query.where(MatchRow.season_id == season.id, CardRow.author_id.is_(None), CardRow.at > at)
    later = dict(db.session.execute(query).all())
    matches = tuple(match.as_of(later.get(loaded.match_ids[match.key], at)) for match in loaded.season.matches)
    return replace(loaded.season.as_of(at), matches=matches)
