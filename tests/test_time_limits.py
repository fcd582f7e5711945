"""Limits on time and on work at once, at their real values.

None is waited out: a test moves the clock that the limit reads, or notes what the library is told and cuts that short.
"""

import asyncio
import multiprocessing
import os
import socket
import sys
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, nullcontext
from functools import partial
from io import BytesIO
from itertools import chain, repeat
from types import SimpleNamespace

import pebble
import pytest
from flask import current_app
from sqlalchemy import text
from werkzeug.exceptions import RequestTimeout

from interclub.cli import diagnosis, doctor, gateway, listening
from interclub.core import clock, pdf, render_queue, smtp, tasks
from interclub.core.actor import SYSTEM
from interclub.core.database import db
from interclub.core.files import databases
from interclub.core.mail_causes import MailCause
from interclub.core.render_queue import LONG, RenderQueue, key_of
from interclub.core.settings import load_settings
from interclub.errors import UserError
from interclub.events.engines import child
from interclub.factory import create_app
from interclub.league.moving_over.formats import client
from tests.cli.commands import PATIENCE, eventually
from tests.core.test_tasks import KEY, STOPPED, finish_in_background, started
from tests.league.members.files import ROWS, as_sqlite
from tests.league.moving_over.test_reading import NUMBER
from tests.support.apps import POSTGRES
from tests.support.mail_server import LOOPBACK


@pytest.fixture
def silent(monkeypatch, tmp_path):
    """A server that never answers, the settings to mail through it, and the timeouts that sockets are given."""

    def settimeout(own, seconds, real=socket.socket.settimeout):
        if seconds and seconds >= 1:
            timeouts.add(seconds)
            seconds = 0.02
        real(own, seconds)

    timeouts = set()
    monkeypatch.setattr(socket.socket, "settimeout", settimeout)
    with socket.create_server((LOOPBACK, 0)) as server:
        port = server.getsockname()[1]
        variables = {"DATA": str(tmp_path), "MAIL_SERVER": LOOPBACK, "MAIL_PORT": str(port)}
        settings = load_settings({f"INTERCLUB_{name}": value for name, value in variables.items()})
        yield SimpleNamespace(address=f"http://{LOOPBACK}:{port}", settings=settings, timeouts=timeouts)


@pytest.fixture
def allowed(monkeypatch):
    """The seconds that each call in a child process is given. They are over at once, and no child may outlive that."""

    def result(future, seconds, real=pebble.ProcessFuture.result):
        given.append(seconds)
        children.update(eventually(lambda: set(multiprocessing.active_children()) - others))
        return real(future, 0)

    given, children, others = [], set(), set(multiprocessing.active_children())
    monkeypatch.setattr(pebble.ProcessFuture, "result", result)
    # Not a child that another test has left idle.
    monkeypatch.setattr(pdf, "_children", pdf._children.__wrapped__)
    monkeypatch.setattr(child, "_pools", {})
    yield given
    assert {one.is_alive() for one in children} == {False}


@pytest.mark.parametrize("mode", [{}, {"mail_use_tls": True}, {"mail_use_ssl": True}], ids=str)
def test_a_step_of_sending_mail_has_20_seconds(silent, mode):
    with pytest.raises(smtp.ServerError) as caught:
        smtp.send(silent.settings.model_copy(update=mode), "zoe@example.org", "Round 1", "Hello", clock.now())
    assert (caught.value.cause, silent.timeouts) == (MailCause.TIMEOUT, {20})


def test_a_step_of_a_pull_has_20_seconds(silent, monkeypatch):
    monkeypatch.setattr(client, "BACK_OFF", ())
    with client.connected(silent.address, lambda percent: None) as pull, pytest.raises(UserError, match="in time"):
        pull.get(NUMBER)
    assert silent.timeouts == {20}


