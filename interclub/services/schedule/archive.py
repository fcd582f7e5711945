"""The published tables, on their way into and out of a season folder."""

from dataclasses import replace

from interclub.rules.league.publication import Published
from interclub.rules.league.rulebook import Deadline
from interclub.rules.league.season import Season
from interclub.services.schedule.items import claim
from interclub.services.schedule.publishing import Awaited
from interclub.services.write import Write
from interclub.store.database import db
from interclub.store.schedule import PublishedTable, published_in
from interclub.store.seasons import SeasonRow


def dump(row: SeasonRow, season: Season) -> Season:
    published = (
        Published(series.code, table.round, table.edition, table.as_of, table.published_at, table.content)
        for series in row.series
        for table in sorted(published_in(series.id), key=lambda table: (table.round, table.edition))
    )
    return replace(season, published=tuple(published))


def restore(write: Write, row: SeasonRow, season: Season) -> None:
    """Each with its claim, so that the tick does not publish it again."""
    ids = {series.code: series.id for series in row.series}
    for table in season.published:
        done = Awaited(ids[table.series], table.series, table.round, table.edition, Deadline(table.as_of, True))
        claim(write, done.job, done.key, done.due_at)
        place = {"series_id": done.series_id, "round": table.round, "edition": table.edition}
        db.session.add(PublishedTable(as_of=table.as_of, published_at=table.at, content=table.content, **place))
