"""The demo's clock, on the small league."""

from datetime import timedelta

import pyotp
import pytest

from interclub.accounts.operations import two_factor
from interclub.core import clock, links
from interclub.demo.time_travel import DemoClock, opening
from interclub.league.rulebooks import choose_rulebook
from tests.support.apps import new_app
from tests.support.league import brussels, findings
from tests.support.pages import client_of, text_of

RULES = choose_rulebook().rulebook


@pytest.fixture
def own(tmp_path, at):
    """An hour before the press deadline of round 1, which is months before the machine's time."""
    at("2027-02-03T09:10")
    own = DemoClock(tmp_path / "clock", RULES.timezone)
    own.set_to(brussels("2026-09-27T20:00:30"))
    yield own
    clock.shift_by(timedelta)


@pytest.fixture
def demo(tmp_path, league_template, own):
    with new_app(tmp_path / "demo", league_template, quick=True, INTERCLUB_PAGE_CACHE_MB="1") as app:
        own.install(app)
        yield app


@pytest.mark.parametrize(
    ("today", "opens"),
    [
        ("2026-12-31T10:00", "2026-12-13T20:00"),
        ("2026-12-13T19:59", "2025-12-14T20:00"),
        ("2028-02-29T23:30", "2027-12-12T20:00"),
        ("2027-07-14T03:00", "2026-12-13T20:00"),
    ],
)
def test_it_opens_on_a_sunday_evening_in_december_whatever_today_is(today, opens):
    assert opening(RULES, brussels(today)) == brussels(opens)
    assert brussels(opens).weekday() == 6


def test_the_banner_moves_time_on_and_deadlines_pass(demo):
    visitor, reader, captain = client_of(demo), client_of(demo), client_of(demo, "aster-captain")
    assert "Sun 27 Sept 2026, 20:00" in text_of(reader.page("/").select_one(".demo"))
    assert reader.get_cookie("session") is None

    answer = visitor.submit("/match-day?division=1", {"step": "hour"}, form=".demo form")
    assert answer.request.full_path == "/match-day?division=1"
    assert "Publish the table for the press" in text_of(answer)
    assert "Sun 27 Sept 2026, 21:00" in text_of(reader.page("/"))
    with demo.app_context():
        assert {code for *_where, code in findings()} == {"late-score"}

    assert "Mon 28 Sept 2026, 21:00" in text_of(captain.submit("/me/", {"step": "day"}, form=".demo form"))
    assert captain.get("/me/", follow_redirects=True).request.path.startswith("/me/")
    with demo.app_context():
        assert "late-result" in {code for *_where, code in findings()}

    for refused in ({"data": {"step": "year"}}, {"data": {"step": "day"}, "headers": {"Origin": "http://a.example"}}):
        assert visitor.post("/demo/clock", **refused).status_code in (400, 403)
    assert visitor.post("/demo/clock", data={"step": "hour", "next": "//a.example"}).location == "/"
    assert clock.now() == brussels("2026-09-28T22:00:30")


def test_every_worker_reads_the_same_clock_and_a_week_keeps_the_time_of_day(league, own):
    own.set_to(brussels("2026-10-22T20:00"))
    other = DemoClock(own.file, own.zone)
    other.move_on(timedelta(weeks=1))
    assert own.shift() == other.shift()
    assert clock.now() == brussels("2026-10-29T20:00")


def test_links_age_with_it_and_authenticator_apps_do_not(league, own):
    token, secret = links.sign("invitation", "7"), pyotp.random_base32()
    own.move_on(timedelta(days=1))
    assert links.signed_value("invitation", token, timedelta(days=2)) == "7"
    assert links.signed_value("invitation", token, timedelta(hours=23)) is None
    assert two_factor._step_of(secret, pyotp.TOTP(secret).now(), clock.now())


def test_a_real_league_has_no_banner_and_no_route(app, browser):
    assert not browser().page("/").select(".demo")
    assert not [rule for rule in app.url_map.iter_rules() if "demo" in rule.rule]
    assert clock.on_machine(clock.now()) == clock.now()
