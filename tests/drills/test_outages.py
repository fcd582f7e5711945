"""A disk, a database and a mail server fail under a real server, which is never restarted."""

import json
import os
import resource
import socket
import sys
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import contextmanager
from pathlib import Path

import pytest
from aiosmtpd.controller import Controller
from sqlalchemy import NullPool, create_engine, make_url, text

from interclub.cli.listening import WRITING_THREADS
from interclub.core.actor import SYSTEM
from interclub.core.database import db, watch
from interclub.core.models import league
from interclub.core.write import writing
from interclub.league.models.tasks import failures
from tests.cli.commands import PATIENCE, eventually, invoke
from tests.drills.outages import LOOPBACK, impatient_url, is_whole, kept_form, locked, relayed, sqlite_file, stored
from tests.drills.servers import filled_card, serve
from tests.support.apps import POSTGRES
from tests.support.mails import mails_to
from tests.support.pages import soup, text_of

on_sqlite = pytest.mark.skipif(bool(POSTGRES), reason="a problem of SQLite")
on_postgres = pytest.mark.skipif(not POSTGRES, reason="needs TEST_POSTGRES_URL")

SEASONS = "/api/v1/seasons"
#: `interclub`, with jobs that come round sooner and less patience with a mail server.
HASTY = [
    sys.executable,
    "-c",
    "from interclub import cli, scheduler; from interclub.core import smtp;"
    "scheduler.TICK_SECONDS, scheduler.MAIL_SECONDS, smtp.TIMEOUT_SECONDS = 1, 0.2, 3; cli.main()",
]


class Card:
    """A card that a captain has filled in, on a server whose first tick is over."""

    def __init__(self, app, server, club="Aster"):
        eventually(lambda: last_tick(app))
        self.app, self.captain = app, server.visitor(f"{club.lower()}-captain")
        path, values = filled_card(app, f"{club} 1", "1=01=010")
        self.action, held = self.captain.form(path)
        self.values, self.before = held | values, stored(app)

    def send(self):
        return self.captain.post(self.action, self.values)

    def is_refused(self, cause, heading="Nothing was saved"):
        answer = self.send()
        page = soup(answer)
        assert (answer.status_code, page.h1.text) == (503, heading)
        assert cause in page.select_one("[role=alert]").text
        assert page.code.text == answer.headers["X-Request-ID"]
        self.kept = kept_form(answer)
        assert self.kept == {name: str(value) for name, value in self.values.items()}

    def is_saved_from_the_error_page(self):
        assert stored(self.app) == self.before
        eventually(lambda: self.captain.post(self.action, self.kept).status_code == 302)
        assert stored(self.app)[0] == self.before[0] + 1
        assert is_whole(self.app)


def last_tick(app):
    with app.app_context():
        return league().last_tick_at


def ticks_again(app):
    last = last_tick(app)
    eventually(lambda: last_tick(app) != last)
    with app.app_context():
        return not failures()


@contextmanager
def full_disk(server, size):
    """No file of the server's own processes may be written beyond that size."""
    parent = server.process.pid
    workers = [int(pid) for one in Path(f"/proc/{parent}/task").glob("*/children") for pid in one.read_text().split()]
    limits = {pid: resource.prlimit(pid, resource.RLIMIT_FSIZE) for pid in workers if os.getpgid(pid) == parent}
    assert limits
    for pid, (_, hard) in limits.items():
        resource.prlimit(pid, resource.RLIMIT_FSIZE, (size, hard))
    yield
    for pid, limit in limits.items():
        resource.prlimit(pid, resource.RLIMIT_FSIZE, limit)


