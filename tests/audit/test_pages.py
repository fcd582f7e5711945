"""Every kind of page: no dead link, no overflow, no outside host, and no serious problem by axe-core."""

import pytest

from interclub.accounts.operations.accounts import add_user
from interclub.core import clock
from interclub.core.actor import SYSTEM
from interclub.core.users import Role
from interclub.demo.setup import set_up
from interclub.seasons.models import latest_season
from tests.audit.crawl import FILES, Visit, crawl, kind_of
from tests.audit.inspection import Inspector
from tests.drills import scenes
from tests.league.competitions.cups import CUP, add_cup
from tests.site.first_run.test_guide import ADD, TEAMS, at_the_teams
from tests.site.routes import ALLOWED, addresses
from tests.support.apps import new_app
from tests.support.chromium import launched, serving
from tests.support.league import DATES, PASSWORD, SERIES
from tests.support.pages import client_of

HEAVIEST_SERIES_PAGE = 60_000


def problems_of(app, visits):
    with serving(app) as site, launched() as chromium:
        inspector = Inspector(app, site, chromium)
        return [problem for visit in visits for problem in inspector.problems(visit)]


def weight_of(app, address):
    """Bytes over the wire for a first visit, headers included."""
    with serving(app) as site, launched() as chromium:
        page, requests = chromium.new_page(extra_http_headers={"Accept-Encoding": "gzip"}), []
        page.on("requestfinished", lambda request: requests.append(request))
        page.goto(site + address, wait_until="networkidle")
        return sum(one.sizes()["responseBodySize"] + one.sizes()["responseHeadersSize"] for one in requests)


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    """The application, a visit to each kind of page that some role reaches by links, and the dead links."""
    with new_app(tmp_path_factory.mktemp("demo"), quick=True) as app:
        with app.app_context():
            people = [None, *(login.email.partition("@")[0] for login in set_up(clock.now()))]
        visits, broken = {}, []
        for who in people:
            pages, dead = crawl(app, who)
            visits = {visit.kind: visit for visit in pages} | visits
            broken += dead
        yield app, visits, broken


def test_no_link_in_the_demo_leads_to_an_error(demo):
    assert not demo[2], "\n".join(demo[2])


def test_the_pages_of_the_demo(demo):
    app, visits, _ = demo
    problems = problems_of(app, visits.values())
    print(f"{len(visits)} kinds of page")
    assert not problems, "\n".join(problems)


def test_a_series_page_is_light(demo):
    with demo[0].app_context():
        season = latest_season().name
    weight = weight_of(demo[0], f"/seasons/{season}/series/2A")
    print(f"A series page weighs {weight} bytes")
    assert 0 < weight < HEAVIEST_SERIES_PAGE


@pytest.mark.own_app
def test_the_pages_that_the_demo_has_no_link_to(app, demo):
    """Such as those of a season's draw."""
    visits = []
    for endpoint, address in addresses(app, "GET"):
        who = min(ALLOWED[endpoint], key=lambda name: (name is not None, name != "rtn", name))
        if endpoint not in demo[1] and not FILES.search(address):
            with client_of(app, who).get(address) as response:
                if response.mimetype == "text/html" and not response.location and response.text.startswith("<!doc"):
                    visits.append(Visit(f"small.{endpoint}", who, address))
    problems = problems_of(app, visits)
    print(f"{len(visits)} more kinds of page")
    assert not problems, "\n".join(problems)


def problems_at(app, who, paths):
    """Each must be the page itself: a refusal would pass the inspection too."""
    client = client_of(app, who)
    assert {path: client.get(path).status_code for path in paths} == dict.fromkeys(paths, 200)
    return problems_of(app, [Visit(kind_of(app, path)[0] + ".scene", who, path) for path in paths])


@pytest.mark.own_app
def test_the_pages_of_a_cup_and_of_a_rehearsal(app, at):
    with app.app_context():
        add_cup()
        at("2026-09-28T09:00")
        scenes.rehearsal(SERIES, DATES)
    cup = [f"/desk/competitions/{CUP}{page}" for page in ("", "/draw", "/rounds/1/ties/1")]
    rehearsal = [f"/desk/moving-over/copy{page}" for page in ("", "/take-over", "/take-over/preview")]
    problems = problems_at(app, "rtn", [f"/seasons/{CUP}", *cup, *rehearsal])
    assert not problems, "\n".join(problems)


@pytest.mark.own_app
def test_the_pages_of_the_first_run_guide(empty_app, at):
    at("2026-08-10T12:00")
    with empty_app.app_context():
        add_user(SYSTEM, "sec@example.org", Role.ADMIN, password=PASSWORD)
    secretary = at_the_teams(empty_app)
    secretary.submit("/guide/teams", {"pasted": TEAMS}, form=ADD)
    secretary.submit("/guide/rules", {})
    steps = ("league", "starting-point", "teams", "team?name=Ashby A", "rules", "dates")
    problems = problems_at(empty_app, "sec", [f"/guide/{step}" for step in steps])
    secretary.submit("/guide/dates", {"first_day": "2026-09-14", "last_day": "2027-04-30"})
    problems += problems_at(empty_app, "sec", ["/guide/fixtures", "/guide/invitations"])
    assert not problems, "\n".join(problems)
