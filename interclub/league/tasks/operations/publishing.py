"""Publishing each round's tables, as they stood at their time."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from functools import cache, partial

from interclub.core.actor import SYSTEM
from interclub.core.database import db, snapshot
from interclub.core.write import writing
from interclub.league.loading import load_season
from interclub.league.models.tasks import Job, PublishedTable
from interclub.league.press import operations as press
from interclub.league.tasks.operations.runner import DueTask, claim
from interclub.league.tasks.queries.tables import Awaited, unclaimed
from interclub.rules.league.publication import Snapshot
from interclub.rules.league.season import Season
from interclub.rules.league.tables import Edition
from interclub.seasons.models import SeasonRow


def publications(season: SeasonRow, due: Sequence[Awaited], now: datetime) -> Iterator[DueTask]:
    """One item per moment, so that the season is loaded once and judged once for all its series."""
    groups: dict[tuple[Job, datetime], list[Awaited]] = defaultdict(list)
    for table in due:
        groups[table.job, table.deadline.at].append(table)
    load = cache(partial(_load, season))
    for (job, moment), tables in groups.items():
        key = f"{job}:{season.id}:{int(moment.timestamp())}"
        yield DueTask(job, key, season.name, tables[0].due_at, partial(_publish, season, load, tables, moment, now))


def _load(season: SeasonRow) -> Season:
    with snapshot():
        return load_season(season).season


def _publish(
    season: SeasonRow, load: Callable[[], Season], tables: Sequence[Awaited], moment: datetime, now: datetime
) -> int:
    """The judging needs no lock: it reads only what was there at a moment that is past."""
    if not unclaimed(tables):
        return 0
    then = Snapshot(load(), moment)
    contents = {table: then.publication(table.code, table.round, table.edition) for table in tables}
    reports = {table: then.report(table.code, table.round) for table in tables if table.edition is Edition.PRESS}
    with writing(SYSTEM, now) as write:
        remaining = unclaimed(tables)
        for table in remaining:
            claim(write, table.job, table.key, table.due_at)
            place = {"series_id": table.series_id, "round": table.round, "edition": table.edition}
            db.session.add(PublishedTable(as_of=moment, published_at=now, content=contents[table], **place))
        press.mail(write, season, [reports[table] for table in remaining if table in reports], moment)
        return len(remaining)
