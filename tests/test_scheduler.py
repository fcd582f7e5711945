"""The scheduler and `jobs run`, with a real mail server."""

import socket
from contextlib import contextmanager
from datetime import timedelta

import pytest
from aiosmtpd.controller import Controller

from interclub.core import clock, outbox, smtp
from interclub.core.actor import SYSTEM
from interclub.core.models import league
from interclub.core.write import writing
from interclub.scheduler import start_scheduler
from tests.cli.commands import eventually, invoke
from tests.support.apps import new_app


class Inbox(list):
    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.extend(envelope.rcpt_tos)
        return "250 OK"


@pytest.fixture
def inbox():
    return Inbox()


@pytest.fixture
def mailing_app(tmp_path, inbox, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    server = Controller(inbox, hostname="127.0.0.1", port=port)
    server.start()
    variables = {"INTERCLUB_MAIL_SERVER": "127.0.0.1", "INTERCLUB_MAIL_PORT": str(port)}
    with new_app(tmp_path, **variables) as app:
        for name, value in (variables | {"INTERCLUB_DATABASE_URL": app.config["SETTINGS"].database_url}).items():
            monkeypatch.setenv(name, value)
        yield app
    server.stop()


@contextmanager
def scheduling(app):
    scheduler = start_scheduler(app)
    try:
        yield scheduler
    finally:
        scheduler.shutdown()


def queue(app, *recipients):
    with app.app_context(), writing(SYSTEM) as write:
        for recipient in recipients:
            write.queue(recipient, "Round 1", "Good luck.")
        write.housekeeping()


def last_tick(app):
    with app.app_context():
        return league().last_tick_at


def test_workers_tick_at_start_up_and_send_each_mail_once(mailing_app, inbox):
    queue(mailing_app, "ann@example.org", "bob@example.org")
    with scheduling(mailing_app), scheduling(mailing_app):
        eventually(lambda: last_tick(mailing_app) and len(inbox) >= 2)
    assert sorted(inbox) == ["ann@example.org", "bob@example.org"]


def test_a_job_that_is_late_still_runs(empty_app, at):
    with scheduling(empty_app) as scheduler:
        started = eventually(lambda: last_tick(empty_app))
        at("2026-09-25T23:00:30")

        def has_run_late():
            scheduler.modify_job("tick", next_run_time=clock.now() - timedelta(seconds=30))
            return last_tick(empty_app) != started

        eventually(has_run_late)
    assert last_tick(empty_app) == clock.now()


def test_jobs_run_says_that_the_mail_server_hangs(mailing_app, tmp_path, monkeypatch):
    monkeypatch.setattr(smtp, "TIMEOUT_SECONDS", 0.1)
    queue(mailing_app, "ann@example.org")
    with socket.create_server(("127.0.0.1", 0)) as silent:
        monkeypatch.setenv("INTERCLUB_MAIL_PORT", str(silent.getsockname()[1]))
        result = invoke("jobs", "run", data=tmp_path)
    assert result.exit_code == 1
    assert "Mail has stopped, with 1 waiting in the outbox" in result.stderr
    assert "The mail server does not answer" in result.stderr


def test_jobs_run_delivers_more_mail_than_one_batch(mailing_app, inbox, tmp_path, monkeypatch):
    monkeypatch.setattr(outbox, "BATCH", 2)
    recipients = [f"captain{number}@example.org" for number in range(3)]
    queue(mailing_app, *recipients)
    assert "Mails sent: 3." in invoke("jobs", "run", data=tmp_path).stderr
    assert inbox == recipients
