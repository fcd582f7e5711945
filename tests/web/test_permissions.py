"""Every route and method in the URL map, for each role."""

import pytest

from interclub.services.lineups import Draft, save_lineups
from interclub.store.operations import league
from interclub.store.seasons import latest_season
from tests.league import ASTER, DATES, actor, match_of, titulars
from tests.web.routes import ALLOWED, addresses
from tests.web.routes.who import ANYONE, OWN_CAPTAIN, PUBLIC

pytestmark = pytest.mark.own_app


def is_denied(response, who):
    if who is PUBLIC and response.status_code == 302:
        return response.location.startswith("/login")
    return response.status_code == 403


def revision(app):
    with app.app_context():
        return league().revision


def test_every_route_and_method_is_known(app):
    rules = list(app.url_map.iter_rules())
    assert {rule.endpoint for rule in rules} == ALLOWED.keys()
    assert {method for rule in rules for method in rule.methods} <= {"GET", "HEAD", "OPTIONS", "POST"}


def test_a_route_that_declares_nothing_is_closed_to_everybody(app, browser):
    app.add_url_rule("/forgotten", "forgotten", lambda: "secret")
    assert {browser(who).get("/forgotten").status_code for who in ANYONE} == {403}


@pytest.mark.parametrize("who", sorted(ANYONE, key=str))
def test_who_may_read_what_and_that_reading_writes_nothing(app, browser, who):
    client, pages, before = browser(who), addresses(app, "GET"), revision(app)
    for endpoint, address in pages:
        with client.get(address) as response:
            assert response.status_code < 500, address
            assert is_denied(response, who) == (who not in ALLOWED[endpoint]), address
    assert revision(app) == before


@pytest.mark.parametrize("who", sorted(ANYONE, key=str))
def test_who_may_post_where_and_that_a_refusal_writes_nothing(app, browser, who):
    app.config["WTF_CSRF_ENABLED"] = False
    # Taking a role away puts its holder out of the club's reach, so that comes last.
    for endpoint, address in sorted(addresses(app, "POST"), key=lambda route: route[0] == "users.remove_role"):
        before = revision(app)
        response = browser(who).post(address)
        assert response.status_code < 500, address
        if who not in ALLOWED[endpoint]:
            assert is_denied(response, who), address
            assert revision(app) == before, address
        else:
            assert response.status_code != 403, address


def test_no_form_is_accepted_without_its_csrf_token(app, browser):
    for endpoint, address in addresses(app, "POST"):
        response = browser(min(ALLOWED[endpoint] - {PUBLIC})).post(address)
        assert (response.status_code, "The form has expired" in response.text) == (400, True), address


def test_no_route_shows_a_lineup_outside_the_club_before_the_match_starts(app, browser, at):
    """The reserve on board 8 is in no other place; the pages that offer the strength list are the club's own."""
    with app.app_context():
        draft = Draft((*titulars("Aster 1")[:7], "10119"), ())
        save_lineups(actor("aster-captain"), latest_season(), ASTER, DATES[0], {"Aster 1": draft})
        match = f"/matches/{match_of('Aster 1').id}"
    own = [address for _, address in addresses(app, "GET")]
    pages = {*own, *(address.replace("/home/", "/away/").replace("/101", "/102") for address in own)}
    at("2026-09-27T13:59:59")
    for who in ANYONE - OWN_CAPTAIN:
        client = browser(who)
        for address in pages:
            with client.get(address, follow_redirects=True) as response:
                assert b"Aster19" not in response.data, (who, address)
                assert b"10119" not in response.data, (who, address)
    at("2026-09-27T14:00:00")
    assert "Aster19" in browser().get(match).text