@pytest.mark.slow
@pytest.mark.parametrize("html", ["Sheet", "Book" + " " * LONG], ids=["short", "long"])
def test_a_pdf_has_5_minutes(allowed, tmp_path, html):
    queue = RenderQueue(tmp_path)
    queue.short.timeout = queue.long.timeout = PATIENCE
    with pytest.raises(TimeoutError):
        queue.order(html)
    assert (allowed, queue.is_rendering(key_of(html)), queue.stored(key_of(html))) == ([300], False, None)


@pytest.mark.parametrize(("padding", "seconds", "places"), [(0, 20, 30), (LONG, 1, 8)])
def test_a_request_waits_for_its_pdf_for_a_while_in_a_bounded_queue(tmp_path, monkeypatch, padding, seconds, places):
    queue, gate, waits = RenderQueue(tmp_path), threading.Event(), []
    monkeypatch.setattr(queue, "_render", lambda key, html: gate.wait(PATIENCE))
    monkeypatch.setattr(render_queue, "wait", lambda jobs, timeout: waits.append(timeout))
    answers = {queue.order(f"{number}" + " " * padding) for number in range(places + 1)}
    gate.set()
    assert (answers, waits) == ({None}, [seconds] * places)


@pytest.mark.parametrize(("size", "is_kept"), [(49_999_999, True), (50_000_000, False)])
def test_50_mb_of_pdfs_are_kept(tmp_path, monkeypatch, size, is_kept):
    with (old := tmp_path / "old.pdf").open("wb") as file:
        file.truncate(size)
    os.utime(old, (old.stat().st_mtime - 60,) * 2)
    monkeypatch.setattr(pdf, "render_pdf", str.encode)
    assert (RenderQueue(tmp_path).order("x"), old.exists()) == (b"x", is_kept)


@pytest.mark.slow
def test_a_task_has_an_hour(league, allowed, monkeypatch):
    monkeypatch.setitem(current_app.extensions, tasks.APP_MAKER, partial(create_app, current_app.config["SETTINGS"]))
    finish_in_background(started(), partial(time.sleep, PATIENCE))
    assert (allowed, tasks.failure(KEY, clock.now())) == ([3600], STOPPED)


@pytest.mark.parametrize(("moment", "failure"), [("20:00:40", None), ("20:00:41", STOPPED)])
def test_a_task_that_is_silent_for_40_seconds_has_stopped(league, at, moment, failure):
    started()
    at(f"2026-09-25T{moment}")
    assert tasks.failure(KEY, clock.now()) == failure


def test_a_worker_runs_two_tasks_at_a_time(league, monkeypatch):
    def held(*_arguments, seconds):
        running.append(seconds)
        gate.wait(PATIENCE)

    gate, running, waiting = threading.Event(), [], []
    monkeypatch.setitem(current_app.extensions, tasks.APP_MAKER, create_app)
    monkeypatch.setattr(tasks, "ChildProcess", lambda niceness: SimpleNamespace(call=held, close=int))
    monkeypatch.setattr(tasks, "REPORT_SECONDS", 0.01)
    monkeypatch.setattr(tasks.Task, "report", lambda task, percent: waiting.append(task.key))
    for key in "abc":
        tasks.run_in_background(tasks.Task(SYSTEM, key, ""), int)
    eventually(lambda: waiting and len(running) == 2)
    gate.set()
    eventually(lambda: len(running) == 3)
    assert len(set(waiting)) == 1


@pytest.mark.slow
def test_a_pairing_has_30_seconds(allowed):
    with pytest.raises(child.OutOfTimeError):
        child.run(time.sleep, PATIENCE)
    assert allowed == [30]


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux keeps to the limit on memory")
def test_a_pairing_has_2_gb():
    import resource

    with closing(child.Pool()) as pool:
        assert pool.run(resource.getrlimit, resource.RLIMIT_AS) == (2**31, 2**31)


def test_two_pairings_run_and_one_waits(monkeypatch):
    pool, gate, running = child.Pool(), threading.Event(), []
    monkeypatch.setattr(pool, "call", lambda *_given, **_named: running.append(1) or gate.wait(PATIENCE))
    with ThreadPoolExecutor(4) as threads:
        calls = [threads.submit(pool.run, int) for _call in range(4)]
        eventually(lambda: len(running) == 2 and any(call.done() for call in calls))
        gate.set()
    assert Counter(type(call.exception()) for call in calls) == {type(None): 3, child.BusyError: 1}


