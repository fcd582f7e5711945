"""Runs one tick's tasks, each once, so that a failure blocks no other task and a long run blocks no captain."""

import logging
import time
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import TypeVar

from sqlalchemy import delete

from interclub.core.actor import SYSTEM
from interclub.core.database import db
from interclub.core.write import Write, writing
from interclub.league.models.tasks import Claim, Failure, Job, failures

T = TypeVar("T")
log = logging.getLogger(__name__)
#: The wait after each failed attempt; the last one repeats. Short, because a reminder soon goes stale.
BACK_OFF = tuple(timedelta(minutes=minutes) for minutes in (1, 2, 5, 15))
MAX_ERROR_LENGTH = 300
#: Seconds. A save that waits for SQLite's lock tries again every 0.1 at most, so it needs a longer gap than that.
#: An item that starts within `WORK` runs on past it; even so, most saves then find the lock free.
WORK, GAP = 0.04, 0.16
#: A tick that is over sooner than this leaves no gap.
SHORT = 0.3


@dataclass(frozen=True)
class DueTask:
    job: Job
    #: The same in every tick for as long as it is due, so that its failures add up.
    key: str
    #: The season or the clubs that it concerns.
    about: str
    due_at: datetime
    #: One write, which looks again at what is due once it has the lock. It gives how many things it did.
    run: Callable[[], int]


def claim(write: Write, job: Job, key: str, due_at: datetime, *, mailed: bool = False) -> None:
    """A second claim on the key fails, and takes its write's effects with it."""
    db.session.add(Claim(key=key, job=job, due_at=due_at, done_at=write.now, mailed=mailed))
    write.housekeeping()


@dataclass
class TickReport:
    done: Counter[Job] = field(default_factory=Counter)
    #: The keys of what failed, or still waits for its next attempt.
    failing: set[str] = field(default_factory=set)


class Runner:
    def __init__(self, now: datetime, *, leaves_gaps: bool = False) -> None:
        self.now, self._leaves_gaps = now, leaves_gaps
        self.report = TickReport()
        self._retry_at = {failure.key: failure.retry_at for failure in failures()}
        self._started = time.monotonic()

    def run(self, items: Iterable[DueTask]) -> None:
        """Oldest first."""
        for item in sorted(items, key=lambda item: (item.due_at, item.key)):
            if count := self.attempt(item.job, item.key, item.about, item.run):
                self.report.done[item.job] += count

    def attempt(self, job: Job, key: str, about: str, work: Callable[[], T]) -> T | None:
        """None if it fails, or failed too recently to try again."""
        if self._retry_at.get(key, self.now) <= self.now:
            self._leave_gap()
            try:
                return work()
            except Exception as error:
                log.exception("The job %s failed", key)
                db.session.rollback()
                self._record(job, key, about, error)
        self.report.failing.add(key)
        return None

    def forget_resolved(self) -> None:
        """Within a write, after the last item: an earlier failure that did not come up again is over."""
        if resolved := self._retry_at.keys() - self.report.failing:
            db.session.execute(delete(Failure).where(Failure.key.in_(resolved)))

    def _record(self, job: Job, key: str, about: str, error: Exception) -> None:
        with writing(SYSTEM, self.now, changes_facts=False) as write:
            failure = db.session.get(Failure, key) or Failure(key=key, job=job, first_at=self.now, attempts=0)
            failure.about, failure.attempts = about, failure.attempts + 1
            failure.retry_at = self.now + BACK_OFF[min(failure.attempts, len(BACK_OFF)) - 1]
            # The lines after the first of a database's error quote the values, which may be personal.
            failure.error = f"{type(error).__name__}: {error}".splitlines()[0].replace("\0", "")[:MAX_ERROR_LENGTH]
            db.session.add(failure)
            write.housekeeping()

    def _leave_gap(self) -> None:
        """The gaps go by the machine's clock, so that one process does not fill another's."""
        moment = time.monotonic()
        phase = moment % (WORK + GAP)
        if self._leaves_gaps and moment - self._started > SHORT and phase > WORK:
            time.sleep(WORK + GAP - phase)
