"""A match has one date, place and state, whichever page, feed, PDF or API is asked."""

import pytest
from icalendar import Calendar

from interclub.core import clock
from interclub.errors import UserError
from interclub.league.arbiters.operations import assign
from interclub.league.matchday.operations import cards, notices
from interclub.league.rescheduling.operations.moving import move_match
from interclub.league.rulings.operations import measures
from interclub.league.tasks.operations.tick import tick
from interclub.rules.common.results import Result, Side
from interclub.rules.league.ruling import Ruling, RulingKind
from tests.support import surfaces
from tests.support.league import ASTER, SERIES, actor, brussels, captain_of, enter, mail_to, match_of, user
from tests.support.pages import text_of


@pytest.fixture
def after(app, printed_as_text):
    """`after(step)` takes the step, checks every surface on Aster 1 – Birch 1, and gives that match's words.

    The clock stands still in between, so a page that the cache kept too long would show.
    """
    with app.app_context():
        surfaces.hand_out_links()

    def take(step=lambda match: None):
        with app.app_context():
            step(match_of("Aster 1"))
        with app.app_context():
            expected = surfaces.expectations()[match_of("Aster 1").id]
        surfaces.all_agree(app, [expected])
        return expected.words()

    return take


def move(when, venue="", **options):
    return lambda match: move_match(actor("rtn"), match.id, brussels(when), venue, "The hall is taken.", **options)


def announce(match):
    notices.announce(captain_of("Birch 1"), match.id, Side.AWAY, None)


def withdraw(match):
    notices.withdraw(actor("rtn"), match.id, Side.AWAY, None)


def send_score(match):
    cards.send_score(captain_of("Aster 1"), match.id, (9, 7))


def rule(match, kind, **values):
    measures.take(actor("rtn"), match.id, Ruling(0, kind, clock.now(), 0, "Birch 1", "So ruled.", **values), heard=True)


def test_a_moved_match_and_an_announced_forfeit_show_everywhere(after, at):
    assert after(move("2026-09-26T15:00", "Town Hall")) == {"moved from 27 Sept", "other venue"}
    assert after(announce) == {"called off", "moved from 27 Sept"}
    at("2026-09-26T15:00")
    assert after() == {"team forfeit", "moved from 27 Sept"}


@pytest.mark.slow
def test_every_surface_follows_a_match_from_the_calendar_to_a_ruling(after, at):
    assert after() == set()
    assert after(announce) == {"called off"}
    assert after(withdraw) == set()
    assert after(move("2026-09-27T10:00")) == {"other time"}
    at("2026-09-27T15:59")
    assert after() == {"in progress", "other time"}
    at("2026-09-27T16:00")
    assert after() == {"result awaited"}
    assert after(send_score) == {"team score; the boards follow"}
    assert after(move("2026-10-04T14:00", replay=True)) == {"moved from 27 Sept"}
    at("2026-10-04T18:00")
    assert after(lambda match: enter("Aster 1", "1=......")) == {"in progress", "moved from 27 Sept"}
    assert after(lambda match: enter("Aster 1", "1=101010")) == {"moved from 27 Sept"}
    lost = lambda match: [rule(match, RulingKind.RESULT, board=n, result=Result("1-0F")) for n in range(1, 9)]  # noqa: E731
    assert after(lost) == {"forfeited by ruling", "moved from 27 Sept"}
    assert after(lambda match: rule(match, RulingKind.EXCLUDE)) == {"struck: a team is out"}


def test_a_match_that_is_brought_forward_does_not_hide_the_next_round(app, browser, at):
    at("2026-09-30T20:00")
    with app.app_context():
        move("2026-10-03T14:00")(match_of("Aster 1", 3))
    home = browser("aster-captain").page("/me/")
    days = [text_of(one) for one in home.select("h2") if "2026" in one.text]
    assert days == ["Sat 3 Oct 2026", "Sun 11 Oct 2026"]
    first_team = text_of(browser().page(f"/clubs/{ASTER}").select_one(".list li"))
    assert "3 Oct" in first_team
    assert "11 Oct" in first_team


def test_a_match_day_says_where_a_match_has_gone(app, browser):
    with app.app_context():
        move("2026-09-26T15:00")(match_of("Aster 1"))
    gone = browser().page("/seasons/2026-27/days/2026-09-27").select_one("#moved")
    assert text_of(gone) == "Moved to another day Aster 1 – Birch 1 Sat 26 Sept, 15:00"


def test_a_round_that_is_moved_as_a_whole_is_not_current_before_it_is_played(app, browser, at):
    with app.app_context():
        for match in {match_of(team, 2) for team in SERIES["1A"]}:
            move("2026-10-18T14:00")(match)
    at("2026-10-12T12:00")
    assert text_of(browser().page("/").select_one("#division-1 h3")) == "Round 1"
    at("2026-10-18T12:00")
    assert text_of(browser().page("/").select_one("#division-1 .row.apart")) == "Round 2 Sun 18 Oct 2026"


def test_a_calendar_is_told_of_each_turn_of_a_forfeit(app, browser, at):
    def event(step):
        with app.app_context():
            step(match_of("Aster 1"))
        events = Calendar.from_ical(browser().get(f"/calendars/clubs/{ASTER}.ics").data).walk("VEVENT")
        return next(one for one in events if "Aster 1 – Birch 1" in one["summary"])

    seen = [event(lambda match: None), event(announce)]
    at("2026-09-27T14:01")
    seen += [event(lambda match: tick(clock.now())), event(withdraw)]
    assert [one["status"] for one in seen] == ["CONFIRMED", "CANCELLED", "CANCELLED", "CONFIRMED"]
    assert [one["sequence"] for one in seen] == sorted({one["sequence"] for one in seen})


def test_nobody_is_asked_for_the_card_of_a_match_that_was_called_off(app, browser, at):
    with app.app_context():
        announce(match_of("Aster 1"))
    at("2026-09-27T14:00")
    assert "Birch 1" not in text_of(browser("aster-captain").page("/me/").select_one("#due"))


def test_the_arbiter_hears_that_a_match_is_called_off(app, browser):
    with app.app_context():
        match = match_of("Aster 1")
        assign(actor("rtn"), {match.id: user("arbiter").id})
        notices.announce(captain_of("Aster 1"), match.id, Side.HOME, 8)
        announce(match)
        assert [mail.subject for mail in mail_to("arbiter")][1:] == ["Birch 1 forfeits the match of Sun 27 Sept 2026"]
    assert "called off: the visitors forfeit" in text_of(browser("arbiter").page("/me/arbiter"))


def test_a_match_with_a_team_score_is_moved_only_to_be_played_anew(league, at):
    at("2026-09-27T19:00")
    send_score(match_of("Aster 1"))
    with pytest.raises(UserError, match="has a result"):
        move("2026-10-04T14:00")(match_of("Aster 1"))


def test_the_mail_of_a_move_names_the_place_and_the_old_day(league):
    move("2026-09-26T15:00")(match_of("Cedar 1"))
    assert "Cedar Hall\nmoved from 27 Sept" in mail_to("dune-captain")[-1].body
