"""The tick's reminders of organisers' reports."""

from datetime import datetime
from functools import partial

from interclub.events.reports.operations import remind_of_report
from interclub.events.reports.queries import missing_reports
from interclub.league.models.tasks import Job
from interclub.league.tasks.operations.runner import DueTask


def report_reminders(now: datetime) -> list[DueTask]:
    rows = (report.row for report in missing_reports(now) if report.needs_mail)
    return [
        DueTask(Job.EVENT_REPORT, f"event-report:{row.id}", "", now, partial(remind_of_report, row.id, now))
        for row in rows
    ]
