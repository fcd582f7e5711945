"""The tick as the RTN sees it: whether it runs, and what comes next."""

from collections import Counter
from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy import func, select

from interclub.services.disputes.due import next_window
from interclub.services.schedule.outlook import outlook
from interclub.store.database import db
from interclub.store.matches import MatchRow
from interclub.store.operations import league
from interclub.store.schedule import Job, Plan
from interclub.store.seasons import SeasonRow, all_seasons

#: Several missed turns, so that one long tick raises no alarm.
STALE_AFTER = timedelta(minutes=5)


class Upcoming(NamedTuple):
    due_at: datetime
    job: Job
    #: 0 if they are not counted.
    items: int


def is_stale(now: datetime) -> bool:
    last = league().last_tick_at
    return last is None or now - last > STALE_AFTER


def upcoming(now: datetime) -> list[Upcoming]:
    """Soonest first, as the facts stand: a step that is taken meanwhile drops out."""
    counts = Counter((thing.due_at, thing.job) for season in _with_work_ahead() for thing in outlook(season, now))
    query = select(MatchRow.reassess_at, func.count()).group_by(MatchRow.reassess_at)
    counts.update({(due_at, Job.REASSESS): count for due_at, count in db.session.execute(query) if due_at})
    if closes_at := next_window(now):
        counts[closes_at, Job.WINDOWS] = 0
    return sorted(Upcoming(due_at, job, count) for (due_at, job), count in counts.items())


def _with_work_ahead() -> list[SeasonRow]:
    """A season that is over counts only while the tick plans to come back to it, or each year would add its queries."""
    planned = set(db.session.scalars(select(Plan.season_id).where(Plan.next_at.is_not(None))))
    return [season for season in all_seasons() if season.id in planned or not (season.archived or season.closed_at)]
