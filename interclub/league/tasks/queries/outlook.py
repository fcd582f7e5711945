"""What the seasons still have in store for the tick, when it must next look, and whether it runs."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy import exists, func, select

from interclub.core.database import db, snapshot
from interclub.core.models import AuditEntry, league
from interclub.league.disputes.operations.due import next_window
from interclub.league.models.matches import IS_DATED, MatchRow
from interclub.league.models.tasks import Job, TaskPlan, claimed
from interclub.league.tasks.queries.notes import Reminder, games_reminders, import_key, news, untold
from interclub.league.tasks.queries.reminders import Reminders, leads
from interclub.league.tasks.queries.tables import Awaited, unpublished
from interclub.seasons.models import SeasonRow, all_seasons

#: Two writes may reassess a season within one second, so its `assessed_at` tells only of a later change.
SETTLING = timedelta(hours=1)
#: How far the tick looks ahead in a running season, and how far past the next match the page of the jobs does.
PLANNED, SHOWN = timedelta(days=1), timedelta(days=7)
#: Several missed turns, so that one long tick raises no alarm.
STALE_AFTER = timedelta(minutes=5)


@dataclass(frozen=True)
class UpcomingTasks:
    """All that is not done yet, due or not."""

    season: SeasonRow
    stamp: str
    notes: list[Reminder]
    tables: list[Awaited]
    #: What is due after this is left out. None if nothing is.
    until: datetime | None

    def __iter__(self) -> Iterator[Reminder | Awaited]:
        yield from self.notes
        yield from self.tables

    def plan(self, now: datetime) -> TaskPlan:
        """For when all that is due now has been done."""
        next_at = min((thing.due_at for thing in self if thing.due_at > now), default=self.until)
        return TaskPlan(season_id=self.season.id, stamp=self.stamp, made_at=now, next_at=next_at)


def outlook(season: SeasonRow, now: datetime, until: datetime | None = None) -> UpcomingTasks:
    """Of a running season, only until that moment, or else as far as the tick plans."""
    with snapshot():
        notes: list[Reminder] = []
        until = (until or now + PLANNED) if season.is_open and _is_running(season, now) else None
        if not season.archived and claimed([import_key(season)]):
            notes += news(season)
        if until:
            notes += Reminders(season, now, until=until)
        # A published table stays as it is, and a rehearsal may not have pulled the round yet.
        tables = [] if season.rehearsal else unpublished(season, until)
        notes += games_reminders(season, now, until=until)
        notes = [note for note in notes if until is None or note.due_at <= until]
        return UpcomingTasks(season, _stamp(season, now), untold(notes), tables, until)


def needs_a_look(season: SeasonRow, now: datetime) -> bool:
    """A few small queries, which are all that an idle tick spends on a season."""
    plan = db.session.get(TaskPlan, season.id)
    if plan is None or now < plan.made_at or (plan.next_at and plan.next_at <= now):
        return True
    return plan.stamp != _stamp(season, now)


def _is_running(season: SeasonRow, now: datetime) -> bool:
    """A pending step and an open finding both make time change something about their match."""
    pending = MatchRow.reassess_at.is_not(None) | (MatchRow.starts_at > now)
    return bool(db.session.scalar(select(exists().where(MatchRow.season_id == season.id, pending))))


def _stamp(season: SeasonRow, now: datetime) -> str:
    """Changes with whatever an outlook rests on. Every change to a fact adds an audit entry."""
    awake = now < season.assessed_at + SETTLING or _is_running(season, now)
    last_change = db.session.scalar(select(func.max(AuditEntry.id))) if awake else None
    settings = [lead.total_seconds() for lead in leads().values()]
    return f"{season.assessed_at.isoformat()} {season.archived} {season.rehearsal} {last_change} {settings}"


class Upcoming(NamedTuple):
    due_at: datetime
    job: Job
    #: 0 if they are not counted.
    items: int


def is_stale(now: datetime) -> bool:
    last = league().last_tick_at
    return last is None or now - last > STALE_AFTER


def upcoming(now: datetime) -> list[Upcoming]:
    """Soonest first, to a week past the next match, as the facts stand: a step that is taken meanwhile drops out."""
    seasons = _with_work_ahead()
    coming = (MatchRow.season_id.in_([one.id for one in seasons]), MatchRow.starts_at > now, IS_DATED, ~MatchRow.bye)
    start = db.session.scalar(select(func.min(MatchRow.starts_at)).where(*coming))
    until = start + SHOWN if start else now + timedelta(weeks=52)
    counts = Counter((thing.due_at, thing.job) for season in seasons for thing in outlook(season, now, until))
    query = select(MatchRow.reassess_at, func.count()).group_by(MatchRow.reassess_at)
    counts.update({(due_at, Job.REASSESS): count for due_at, count in db.session.execute(query) if due_at})
    if closes_at := next_window(now):
        counts[closes_at, Job.WINDOWS] = 0
    return sorted(Upcoming(due_at, job, count) for (due_at, job), count in counts.items() if due_at <= until)


def _with_work_ahead() -> list[SeasonRow]:
    """A season that is over counts only while the tick plans to come back to it, or each year would add its queries."""
    planned = set(db.session.scalars(select(TaskPlan.season_id).where(TaskPlan.next_at.is_not(None))))
    return [season for season in all_seasons() if season.id in planned or season.is_open]
