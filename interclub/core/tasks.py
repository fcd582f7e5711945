"""Runs long work in the background, with its progress in the database, where any worker can read it.

A write calls `start`. After the commit, `run_in_background` does the work, which tells `core.progress` how far it is
and stores its result inside `Task.finishing`. Meanwhile the view answers with `core.web.responses.waiting_page`.
If the work fails, the view shows `failure`.
"""

import secrets
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from multiprocessing.util import Finalize, is_exiting
from threading import Event, Semaphore, Thread

from flask import Flask, current_app
from flask.ctx import AppContext
from flask_babel import force_locale, get_locale
from sqlalchemy import delete
from sqlalchemy.exc import DBAPIError

from interclub.core import logs, progress
from interclub.core.actor import Actor
from interclub.core.child_process import ChildProcess
from interclub.core.database import db
from interclub.core.language import _
from interclub.core.models import TaskRow
from interclub.core.write import Write, writing
from interclub.errors import UserError

#: In a server's `app.extensions`: the function with which another process makes the same application.
APP_MAKER = "interclub.app_maker"
REPORT_SECONDS = 1
MAX_SECONDS = 3600
#: For each worker, since a process may take some hundreds of MB. Further tasks wait their turn.
MOST_PROCESSES = 2
Work = Callable[[], object]
_places = Semaphore(MOST_PROCESSES)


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
            row.percent, row.heartbeat_at = max(row.percent, percent), write.now
            write.housekeeping()

    @contextmanager
    def finishing(self, *, changes_facts: bool = True) -> Iterator[Write]:
        """Opens the write that stores the result and ends the task. A preview goes to `uploads.replace`."""
        with writing(self.actor, changes_facts=changes_facts) as write:
            self.end(write)
            yield write

    def end(self, write: Write) -> None:
        """For work that opens its own write."""
        db.session.delete(self._own_row())
        write.housekeeping()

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


def run(task: Task, work: Work) -> None:
    """Calls `work`, stores its progress meanwhile, and keeps the cause if it fails."""
    with _noting_failure(task), _reporting(task):
        work()


def run_in_background(task: Task, work: Work, holding: ExitStack | None = None) -> None:
    """As `run`, in the language of whoever started it. What it is `holding`, such as a file, is closed at the end.

    A server gives the work a process of its own, so that it holds neither the interpreter that answers requests nor,
    afterwards, its memory. `work` is pickled for that: give a `partial` of a module's function, with plain values.
    The process takes some seconds to start, so a view calls `run` itself for work that it knows to be short.
    """
    context, language = current_app.app_context(), str(get_locale())
    make_app, held = current_app.extensions.get(APP_MAKER), holding or ExitStack()

    def target() -> None:
        with context, force_locale(language), held:
            if make_app is None:
                run(task, work)
                return
            # Ahead of the finalizers of the child's queues. Without it, a worker that stops would wait to be killed.
            held.callback(Finalize(None, _break_off, (current_app.app_context(), task, held), exitpriority=20).cancel)
            with _noting_failure(task), _in_turn(task), held:
                # Not at a lower priority: it would then keep the league's lock for longer.
                child = held.enter_context(closing(ChildProcess(niceness=0)))
                child.call(_run_apart, make_app, language, task, work, seconds=MAX_SECONDS)

    Thread(target=target, name=task.key, daemon=True).start()


def _break_off(context: AppContext, task: Task, held: ExitStack) -> None:
    """As the worker stops, so that no process and no uploaded file is left, and the page says so at once."""
    held.close()
    with context, suppress(DBAPIError):
        task.fail("")


@contextmanager
def _in_turn(task: Task) -> Iterator[None]:
    """The task stays alive while it waits. It gets no process if it is cancelled meanwhile, or the worker stops."""
    while not _places.acquire(timeout=REPORT_SECONDS):
        with suppress(DBAPIError):
            task.report(0)
    try:
        if is_exiting():
            raise TaskCancelledError
        yield
    except Exception:
        if is_exiting():
            raise TaskCancelledError from None
        raise
    finally:
        _places.release()


def _run_apart(make_app: Callable[[], Flask], language: str, task: Task, work: Work) -> None:
    logs.work_id.set(task.key)
    with make_app().app_context(), force_locale(language):
        run(task, work)


@contextmanager
def _noting_failure(task: Task) -> Iterator[None]:
    try:
        yield
    except TaskCancelledError:
        current_app.logger.info("Task %s was cancelled", task.key)
    except UserError as error:
        db.session.rollback()
        task.fail(str(error))
    except Exception:
        current_app.logger.exception("Task %s failed", task.key)
        db.session.rollback()
        task.fail("")


@contextmanager
def _reporting(task: Task) -> Iterator[None]:
    """From a thread with a session of its own, so that a long step does not make the task seem dead."""
    context, ended = current_app.app_context(), Event()

    def report() -> None:
        with context, suppress(TaskCancelledError):
            while not ended.wait(REPORT_SECONDS):
                # The work itself may hold the lock for long, and tells of an outage if it meets one.
                with suppress(DBAPIError):
                    task.report(int(meter.percent))

    with progress.measured() as meter:
        thread = Thread(target=report, daemon=True)
        thread.start()
        try:
            yield
        finally:
            ended.set()
            thread.join()
