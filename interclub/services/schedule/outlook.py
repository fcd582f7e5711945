"""What a season still has in store for the tick, and when the tick need next look at it."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import exists, func, select

from interclub.services.schedule.news import import_key, news
from interclub.services.schedule.notes import Note, untold
from interclub.services.schedule.publishing import Awaited, unpublished
from interclub.services.schedule.reminders import Reminders, leads
from interclub.store.database import db, snapshot
from interclub.store.matches import MatchRow
from interclub.store.operations import AuditEntry
from interclub.store.schedule import Plan, claimed
from interclub.store.seasons import SeasonRow

#: Two writes may reassess a season within one second, so its `assessed_at` tells only of a later change.
SETTLING = timedelta(hours=1)


@dataclass(frozen=True)
class Outlook:
    """All that is not done yet, due or not."""

    season: SeasonRow
    stamp: str
    notes: list[Note]
    tables: list[Awaited]

    def __iter__(self) -> Iterator[Note | Awaited]:
        yield from self.notes
        yield from self.tables

    def plan(self, now: datetime) -> Plan:
        """For when all that is due now has been done."""
        next_at = min((thing.due_at for thing in self if thing.due_at > now), default=None)
        return Plan(season_id=self.season.id, stamp=self.stamp, made_at=now, next_at=next_at)


def outlook(season: SeasonRow, now: datetime) -> Outlook:
    with snapshot():
        notes: list[Note] = []
        if not season.archived and claimed([import_key(season)]):
            notes += news(season)
        if not season.archived and not season.closed_at and _is_running(season, now):
            notes += Reminders(season, now)
        return Outlook(season, _stamp(season, now), untold(notes), unpublished(season))


def needs_a_look(season: SeasonRow, now: datetime) -> bool:
    """A few small queries, which are all that an idle tick spends on a season."""
    plan = db.session.get(Plan, season.id)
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
    return f"{season.assessed_at.isoformat()} {season.archived} {last_change} {settings}"
