"""`jobs run`."""

import pytest

from interclub.core.models import league
from interclub.league.tasks.operations import publishing
from tests.cli.commands import invoke
from tests.support.league import brussels

pytestmark = pytest.mark.slow


@pytest.fixture
def jobs_run(app, monkeypatch):
    monkeypatch.setenv("INTERCLUB_DATABASE_URL", app.config["SETTINGS"].database_url)
    return lambda *options: invoke("jobs", "run", *options, data=app.config["SETTINGS"].data)


def test_what_is_due_is_done_once(jobs_run, at):
    at("2026-10-01T12:00")
    first, second = jobs_run(), jobs_run()
    assert (first.exit_code, first.stdout) == (0, "")
    assert "Publish the round's tables: 2.\n" in first.stderr
    assert (second.exit_code, second.stderr) == (0, "No season had anything due.\n")


def test_as_of_is_in_the_leagues_time_zone(jobs_run, app, at):
    at("2026-10-01T12:00")
    assert "missed deadlines" in jobs_run("--as-of", "2026-10-01T12:00").stderr
    with app.app_context():
        assert league().last_tick_at == brussels("2026-10-01T12:00")


@pytest.mark.parametrize("time", ["2026-09-25T20:00:01", "2026-11-10", "2026-09-25T19:00+00:00"])
def test_a_time_to_come_exits_2_and_does_nothing(jobs_run, app, time):
    def state():
        with app.app_context():
            return league().revision, league().last_tick_at

    before, result = state(), jobs_run("--as-of", time)
    assert (result.exit_code, "is still to come" in result.stderr, state()) == (2, True, before)


def test_an_empty_league_has_nothing_due():
    result = invoke("jobs", "run", "--as-of", "2016-10-01")
    assert (result.exit_code, result.stderr) == (0, "No season had anything due.\n")


def test_a_time_that_is_none_exits_2():
    result = invoke("jobs", "run", "--as-of", "soon")
    assert result.exit_code == 2
    assert "'soon' is not a time" in result.stderr


def test_a_failing_job_is_named_and_exits_1(jobs_run, monkeypatch, at):
    at("2026-09-28T09:00")
    monkeypatch.setattr(publishing, "Snapshot", None)
    result = jobs_run("--as-of", "2026-09-27T21:00")
    assert result.exit_code == 1
    assert "Failing: Publish the table for the press" in result.stderr


def test_mail_without_a_public_address_is_warned_of(monkeypatch):
    monkeypatch.setenv("INTERCLUB_MAIL_SERVER", "127.0.0.1")
    assert "INTERCLUB_BASE_URL" in invoke("jobs", "run").stderr
