"""Runs long work in the background, with its progress in the database, where any worker can read it.

A write calls `start`. After the commit, `run_in_background` does the work, which calls `Task.report` as it goes and
stores its result inside `Task.finishing`. Meanwhile the view answers with `core.web.responses.waiting_page`.
If the work fails, the view shows `failure`.
"""

import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from threading import Thread

from flask import current_app
from flask_babel import force_locale, get_locale
from sqlalchemy import delete

from interclub.core.actor import Actor
from interclub.core.database import db
from interclub.core.language import _
from interclub.core.models import TaskRow
from interclub.core.write import Write, writing
from interclub.errors import UserError


class TaskCancelledError(Exception):
    """The task was cancelled, or started again, while this run worked."""


@dataclass(frozen=True)
class Task:
    actor: Actor
    key: str
    token: str

    def report(self, percent: int) -> None:
        """Stores the progress. A task that does not report within `HEARTBEAT_TIMEOUT` may be started again."""
        with writing(self.actor, changes_facts=False) as write:
            row = self._own_row()
            row.percent, row.heartbeat_at = percent, write.now
            write.housekeeping()

    @contextmanager
    def finishing(self) -> Iterator[Write]:
        """Opens the write that stores the result and ends the task."""
        with writing(self.actor) as write:
            db.session.delete(self._own_row())
            write.housekeeping()
            yield write

    def fail(self, cause: str) -> None:
        with suppress(TaskCancelledError), writing(self.actor, changes_facts=False) as write:
            self._own_row().error = cause
            write.housekeeping()

    def _own_row(self) -> TaskRow:
        row = db.session.get(TaskRow, self.key)
        if row is None or row.token != self.token:
            raise TaskCancelledError
        return row


def start(write: Write, key: str) -> Task:
    """Registers a task, in the place of any other with this key."""
    task = Task(write.actor, key, secrets.token_hex(16))
    db.session.merge(TaskRow(key=key, token=task.token, percent=0, heartbeat_at=write.now, error=None))
    return task


def cancel(key: str) -> None:
    """Stops a task from storing anything more. Call it inside a write whose change the task would overwrite."""
    db.session.execute(delete(TaskRow).where(TaskRow.key == key))


def running(key: str, now: datetime) -> TaskRow | None:
    row = db.session.get(TaskRow, key)
    return row if row and row.is_alive(now) else None


def failure(key: str, now: datetime) -> str | None:
    """Why the last task with this key did not finish, in words; None if it did, or still runs."""
    row = db.session.get(TaskRow, key)
    if row is None or row.is_alive(now):
        return None
    return row.error or _("The last run stopped before it was finished. Start it again.")


def run(task: Task, work: Callable[[], object]) -> None:
    """Calls `work`, and keeps the cause if it fails."""
    try:
        work()
    except TaskCancelledError:
        current_app.logger.info("Task %s was cancelled", task.key)
    except UserError as error:
        db.session.rollback()
        task.fail(str(error))
    except Exception:
        current_app.logger.exception("Task %s failed", task.key)
        db.session.rollback()
        task.fail("")


def run_in_background(task: Task, work: Callable[[], object]) -> None:
    """As `run`, in a thread of this worker, and in the language of whoever started it."""
    context, language = current_app.app_context(), str(get_locale())

    def target() -> None:
        with context, force_locale(language):
            run(task, work)

    Thread(target=target, name=task.key, daemon=True).start()
