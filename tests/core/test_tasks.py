"""Background tasks keep their progress in the database."""

import multiprocessing
import os
import threading
import time
from contextlib import ExitStack
from functools import partial

import pytest
from flask import current_app
from sqlalchemy import select

from interclub.core import clock, progress, tasks, uploads
from interclub.core.actor import SYSTEM
from interclub.core.database import db
from interclub.core.models import TaskRow
from interclub.core.models import league as league_row
from interclub.core.write import writing
from interclub.errors import UserError
from interclub.factory import create_app
from tests.cli.commands import eventually

KEY = "pull:1"
STOPPED = "The last run stopped before it was finished. Start it again."


def started():
    with writing(SYSTEM) as write:
        write.housekeeping()
        return tasks.start(write, KEY)


def finish_in_background(task, work):
    tasks.run_in_background(task, work)
    for thread in threading.enumerate():
        if thread.name == KEY:
            thread.join()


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
    finish_in_background(started(), lambda: 1 / 0)
    assert "Task pull:1 failed" in caplog.text
    assert (tasks.running(KEY, clock.now()), tasks.failure(KEY, clock.now())) == (None, STOPPED)


def test_a_refusal_is_kept_as_the_cause_until_the_next_start(league):
    def refuse():
        raise UserError("The source is down.")

    tasks.run(started(), refuse)
    assert (tasks.running(KEY, clock.now()), tasks.failure(KEY, clock.now())) == (None, "The source is down.")
    started()
    assert tasks.failure(KEY, clock.now()) is None


def test_parts_within_parts_add_up_and_the_bar_never_goes_back():
    with progress.measured() as meter, progress.part(20, 60):
        with progress.part(50, 100):
            assert [meter.percent for _item in progress.through("abcd")] == [40, 45, 50, 55]
        progress.reach(0.1)
        assert meter.percent == 60


def test_the_page_learns_how_far_the_work_is(league, monkeypatch):
    def work():
        progress.reach(0.35)
        eventually(lambda: db.session.scalar(select(TaskRow.percent)) == 35)
        raise UserError("Seen.")

    monkeypatch.setattr(tasks, "REPORT_SECONDS", 0.01)
    tasks.run(started(), work)
    assert tasks.failure(KEY, clock.now()) == "Seen."


def keep_process_id(task):
    with task.finishing(changes_facts=False) as write:
        uploads.replace(write, KEY, str(os.getpid()).encode())


@pytest.mark.slow
def test_a_server_gives_the_work_a_process_and_notices_if_that_dies(empty_app):
    empty_app.extensions[tasks.APP_MAKER] = partial(create_app, empty_app.config["SETTINGS"])
    with empty_app.app_context():
        task = started()
        finish_in_background(task, partial(keep_process_id, task))
        assert int(uploads.waiting(KEY)) != os.getpid()
        finish_in_background(started(), partial(os._exit, 1))
        assert tasks.failure(KEY, clock.now()) == STOPPED


def test_a_task_that_waits_for_a_process_stays_alive_and_gets_none_once_it_is_cancelled(league, at, monkeypatch):
    monkeypatch.setitem(current_app.extensions, tasks.APP_MAKER, create_app)
    monkeypatch.setattr(tasks, "_places", threading.Semaphore(0))
    monkeypatch.setattr(tasks, "REPORT_SECONDS", 0.01)
    task = started()
    at("2026-09-25T20:01")
    tasks.run_in_background(task, partial(keep_process_id, task))
    [waiting] = [thread for thread in threading.enumerate() if thread.name == KEY]
    eventually(lambda: db.session.scalar(select(TaskRow.heartbeat_at)) == clock.now())
    with writing(SYSTEM) as write:
        write.housekeeping()
        tasks.cancel(KEY)
    waiting.join()
    assert (uploads.waiting(KEY), tasks.failure(KEY, clock.now())) == (None, None)


def stop_during_a_task(settings, task):
    app = create_app(settings)
    app.extensions[tasks.APP_MAKER] = partial(create_app, settings)
    holding = ExitStack()
    holding.callback((settings.data / "closed").touch)
    with app.app_context():
        tasks.run_in_background(task, partial(time.sleep, 600), holding)
    eventually(multiprocessing.active_children)


@pytest.mark.slow
def test_a_worker_that_stops_breaks_its_task_off_and_closes_what_that_holds(empty_app):
    settings = empty_app.config["SETTINGS"]
    with empty_app.app_context():
        worker = multiprocessing.get_context("fork").Process(target=stop_during_a_task, args=(settings, started()))
        db.engine.dispose()
        worker.start()
        worker.join(60)
        worker.kill()
        assert (worker.exitcode, (settings.data / "closed").exists()) == (0, True)
        assert tasks.failure(KEY, clock.now()) == STOPPED
