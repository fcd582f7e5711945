"""The rounds' tables that are still to be published."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cache

from sqlalchemy import select

from interclub.core.database import db
from interclub.league.models.review import RulingRow
from interclub.league.models.tasks import Job, claimed
from interclub.rules.common.deadline import Deadline
from interclub.rules.league.publication import editions
from interclub.rules.league.review import in_force
from interclub.rules.league.ruling import RulingKind
from interclub.rules.league.season import SeriesCode
from interclub.rules.league.tables import Edition
from interclub.seasons.models import SeasonRow

JOBS = {Edition.PRESS: Job.PRESS, Edition.FULL: Job.TABLES}


@dataclass(frozen=True)
class Awaited:
    """A table that is not published yet."""

    series_id: int
    code: SeriesCode
    round: int
    edition: Edition
    deadline: Deadline

    @property
    def key(self) -> str:
        return f"table:{self.series_id}:{self.round}:{self.edition}"

    @property
    def job(self) -> Job:
        return JOBS[self.edition]

    @property
    def due_at(self) -> datetime:
        return self.deadline.first_late


def unpublished(season: SeasonRow, until: datetime | None = None) -> list[Awaited]:
    if season.knockout:
        return []
    kinds = RulingRow.kind.in_((RulingKind.EXTEND, RulingKind.REVERSE))
    rows = db.session.scalars(select(RulingRow).where(RulingRow.season_id == season.id, kinds))
    rulings, common = in_force(row.record for row in rows), season.common_dates
    due = cache(lambda record: list(editions(season.rulebook, record, common, rulings)))
    return unclaimed(
        [
            Awaited(series.id, series.code, *edition)
            for series in season.series
            for edition in due(replace(series.record, letter=""))
            if until is None or edition[-1].first_late <= until
        ]
    )


def unclaimed(tables: Sequence[Awaited]) -> list[Awaited]:
    done = claimed(table.key for table in tables)
    return [table for table in tables if table.key not in done]
