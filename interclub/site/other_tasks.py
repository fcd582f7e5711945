"""The scheduled tasks beside the league's own. The scheduler and `interclub jobs run` both take them from here."""

from collections.abc import Callable, Iterator
from datetime import datetime
from functools import partial

from interclub.cases.operations.upkeep import due_cases, remind_of_cases
from interclub.events.registration.operations.jobs import due_events, tend
from interclub.events.reports.operations import remind_of_report
from interclub.events.reports.queries import missing_reports
from interclub.league.models.tasks import Job
from interclub.league.moving_over.operations.pulling import due_pulls
from interclub.league.tasks.operations.runner import DueTask
from interclub.rating.operations.receipts import return_reminders
from interclub.selections.operations.invitations import overdue_invitations, report_lapses
from interclub.site.backups import nightly
from interclub.site.privacy.operations.unconfirmed import forget_unconfirmed, unconfirmed


def other_tasks(now: datetime) -> list[DueTask]:
    return [*nightly(now), *due_pulls(now), *return_reminders(now), *upkeep_tasks(now)]


def upkeep_tasks(now: datetime) -> list[DueTask]:
    """Those of the features that cannot import the league's runner."""
    return [DueTask(job, key, "", now, run) for job, key, run in _due(now)]


def _due(now: datetime) -> Iterator[tuple[Job, str, Callable[[], int]]]:
    if unconfirmed(now):
        yield Job.UNCONFIRMED, "unconfirmed", partial(forget_unconfirmed, now)
    for event_id in due_events(now):
        yield Job.REGISTRATIONS, f"registrations:{event_id}", partial(tend, event_id, now)
    for report in missing_reports(now):
        if report.needs_mail:
            yield Job.EVENT_REPORT, f"event-report:{report.row.id}", partial(remind_of_report, report.row.id, now)
    if due_cases(now):
        yield Job.CASES, "cases", partial(remind_of_cases, now)
    if overdue_invitations():
        yield Job.SELECTIONS, "selections", report_lapses
