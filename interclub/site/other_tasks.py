"""The scheduled tasks beside the league's own. The scheduler and `interclub jobs run` both take them from here."""

from datetime import datetime

from interclub.league.models.tasks import Job
from interclub.league.moving_over.operations.pulling import due_pulls
from interclub.league.tasks.operations.runner import DueTask
from interclub.rating.operations.receipts import return_reminders
from interclub.selections.operations import invitations
from interclub.site.backups import nightly
from interclub.site.case_jobs import case_tasks
from interclub.site.event_reports import report_reminders
from interclub.site.registration_jobs import registration_tasks


def other_tasks(now: datetime) -> list[DueTask]:
    calls = [DueTask(Job.SELECTIONS, "selections", "", now, invitations.upkeep)] if invitations.needs_upkeep() else []
    reminders = [*return_reminders(now), *report_reminders(now)]
    return [*nightly(now), *registration_tasks(now), *due_pulls(now), *reminders, *case_tasks(now), *calls]
