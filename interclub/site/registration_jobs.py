"""The scheduled tasks of the events' registrations."""

from datetime import datetime
from functools import partial

from interclub.events.registration.operations import jobs
from interclub.league.models.tasks import Job
from interclub.league.tasks.operations.runner import DueTask


def registration_tasks(now: datetime) -> list[DueTask]:
    work = {f"registrations:{one}": (Job.REGISTRATIONS, partial(jobs.tend, one, now)) for one in jobs.due_events(now)}
    if jobs.is_any_stale(now):
        work["unconfirmed"] = (Job.UNCONFIRMED, partial(jobs.forget_unconfirmed, now))
    return [DueTask(job, key, "", now, run) for key, (job, run) in work.items()]