@on_sqlite
@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
def test_a_disk_that_fills_up_in_the_middle_of_a_save_stores_none_of_it(playing):
    with serve(playing, program=HASTY) as server:
        card = Card(playing, server)
        journal = Path(f"{sqlite_file(playing)}-wal")
        with full_disk(server, journal.stat().st_size + 6000):
            # The limit shows as an I/O error, after which SQLite does not promise that the commit is undone.
            card.is_refused("disk is full", "This may not have been saved")
            assert card.captain.get(card.action).status_code == server.visitor().get(SEASONS).status_code == 200
            eventually(lambda: "[tick] The disk is full" in server.log)
        card.is_saved_from_the_error_page()
        assert ticks_again(playing)
        eventually(lambda: "[tick] The job runs again" in server.log)


@on_postgres
def test_a_postgres_that_reports_a_full_disk_in_the_middle_of_a_save_stores_none_of_it(playing):
    def run(statement):
        with playing.app_context(), db.engine.begin() as connection:
            connection.execute(text(statement))

    with serve(playing) as server:
        card = Card(playing, server)
        run("CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END'")
        run("CREATE TRIGGER no_room BEFORE UPDATE ON series EXECUTE FUNCTION no_room()")
        card.is_refused("disk is full")
        run("DROP FUNCTION no_room CASCADE")
        card.is_saved_from_the_error_page()


def test_a_locked_database_refuses_saves_and_leaves_threads_for_readers(playing, monkeypatch):
    url = impatient_url(playing)
    with serve(playing, database_url=url) as server, ThreadPoolExecutor(WRITING_THREADS * 3) as pool:
        card = Card(playing, server)
        with locked(playing):
            card.is_refused("locked")
            saves = [pool.submit(card.send) for _ in range(WRITING_THREADS * 3)]
            next(as_completed(saves))
            assert server.visitor().get(SEASONS).status_code == 200
            assert sum(save.done() for save in saves) <= WRITING_THREADS
            assert {save.result().status_code for save in saves} == {503}
            monkeypatch.setenv("INTERCLUB_DATABASE_URL", url)
            refusal = invoke("jobs", "run", data=playing.config["SETTINGS"].data)
        assert (refusal.exit_code, refusal.stderr.count("\n")) == (2, 1)
        assert refusal.stderr.startswith("Error: The database is locked by other work: ")
        card.is_saved_from_the_error_page()


def every_door_says_so(server, cause):
    """The public page was in the cache."""
    public = server.visitor()
    page, api = public.get("/"), public.get(SEASONS)
    assert (page.status_code, page.headers["Retry-After"], cause in text_of(soup(page))) == (503, "30", True)
    problem = json.loads(api.text)
    assert (api.status_code, problem["code"], cause in problem["message"]) == (503, 503, True)
    assert problem["request_id"] == api.headers["X-Request-ID"]
    assert public.get("/healthz").status_code == 503
    assert public.get("/no/such/page").status_code in (404, 503)
    assert public.get("/static/interclub.css").status_code == 200


@on_postgres
def test_a_postgres_that_refuses_or_hangs_is_named_and_taken_up_again(playing, monkeypatch):
    with relayed(playing) as (relay, url), serve(playing, program=HASTY, database_url=url) as server:
        monkeypatch.setenv("INTERCLUB_DATABASE_URL", url)
        for outages, (problem, club) in enumerate([(relay.refuse, "Aster"), (relay.hang, "Cedar")], 1):
            card = Card(playing, server, club)
            assert server.visitor().get("/").status_code == 200
            problem()
            card.is_refused("does not answer")
            every_door_says_so(server, "does not answer")
            refusal = invoke("verify")
            assert (refusal.exit_code, refusal.stderr.count("\n")) == (2, 1)
            assert "cannot be opened" in refusal.stderr
            eventually(lambda count=outages: server.log.count("[tick] The database does not answer") >= count)
            relay.mend()
            card.is_saved_from_the_error_page()
            assert [server.visitor().get(path).status_code for path in ("/", SEASONS, "/healthz")] == [200] * 3
            eventually(lambda count=outages: server.log.count("[tick] The job runs again") >= count)
            assert make_url(url).password not in server.log + refusal.stderr