def test_a_pull_has_4_requests_under_way(monkeypatch):
    def answer(request):
        threads.add(threading.current_thread())
        together.wait(PATIENCE)

    threads, together, pull = set(), threading.Barrier(4), client.Client("", None, lambda percent: None)
    monkeypatch.setattr(pull, "_answer", answer)
    assert (len(pull.get_all([NUMBER] * 12, 100)), len(threads)) == (12, 4)


def test_a_write_waits_30_seconds_for_the_lock(league):
    query, wait = ("SHOW lock_timeout", "30s") if POSTGRES else ("PRAGMA busy_timeout", 30_000)
    assert db.session.scalar(text(query)) == wait


@pytest.mark.parametrize(("seconds", "outcome"), [(10, nullcontext()), (11, pytest.raises(UserError, match="seconds"))])
def test_a_member_list_in_sqlite_is_read_for_10_seconds(tmp_path, monkeypatch, seconds, outcome):
    (path := tmp_path / "list").write_bytes(as_sqlite(ROWS * 100))
    monkeypatch.setattr(databases, "time", SimpleNamespace(monotonic=chain([0], repeat(seconds)).__next__))
    with outcome:
        assert databases.sqlite_as_csv(path, "players")


@pytest.mark.parametrize(
    ("pauses", "size", "outcome"),
    [
        ([29, 29], 64_000, nullcontext()),
        ([0, 31], 64_000, pytest.raises(RequestTimeout)),
        ([1] * 100, 1000, nullcontext()),
        ([2] * 28, 1000, nullcontext()),
        ([2] * 31, 1000, pytest.raises(RequestTimeout)),
    ],
)
def test_a_body_may_pause_for_30_seconds_or_fall_as_far_behind_1_kb_a_second(pauses, size, outcome):
    async def arriving():
        for pause in pauses:
            loop.now += pause
            for _turn in range(3):
                await asyncio.sleep(0)
            yield bytes(size)

    with closing(asyncio.new_event_loop()) as loop, outcome:
        loop.now, loop.time = 0, lambda: loop.now
        loop.run_until_complete(gateway._receive(arriving(), size * len(pauses), body := BytesIO()))
        assert len(body.read()) == size * len(pauses)


def test_headers_have_30_seconds_on_each_of_1024_connections(tmp_path, monkeypatch):
    def server(_name, **options):
        raise SystemExit((options["http1_settings"].header_read_timeout, options["backpressure"]))

    monkeypatch.setattr(listening, "Granian", server)
    with pytest.raises(SystemExit) as caught:
        listening.listen(load_settings({"INTERCLUB_DATA": str(tmp_path)}), listening.Address(LOOPBACK, 0), 1, int)
    assert caught.value.code == (30_000, 1024)


def test_the_doctor_gives_the_mail_server_5_seconds(silent):
    [found] = diagnosis.check_mail(silent.settings)
    assert ("timed out" in found.found, silent.timeouts) == (True, {5})


@pytest.mark.slow
def test_the_doctor_gives_a_pdf_25_seconds(allowed):
    [found] = diagnosis.check_pango(None)
    assert (found.found, allowed) == ("A PDF takes over 25 seconds.", [25])


def test_the_doctor_gives_all_checks_30_seconds(monkeypatch):
    over, waits = threading.Event(), []
    monkeypatch.setattr(diagnosis, "CHECKS", {lambda settings: over.wait(PATIENCE) and []: ("mail",)})
    monkeypatch.setattr(doctor, "monotonic", lambda: 0)
    monkeypatch.setattr(threading.Thread, "join", lambda thread, seconds: waits.append(seconds))
    [found] = doctor._examine(None)
    over.set()
    assert (found.found, waits) == ("No answer in 30 seconds.", [30])
