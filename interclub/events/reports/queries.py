"""Which organisers' reports are asked for, when they are due, and who hears of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from enum import StrEnum

from sqlalchemy import ColumnElement, Select, or_, select
from sqlalchemy.orm import defer

from interclub.core.actor import Actor
from interclub.core.database import db
from interclub.core.users import Role, User, users_with
from interclub.events.models import EventRow, rounds_published
from interclub.events.queries.access import organises_for
from interclub.events.reports.models import EventReportRow

#: An event that was entered long after it was played brings no mail.
CHASED_WITHIN = timedelta(days=30)


class EventReportState(StrEnum):
    NOT_ASKED = "not-asked"
    #: The event has not ended.
    LATER = "later"
    DUE = "due"
    OVERDUE = "overdue"
    SENT = "sent"
    WAIVED = "waived"


@dataclass(frozen=True)
class EventReport:
    row: EventRow
    stored: EventReportRow | None
    #: How many are published.
    rounds: int
    now: datetime

    @property
    def today(self) -> date:
        return self.now.astimezone(self.row.preset.timezone).date()

    @property
    def last_day(self) -> date:
        """An event that ended early has fewer rounds than dates."""
        return self.row.dates[: self.rounds if self.row.finished_at and self.rounds else None][-1]

    @property
    def due_on(self) -> date:
        """That day counts in full."""
        return self.last_day + timedelta(self.row.preset.report.days)

    @property
    def sent_on(self) -> date | None:
        sent_at = self.stored.sent_at if self.stored else None
        return sent_at.astimezone(self.row.preset.timezone).date() if sent_at else None

    @property
    def is_late(self) -> bool:
        return self.sent_on is not None and self.sent_on > self.due_on

    @property
    def state(self) -> EventReportState:
        if self.stored and self.stored.sent_at:
            return EventReportState.SENT
        if not self.row.asks_report:
            return EventReportState.NOT_ASKED
        if self.stored and self.stored.waived:
            return EventReportState.WAIVED
        if not self.row.finished_at and (not self.rounds or self.today < self.last_day):
            return EventReportState.LATER
        return EventReportState.OVERDUE if self.today > self.due_on else EventReportState.DUE

    @property
    def needs_mail(self) -> bool:
        if self.state is EventReportState.OVERDUE:
            told = self.stored and self.stored.chased_for
            return told != self.due_on and self.today <= self.due_on + CHASED_WITHIN
        told = self.stored and self.stored.reminded_of
        is_near = self.today >= self.due_on - timedelta(self.row.preset.report.reminder_days)
        return self.state is EventReportState.DUE and is_near and told != self.due_on


def report_of(row: EventRow, now: datetime) -> EventReport:
    return EventReport(row, db.session.get(EventReportRow, row.id), rounds_published([row.id]).get(row.id, 0), now)


def _reports(now: datetime, *conditions: ColumnElement[bool]) -> list[EventReport]:
    query = select(EventRow, EventReportRow).outerjoin(EventReportRow).options(defer(EventRow.outcome))
    found = db.session.execute(query.where(*conditions)).all()
    rounds = rounds_published([row.id for row, _stored in found]) if found else {}
    return [EventReport(row, stored, rounds.get(row.id, 0), now) for row, stored in found]


def missing_reports(now: datetime, actor: Actor | None = None) -> list[EventReport]:
    """Those that are due or overdue, the oldest first. With an actor, of the events that they run."""
    official = or_(EventRow.club_id.is_(None), EventRow.championship.is_not(None))
    reports = _reports(now, official, EventReportRow.sent_at.is_(None), EventReportRow.waived.is_not(True))
    missing = (one for one in reports if one.state in (EventReportState.DUE, EventReportState.OVERDUE))
    own = (one for one in missing if actor is None or organises_for(actor, one.row.club_id))
    return sorted(own, key=lambda one: (one.due_on, one.row.id))


def sent_reports_query() -> Select[EventRow]:
    """The latest first."""
    query = select(EventRow).join(EventReportRow).options(defer(EventRow.outcome))
    return query.where(EventReportRow.sent_at.is_not(None)).order_by(EventReportRow.sent_at.desc(), EventRow.id)


def has_event_reports() -> bool:
    return bool(db.session.scalar(select(sent_reports_query().exists())))


def reports_of(rows: Sequence[EventRow], now: datetime) -> list[EventReport]:
    found = {one.row.id: one for one in _reports(now, EventRow.id.in_([row.id for row in rows]))}
    return [found[row.id] for row in rows]


def report_writers(row: EventRow) -> Sequence[User]:
    """Where the event has no organiser with an account, the director runs it."""
    roles = [Role.ORGANISER] if row.club_id is None else [Role.ORGANISER, Role.CLUB]
    return users_with(roles, row.club_id) or users_with([Role.RTN])
