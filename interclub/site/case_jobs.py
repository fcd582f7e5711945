"""The scheduled task of complaints and objections."""

from datetime import datetime
from functools import partial

from interclub.cases.operations.upkeep import attend_to_cases, due_cases
from interclub.league.models.tasks import Job
from interclub.league.tasks.operations.runner import DueTask


def case_tasks(now: datetime) -> list[DueTask]:
    return [DueTask(Job.CASES, "cases", "", now, partial(attend_to_cases, now))] if due_cases(now) else []
