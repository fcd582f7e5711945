"""A form whose step is gone by the time it is sent: the page says why, and shows what was written."""

import pytest

from interclub.core.actor import SYSTEM
from interclub.events.models import event_by_id, load_event
from interclub.events.operations.finishing import finish
from tests.events.builder import new_event, paired, played
from tests.events.stored import stored
from tests.support import ended
from tests.support.league import enter, prepare
from tests.support.pages import soup, text_of

WRITTEN = "A long <b>story</b>."


def assert_shown_back(response):
    page = soup(response)
    assert page.select_one("main .note:is(.bad, .error)")
    assert WRITTEN in text_of(page.select_one("main"))


@pytest.fixture
def match(app, at):
    """Aster 2 has an absence in it."""
    at("2026-09-27T19:00")
    with app.app_context():
        return enter("Aster 2", "111-", home=["10109", "10110", "10111", None]).id


def test_the_reversal_of_a_ruling_that_was_reversed_meanwhile(browser, match):
    rtn = browser("rtn")
    ruling = rtn.submit(f"/desk/matches/{match}/rule/warning", {"reason": "Noise.", "heard": "y"}).request.path
    page = rtn.page(ruling)
    rtn.submit(ruling, {"reason": "No."}, form="#reversal")
    assert_shown_back(rtn.submit(ruling, {"reason": WRITTEN}, form="#reversal", page=page))


@pytest.mark.parametrize("form", [".finding form", "#bulk"])
def test_the_decision_on_a_finding_that_a_new_card_has_lifted(app, browser, match, form):
    rtn = browser("rtn")
    page = rtn.page("/desk/")
    with app.app_context():
        enter("Aster 2", "1111")
    typed = {"finding": page.select_one("[form=bulk]")["value"], "decision": "uphold", "reason": WRITTEN}
    assert_shown_back(rtn.submit("/desk/", typed, form=form, page=page))


def test_the_lot_of_a_play_off_that_was_recorded_meanwhile(app, browser, at):
    with app.app_context():
        ended.add_ended()
        play_off = ended.order_title_match()
        at("2026-09-26T20:00")
        ended.play(play_off, "========")
        address = f"/play-offs/{play_off.id}"
    rtn = browser("rtn")
    page = rtn.page(address)
    rtn.submit(address, {"team": "Cedar 1", "reason": "A coin"}, form="#lot form")
    assert_shown_back(rtn.submit(address, {"team": "Aster 1", "reason": WRITTEN}, form="#lot form", page=page))


def test_the_counts_of_a_season_that_was_closed_meanwhile(app, browser):
    with app.app_context():
        ended.add_ended(level=frozenset())
    rtn, address = browser("rtn"), f"/desk/closing/{ended.NAME}/counts"
    page = rtn.page(address)
    with app.app_context():
        ended.close()
    assert_shown_back(rtn.submit(address, {"divisions.1.relegated": "0", "reason": WRITTEN}, page=page))


@pytest.mark.parametrize("settled", [False, True])
def test_a_lot_for_a_vacancy_that_is_no_longer_due(app, browser, settled):
    with app.app_context():
        name = prepare(with_teams=settled).name
    app.config["WTF_CSRF_ENABLED"] = False
    typed = {"winner": "Aster 2", "reason": WRITTEN}
    assert_shown_back(browser("rtn").post(f"/desk/entries/{name}/lot", data=typed, follow_redirects=True))


def test_the_new_name_of_a_team_whose_event_has_finished_is_refused_in_words(app, browser):
    event = played(paired(new_event(8, system="schools", teams=True, boards=2, rounds=3)), lambda pairing: "11")
    with app.app_context():
        event_id = stored(event)
        address = f"/organise/{event_id}/entrants/{load_event(event_by_id(event_id)).entrants[0].id}"
    organiser = browser("organiser")
    page = organiser.page(address)
    with app.app_context():
        finish(SYSTEM, event_id, early=True)
    refused = organiser.submit(address, {"name": "Rooks"}, form="form:has([name=name])", page=page)
    assert "This event is finished" in text_of(refused)
