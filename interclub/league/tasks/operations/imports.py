"""Marking the findings that came with an imported season as told, so that no club is mailed about them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from functools import partial

from sqlalchemy import func, select

from interclub.core.actor import SYSTEM
from interclub.core.database import db, snapshot
from interclub.core.write import writing
from interclub.league.loading import Loaded, load_season
from interclub.league.models.matches import CardRow, MatchRow
from interclub.league.models.tasks import Job, claimed, finding_key, imported_at
from interclub.league.tasks.operations.runner import DueTask, claim
from interclub.league.tasks.queries.notes import import_key, is_news
from interclub.rules.league.judge import judge
from interclub.rules.league.season import Season
from interclub.seasons.models import SeasonRow


def new_imports(seasons: Sequence[SeasonRow], now: datetime) -> Iterator[DueTask]:
    """The findings that came with an import count as told. Until that is noted, the season sends no mail."""
    noted = claimed(map(import_key, seasons))
    for season in seasons:
        if import_key(season) not in noted and not season.archived:
            at = imported_at(season.id)
            yield DueTask(
                Job.IMPORT, import_key(season), season.name, at or now, partial(_note_import, season, at, now)
            )


def _note_import(season: SeasonRow, at: datetime | None, now: datetime) -> int:
    keys = set()
    if at:
        with snapshot():
            loaded = load_season(season)
            imported = _as_imported(season, loaded, at)
        found = filter(is_news, judge(imported, at).findings)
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
