"""The page of the jobs, and the published tables."""

import re

import pytest

from interclub.core import clock
from interclub.league.matchday.operations.cards import send_score
from interclub.league.tasks.operations import publishing
from interclub.league.tasks.operations.tick import tick
from tests.league.tasks.steps import field, outbox
from tests.support.league import captain_of, enter, match_of
from tests.support.pages import text_of

PUBLISHED = "/seasons/2026-27/series/1A/published"


@pytest.fixture
def tick_at(app, at):
    def run(time):
        at(time)
        with app.app_context():
            tick(clock.now())

    return run


def test_the_rtn_is_warned_while_the_jobs_do_not_run(browser, tick_at, at):
    rtn = browser("rtn")
    assert "never run" in text_of(rtn.page("/desk/jobs").select_one("[role=alert]"))
    tick_at("2026-09-25T20:00")
    assert rtn.page("/desk/jobs").select_one("[role=alert]") is None
    at("2026-09-25T20:06")
    assert "not run since Fri 25 Sept, 20:00" in text_of(rtn.page("/desk/jobs").select_one("[role=alert]"))


def test_the_page_shows_what_ran_what_failed_and_what_is_next(browser, tick_at, monkeypatch):
    tick_at("2026-09-25T20:00")
    monkeypatch.setattr(publishing, "Snapshot", None)
    tick_at("2026-09-27T21:00")
    page = browser("admin").page("/desk/jobs")
    assert "Remind of a missing lineup 8 Fri 25 Sept, 20:00" in text_of(page.select_one("#ran"))
    assert "Publish the table for the press · 2026-27 1 attempt TypeError" in text_of(page.select_one("#failed"))
    assert "Remind to enter the card 4 Sun 27 Sept, 22:00" in text_of(page.select_one("#next"))


def test_the_public_sees_each_rounds_tables_with_the_team_scores_marked(app, browser, at, tick_at):
    assert "No table is published" in text_of(browser().page(PUBLISHED))
    at("2026-09-27T19:00")
    with app.app_context():
        send_score(captain_of("Cedar 1"), match_of("Cedar 1").id, (5, 11))
    tick_at("2026-10-11T21:00")
    latest = browser().page(PUBLISHED)
    assert (text_of(latest.h1), latest.select_one("#full")) == ("Division I after round 2", None)
    first = browser().page(latest.select_one("nav[aria-label=Rounds] a")["href"])
    assert text_of(first.select_one("#press tbody th")) == "Dune 1"
    assert "Cedar 1 – Dune 1 2½–5½ counted on the team score" in text_of(first.select_one("#press"))
    assert "Cedar 1 – Dune 1 no result at that time" in text_of(first.select_one("#full"))


@pytest.mark.parametrize("number", ["0", "4", "x", "9" * 30])
def test_a_round_that_is_not_in_the_calendar_is_not_found(browser, number):
    assert browser().get(f"{PUBLISHED}?round={number}").status_code == 404


def test_every_link_in_the_jobs_mail_opens_for_its_reader(app, browser, at, tick_at):
    with app.app_context():
        field("Aster 1", empty=[8])
    for time in ("2026-09-26T12:00", "2026-09-27T20:00", "2026-09-27T22:00"):
        tick_at(time)
    with app.app_context():
        enter("Aster 2", "1111", home=["10110", "10109", "10111", "10112"])
    for time in ("2026-09-28T09:00", "2026-10-04T00:00", "2026-12-04T00:00"):
        tick_at(time)
    with app.app_context():
        links = {url: mail.recipient for mail in outbox() for url in re.findall(r"http://localhost(\S+)", mail.body)}
    assert len(links) > 10
    for url, recipient in links.items():
        # A card that is locked by now leads to its match.
        answer = browser(recipient.partition("@")[0]).get(url, follow_redirects=True)
        assert (answer.status_code, answer.request.path == "/login") == (200, False), url
