"""Background tasks keep their progress in the database."""

import threading

import pytest

from interclub.core import clock, tasks
from interclub.core.actor import SYSTEM
from interclub.core.models import league as league_row
from interclub.core.write import writing
from interclub.errors import UserError

KEY = "pull:1"
STOPPED = "The last run stopped before it was finished. Start it again."


def started():
    with writing(SYSTEM) as write:
        write.housekeeping()
        return tasks.start(write, KEY)


def test_a_report_keeps_a_task_alive_and_ends_no_cached_page(league, at):
    task = started()
    revision = league_row().revision
    at("2026-09-25T20:01")
    assert (tasks.running(KEY, clock.now()), tasks.failure(KEY, clock.now())) == (None, STOPPED)
    task.report(40)
    assert (tasks.running(KEY, clock.now()).percent, league_row().revision) == (40, revision)
    with task.finishing():
        pass
    assert (tasks.running(KEY, clock.now()), tasks.failure(KEY, clock.now())) == (None, None)


def test_a_task_that_was_replaced_or_cancelled_stores_nothing(league):
    replaced, cancelled = started(), started()
    with pytest.raises(tasks.TaskCancelledError):
        replaced.report(10)
    with writing(SYSTEM) as write:
        write.housekeeping()
        tasks.cancel(KEY)
    with pytest.raises(tasks.TaskCancelledError), cancelled.finishing():
        pass


def test_a_failure_in_the_background_is_logged(league, caplog):
    tasks.run_in_background(started(), lambda: 1 / 0)
    for thread in threading.enumerate():
        if thread.name == KEY:
            thread.join()
    assert "Task pull:1 failed" in caplog.text
    assert (tasks.running(KEY, clock.now()), tasks.failure(KEY, clock.now())) == (None, STOPPED)


def test_a_refusal_is_kept_as_the_cause_until_the_next_start(league):
    def refuse():
        raise UserError("The source is down.")

    tasks.run(started(), refuse)
    assert (tasks.running(KEY, clock.now()), tasks.failure(KEY, clock.now())) == (None, "The source is down.")
    started()
    assert tasks.failure(KEY, clock.now()) is None
