"""Every kind of page: no dead link, no overflow, no outside host, and no serious problem by axe-core."""

import pytest

from interclub.core import clock
from interclub.demo.setup import set_up
from interclub.seasons.models import latest_season
from tests.audit.crawl import FILES, Visit, crawl
from tests.audit.inspection import Inspector
from tests.site.routes import ALLOWED, addresses
from tests.support.apps import new_app
from tests.support.chromium import launched, serving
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
    with new_app(tmp_path_factory.mktemp("demo")) as app:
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
