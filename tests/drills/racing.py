"""Two real processes, whose steps interleave in the same worst way on every run.

The first stops just before a given SQL statement: it has read, and is about to write. The second then runs until it
ends, or until it asks for the lock that the first holds. Only then does the first go on.
"""

import multiprocessing
from contextlib import contextmanager

from sqlalchemy import event

from interclub.core import write
from interclub.core.database import db
from tests.cli.commands import PATIENCE

FORK = multiprocessing.get_context("fork")


def in_processes(*calls):
    """Gives what each call returned, or the name of what it raised."""

    def run(call, pipe):
        try:
            pipe.send(call())
        except Exception as error:
            pipe.send(type(error).__name__)

    pipes = [FORK.Pipe() for _ in calls]
    processes = [FORK.Process(target=run, args=(call, pipe[1])) for call, pipe in zip(calls, pipes, strict=True)]
    for process in processes:
        process.start()
    try:
        return [answers.recv() if answers.poll(PATIENCE) else "no answer" for answers, _ in pipes]
    finally:
        for process in processes:
            process.kill()
            process.join()


def before_sql(start, action):
    @event.listens_for(db.engine, "before_cursor_execute")
    def watch(_connection, _cursor, statement, *_):
        if statement.startswith(start):
            action()


def race(app, first, second, *, pause_before, guards_off=()):
    """Each of `guards_off` is called in both processes, and so changes nothing outside them."""
    paused, go_on = FORK.Event(), FORK.Event()

    @contextmanager
    def process():
        with app.app_context():
            for turn_off in guards_off:
                turn_off()
            yield

    def pause():
        paused.set()
        assert go_on.wait(PATIENCE)

    def lead():
        with process():
            before_sql(pause_before, pause)
            first()

    def follow():
        with process():
            before_sql("UPDATE league SET revision", go_on.set)
            assert paused.wait(PATIENCE)
            try:
                second()
            finally:
                go_on.set()

    with app.app_context():
        db.engine.dispose()
    return in_processes(lead, follow)


def no_lock():
    """SQLite's transaction is a lock in itself, so that goes too."""
    write._lock = lambda step: None
    db.engine.update_execution_options(isolation_level="AUTOCOMMIT")
