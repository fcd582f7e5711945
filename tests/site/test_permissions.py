"""Every route and method in the URL map, for each role."""

import pytest

from interclub.core.database import db
from interclub.core.models import league
from interclub.core.users import CLUB_ROLES, Grant, Role
from interclub.league.matchday.operations.lineups import save_lineups
from interclub.league.matchday.queries.lineups import LineupDraft
from interclub.seasons.models import latest_season
from tests.site.routes import ALLOWED, addresses
from tests.site.routes.who import ANYONE, OWN_CAPTAIN, PUBLIC
from tests.support.league import ASTER, BIRCH, DATES, actor, match_of, titulars, user

pytestmark = pytest.mark.usefixtures("printed_as_text")
#: A visitor, the club's own captain, the opponent's manager and the director are tried in every run.
QUICK = (PUBLIC, "aster-captain", "birch-club", "rtn")
ROLES = [pytest.param(who, marks=[] if who in QUICK else [pytest.mark.slow]) for who in sorted(ANYONE, key=str)]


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


@pytest.mark.own_app
def test_a_route_that_declares_nothing_is_closed_to_everybody(app, browser):
    app.add_url_rule("/forgotten", "forgotten", lambda: "secret")
    assert {browser(who).get("/forgotten").status_code for who in ANYONE} == {403}


@pytest.mark.parametrize("who", ROLES)
def test_who_may_read_what_and_that_reading_writes_nothing(app, browser, who):
    client, pages, before = browser(who), addresses(app, "GET"), revision(app)
    for endpoint, address in pages:
        if ALLOWED[endpoint] == ANYONE and who not in (PUBLIC, *OWN_CAPTAIN):
            continue
        with client.get(address) as response:
            assert response.status_code < 500, address
            assert is_denied(response, who) == (who not in ALLOWED[endpoint]), address
    assert revision(app) == before


@pytest.mark.parametrize("who", ROLES)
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


@pytest.mark.slow
def test_no_route_shows_a_lineup_outside_the_club_before_the_match_starts(app, browser, at):
    """A strength list names the reserve on board 8 too, so what counts is whether saving the lineup adds a mention."""

    def mentions(who, address):
        with clients[who].get(address, follow_redirects=True) as response:
            return response.data.count(b"Aster19") + response.data.count(b"10119")

    def field(last, shown=()):
        with app.app_context():
            draft = LineupDraft((*titulars("Aster 1")[:7], last), shown)
            save_lineups(actor("aster-captain"), latest_season(), ASTER, DATES[0], {"Aster 1": draft})
            return f"/matches/{match_of('Aster 1').id}"

    with app.app_context():
        # One outsider who holds every role that an outsider can hold sees all that any of them sees.
        offices = [Grant(role=role) for role in Role if role is not Role.RTN and role not in CLUB_ROLES]
        user("birch-club").grants += [*offices, Grant(role=Role.CAPTAIN, club_id=BIRCH)]
        db.session.commit()
    clients = {who: browser(who) for who in (PUBLIC, "birch-club")}
    visits = {
        (who, variant)
        for _, address in addresses(app, "GET")
        for variant in (address, address.replace("/home/", "/away/").replace("/101", "/102"))
        for who in clients
    }
    field("10119")
    at("2026-09-27T13:59:58")
    seen = {visit: count for visit in visits if (count := mentions(*visit))}
    match = field("10120", shown=(*titulars("Aster 1")[:7], "10119"))
    assert seen == {visit: mentions(*visit) for visit in seen}
    assert "Aster20" not in browser().get(match).text
    at("2026-09-27T14:00:00")
    assert "Aster20" in browser().get(match).text