@on_postgres
def test_a_commit_that_gets_no_answer_is_not_called_unsaved_and_may_be_sent_again(playing):
    with relayed(playing) as (relay, url), serve(playing, database_url=url) as server:
        card = Card(playing, server)
        relay.last_words = b"COMMIT\0"
        card.is_refused("does not answer", "This may not have been saved")
        assert stored(playing)[0] == card.before[0] + 1
        relay.mend()
        eventually(lambda: card.captain.post(card.action, card.kept).status_code == 302)
        assert (stored(playing)[0], is_whole(playing)) == (card.before[0] + 1, True)


@on_postgres
def test_a_statement_that_is_slow_is_not_taken_for_a_server_that_hangs(playing):
    with relayed(playing) as (_, url):
        engine = create_engine(url, poolclass=NullPool)
        watch(engine)
        with engine.connect() as connection:
            assert connection.scalar(text("SELECT 7 FROM pg_sleep(2.5)")) == 7


@pytest.mark.skipif(sys.platform != "linux", reason="needs TCP_USER_TIMEOUT")
@on_postgres
@pytest.mark.parametrize(("query", "milliseconds"), [({}, 25_000), ({"tcp_user_timeout": "9000"}, 9000)])
def test_the_system_is_told_when_to_give_up_on_a_machine_that_has_vanished(playing, query, milliseconds):
    engine = create_engine(make_url(playing.config["SETTINGS"].database).update_query_dict(query), poolclass=NullPool)
    watch(engine)
    with engine.connect() as connection, socket.socket(fileno=os.dup(connection.connection.fileno())) as end:
        options = (socket.TCP_KEEPIDLE, socket.TCP_USER_TIMEOUT)
        assert [end.getsockopt(socket.IPPROTO_TCP, option) for option in options] == [10, milliseconds]
        assert connection.scalar(text("SHOW lock_timeout")) == "30s"


@on_sqlite
def test_an_sqlite_file_that_is_taken_away_gets_no_saves_and_no_empty_successor(playing, tmp_path):
    with serve(playing, program=HASTY, page_cache_mb=0) as server:
        card, path = Card(playing, server), sqlite_file(playing)
        path.rename(tmp_path / "elsewhere")
        card.is_refused("missing")
        every_door_says_so(server, "missing")
        assert not path.exists()
        (tmp_path / "elsewhere").rename(path)
        card.is_saved_from_the_error_page()
        assert ticks_again(playing)


class Inbox(list):
    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.extend(envelope.rcpt_tos)
        return "250 OK"


def test_a_mail_server_that_hangs_holds_up_no_save_and_no_job(playing):
    with playing.app_context(), writing(SYSTEM) as write:
        write.queue("zoe@example.org", "Round 1", "Good luck.")
        write.housekeeping()
    silent = socket.create_server((LOOPBACK, 0))
    port = silent.getsockname()[1]
    silent.settimeout(PATIENCE)
    with silent, serve(playing, program=HASTY, mail_server=LOOPBACK, mail_port=port) as server:
        card, admin = Card(playing, server), server.visitor("admin")
        with silent.accept()[0]:
            assert (card.send().status_code, ticks_again(playing)) == (302, True)
            eventually(lambda: mails_to(playing, "zoe")[0].cause)
        outbox = "/outbox/?show=failed"
        assert "The mail server does not answer" in text_of(soup(admin.get(outbox)))
        assert "[mail] Mail 1 is not sent. The mail server does not answer" in server.log
        silent.close()
        mended = Controller(Inbox(), hostname=LOOPBACK, port=port, ready_timeout=PATIENCE)
        mended.start()
        try:
            assert admin.submit(outbox, form="main form[method=post]").status_code == 302
            eventually(lambda: mails_to(playing, "zoe")[0].sent_at)
        finally:
            mended.stop()
        assert mended.handler.count("zoe@example.org") == 1
