"""The scheduler. Each server has one; the services see to it that nothing is done twice."""

import logging
from collections.abc import Callable
from datetime import UTC

from apscheduler.schedulers.background import BackgroundScheduler
from flask import Flask

from interclub.core import clock, logs
from interclub.core.database.outages import Cause, outage_of
from interclub.core.outbox import deliver_due
from interclub.league.tasks.operations.tick import tick
from interclub.site.other_tasks import other_tasks
from interclub.site.privacy.operations.retention import tidy

log = logging.getLogger(__name__)

TICK_SECONDS = 60
MAIL_SECONDS = 5


def start_scheduler(app: Flask) -> BackgroundScheduler:
    """Both jobs run at once and then at intervals, each in its own thread, so that slow mail holds up no deadline."""
    # It warns of each turn that it skips while a job is still busy, which loses nothing.
    logging.getLogger("apscheduler.scheduler").setLevel(logging.ERROR)
    scheduler = BackgroundScheduler(timezone=UTC, job_defaults={"misfire_grace_time": None, "coalesce": True})
    at_once = clock.on_machine(clock.now())
    for name, job, seconds in (("tick", _tick_now, TICK_SECONDS), ("mail", deliver_due, MAIL_SECONDS)):
        run = Turns(app, name, job).take
        scheduler.add_job(run, "interval", seconds=seconds, next_run_time=at_once, id=name, name=name)
    scheduler.start()
    return scheduler


def _tick_now() -> None:
    now = clock.now()
    tick(now, other_tasks(now), in_real_time=True)
    tidy()


class Turns:
    """An outage is logged when it begins and when it ends, not at every turn."""

    def __init__(self, app: Flask, name: str, job: Callable[[], object]) -> None:
        self._app, self._name, self._job = app, name, job
        self._held_up_by: Cause | None = None

    def take(self) -> None:
        logs.work_id.set(self._name)
        try:
            with self._app.app_context():
                self._job()
        except Exception as error:
            self._report(error)
        else:
            if self._held_up_by:
                log.info("The job runs again.")
            self._held_up_by = None

    def _report(self, error: Exception) -> None:
        outage = outage_of(error)
        if outage is None:
            log.error("The job failed", exc_info=error)
        elif outage.cause is not self._held_up_by:
            log.error("%s The job is tried again at each turn.", outage)
            self._held_up_by = outage.cause
