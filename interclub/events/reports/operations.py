"""Sending the organiser's report, waiving it, and reminding of it."""

from datetime import datetime

from interclub.core.actor import SYSTEM, Actor
from interclub.core.confirmation import require_confirmed
from interclub.core.database import db
from interclub.core.language import _
from interclub.core.text import prose
from interclub.core.users import Role, users_with
from interclub.core.write import writing
from interclub.errors import ForbiddenError, UserError
from interclub.events.models import EventRow, event_by_id
from interclub.events.queries.access import own_event
from interclub.events.reports.models import EventReportRow
from interclub.events.reports.queries import EventReport, EventReportState, report_of, report_writers


def _stored(report: EventReport) -> EventReportRow:
    stored = report.stored or EventReportRow(event_id=report.row.id, text="", waived=False)
    db.session.add(stored)
    return stored


def send_report(actor: Actor, event_id: int, text: str, seen: str | None = None) -> None:
    """A later version takes its place, and keeps the first one's date. `seen` is the fingerprint of the old text."""
    text = prose(text, _("Write the report first."))
    with writing(actor) as write:
        report = report_of(own_event(actor, event_id), write.now)
        old = report.stored.text if report.stored else ""
        if text == old:
            return
        if report.state is EventReportState.NOT_ASKED:
            raise UserError(_("No report is asked for this event."))
        if report.state is EventReportState.LATER:
            raise UserError(_("The report can be sent once the event has ended."))
        message = _("Somebody sent another report meanwhile. Send yours again to replace it.")
        require_confirmed(seen, {"text": old}, message)
        stored = _stored(report)
        stored.text, stored.sent_at = text, stored.sent_at or write.now
        write.audit(report.row.subject, "event.report-sent", {"text": old}, {"text": text}, personal=True)
        directors = (one for one in users_with([Role.RTN]) if one.id != actor.user_id)
        write.mail(directors, "event-report", row=report.row, text=text, corrected=bool(old))


def waive_report(actor: Actor, event_id: int, *, waived: bool) -> None:
    """Such as for one that came on paper."""
    if not actor.has(Role.RTN):
        raise ForbiddenError(_("Only the {director} can waive a report."))
    with writing(actor) as write:
        report = report_of(event_by_id(event_id), write.now)
        if waived != bool(report.stored and report.stored.waived):
            _stored(report).waived = waived
            write.audit(report.row.subject, "event.report-waived" if waived else "event.report-asked")


def remind_of_report(event_id: int, now: datetime) -> int:
    """The director hears of an overdue one too. Gives whether a mail was due."""
    with writing(SYSTEM, now, changes_facts=False) as write:
        row = db.session.get(EventRow, event_id)
        if row is None or not (report := report_of(row, now)).needs_mail:
            return 0
        overdue = report.state is EventReportState.OVERDUE
        setattr(_stored(report), "chased_for" if overdue else "reminded_of", report.due_on)
        readers = [*report_writers(row), *(users_with([Role.RTN]) if overdue else ())]
        write.mail(readers, "event-report-due", row=row, due_on=report.due_on, overdue=overdue)
        write.housekeeping()
        return 1
