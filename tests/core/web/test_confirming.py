"""A page that another person or the clock has outdated confirms nothing, and comes back with what holds now."""

from interclub.core.actor import SYSTEM
from interclub.league.arbiters.models import duty_of
from interclub.league.arbiters.operations import assign
from tests.league.rescheduling.steps import agree
from tests.support.league import match_of, prepare, user
from tests.support.pages import form_values, soup, text_of


def typed(response, form="main form"):
    return form_values(soup(response).select_one(form))


def test_settings_that_another_has_changed_are_named_before_they_are_overwritten(app, browser):
    with app.app_context():
        prepare()
    rtn, url = browser("rtn"), "/desk/season/2027-28/rules/divisions.4"
    page = rtn.page(url)
    rtn.submit(url, {"divisions-4-entry_fee": "45"})
    mistyped = soup(rtn.submit(url, {"divisions-4-entry_fee": "lots"}, page=page))
    refused = rtn.submit(url, {"divisions-4-entry_fee": "33"}, page=mistyped)
    assert "Entry fee: 45 → 33" in text_of(refused)
    assert typed(refused)["divisions-4-entry_fee"] == "33"
    assert "Entry fee 33" in text_of(rtn.submit(url, page=soup(refused)))


def test_a_central_round_does_not_undo_an_agreement_unseen(app, browser, at):
    at("2026-09-10T12:00")
    rtn, url = browser("rtn"), "/desk/calendar/2026-27/rounds/1/central"
    page, values = rtn.page(url), {"divisions": "1", "venue": "Expo"}
    with app.app_context():
        agree()
    refused = rtn.submit(url, values, page=page)
    assert "Sat 26 Sept" in text_of(refused)
    assert typed(refused)["venue"] == "Expo"
    for _tap in range(2):
        assert "In one place: Expo" in text_of(rtn.submit(url, page=soup(refused)))


def test_an_arbiter_whom_another_has_appointed_is_not_sent_away_unseen(app, browser):
    rtn, url = browser("rtn"), "/desk/calendar/2026-27/rounds/1/arbiters"
    page = rtn.page(url)
    with app.app_context():
        assign(SYSTEM, {match_of("Aster 1").id: user("arbiter").id})
        name = user("arbiter").label
    refused = rtn.submit(url, page=page)
    assert f"Appointed now: {name}" in text_of(refused)
    with app.app_context():
        assert duty_of(match_of("Aster 1"))
    rtn.submit(url, page=soup(refused))
    with app.app_context():
        assert duty_of(match_of("Aster 1")) is None
