import pytest

from interclub.core import clock
from interclub.errors import ForbiddenError, NotFoundError, UserError
from interclub.league.availability.models import answers
from interclub.league.availability.operations import (
    AvailabilityMark,
    OvertakenError,
    answer,
    fill_in,
    make_links,
    replace_link,
    revoke_links,
)
from interclub.league.availability.queries import play_dates, questions_for
from interclub.league.matchday.operations.notices import announce
from interclub.league.rescheduling.operations.moving import move_match
from interclub.people.personal_links import holder_of, links_of
from interclub.rules.common.results import Side
from interclub.seasons.models import latest_season
from tests.support.league import ASTER, DATES, actor, brussels, match_of
from tests.support.pages import form_values, soup, text_of

DAY = DATES[0]


def token_of(player="10103"):
    make_links(actor("aster-captain"), latest_season(), ASTER, player)
    return links_of(ASTER)[player].token


def given(day=DAY):
    return answers(latest_season().id, ASTER, day)


def test_a_link_works_until_it_is_replaced_or_revoked_and_a_double_tap_replaces_once(league):
    captain, first = actor("aster-captain"), token_of()
    assert make_links(captain, latest_season(), ASTER) == 19
    assert holder_of(first).person.id == "10103"
    replace_link(captain, ASTER, "10103", first)
    second = token_of()
    replace_link(captain, ASTER, "10103", first)
    answer(second, DAY, True)
    assert revoke_links(captain, ASTER) == 20
    for token in (first, second, "é"):
        with pytest.raises(NotFoundError):
            answer(token, DAY, False)
    assert given() == {"10103": True}


def test_only_the_club_makes_links_and_only_for_its_listed_players(league):
    with pytest.raises(ForbiddenError):
        make_links(actor("birch-captain"), latest_season(), ASTER)
    with pytest.raises(NotFoundError):
        token_of("10203")
    with pytest.raises(UserError, match="strength list"):
        fill_in(actor("aster-captain"), latest_season(), ASTER, DAY, {"10203": AvailabilityMark(True)})


def test_a_captain_overwrites_only_an_answer_that_they_have_seen(league):
    answer(token_of(), DAY, False)
    place = (actor("aster-captain"), latest_season(), ASTER, DAY)
    with pytest.raises(OvertakenError, match="Aster03"):
        fill_in(*place, {"10101": AvailabilityMark(True), "10103": AvailabilityMark(True)})
    assert given() == {"10103": False}
    fill_in(*place, {"10101": AvailabilityMark(True), "10103": AvailabilityMark(None, seen=1)})
    assert given() == {"10101": True}


def test_a_moved_match_is_asked_about_on_its_new_day_and_a_date_closes_when_play_starts(league, at):
    start, token = brussels("2026-10-03T14:00"), token_of()
    move_match(actor("rtn"), match_of("Aster 1").id, start, "", "Flood")
    assert [(one.day, one.boards) for one in play_dates(latest_season(), ASTER)][:3] == [
        (DAY, 8),
        (start.date(), 8),
        (DATES[1], 16),
    ]
    at("2026-09-27T14:00")
    assert [one.date.day for one in questions_for(holder_of(token), clock.now())] == [start.date(), *DATES[1:]]
    answer(token, start.date(), True)
    with pytest.raises(UserError, match="not open"):
        answer(token, DAY, True)
    with pytest.raises(UserError, match="not open"):
        fill_in(actor("aster-captain"), latest_season(), ASTER, DAY, {"10103": AvailabilityMark(True)})
    assert (given(), given(start.date())) == ({}, {"10103": True})


def test_a_player_answers_in_one_tap_and_an_open_form_of_the_captain_keeps_that_answer(app, browser):
    captain, player = browser("aster-captain"), browser()
    base = f"/me/clubs/{ASTER}/availability/2026-27"
    shared = captain.submit(f"{base}/links", form="main li form:has([value='10103'])")
    address = soup(shared).select_one("#address")["value"]
    assert "10103" in str(captain.page(f"{base}/links").select("li:has([href^='sms:'])"))
    stale = captain.page(f"{base}/{DAY}")
    own = player.submit(address[address.index("/p/") :], {"answer": "no"})
    assert (own.headers["Cache-Control"], own.headers["X-Robots-Tag"]) == ("no-store", "noindex, nofollow")
    assert text_of(soup(own).select_one("[aria-pressed=true]")) == "No"
    assert "Aster0" not in own.text.replace("Aster03", "")
    refused = captain.submit(f"{base}/{DAY}", {"answer-10103": "yes", "answer-10101": "yes"}, page=stale)
    assert (refused.status_code, len(soup(refused).select("[value=yes][checked]"))) == (409, 2)
    saved = captain.submit(f"{base}/{DAY}", {"answer-10101": "yes"}, page=stale)
    assert "1 available for 16 boards Not available: 1 · No answer: 18" in text_of(saved)


@pytest.mark.slow
def test_a_link_takes_100_answers_in_a_quarter_of_an_hour(app, browser, at):
    with app.app_context():
        one, other = f"/p/{token_of()}", f"/p/{token_of('10104')}"
    player = browser()
    form = form_values(player.page(one).select_one("main form")) | {"answer": "yes"}
    action = player.page(one).select_one("main form").get("action") or one
    assert {player.post(action, data=form).status_code for _ in range(98)} == {302}
    statuses = [player.submit(url, {"answer": "yes"}).status_code for url in (one, one, one, other)]
    at("2026-09-25T20:16")
    assert [*statuses, player.submit(one, {"answer": "no"}).status_code] == [200, 200, 429, 200, 200]


def test_no_player_is_needed_for_a_forfeit_that_either_side_has_announced(league):
    for name, team, side, board, needed in [
        ("aster-captain", "Aster 1", Side.HOME, 8, 15),
        ("birch-captain", "Aster 1", Side.AWAY, 7, 14),
        ("birch-captain", "Aster 2", Side.AWAY, None, 10),
    ]:
        announce(actor(name), match_of(team).id, side, board)
        assert [one.boards for one in play_dates(latest_season(), ASTER)] == [needed, 16, 16]
