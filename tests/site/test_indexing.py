"""Pages about players, and about children's events, ask search engines not to list them."""

from dataclasses import replace

import pytest

from interclub.site import cache, indexing
from tests.events.builder import new_event, paired
from tests.events.stored import stored
from tests.site.routes import ALLOWED, address
from tests.site.routes.who import ANYONE
from tests.support.apps import new_app
from tests.support.pages import soup


def is_barred(response):
    """Whether the header says so. A page's meta tag must agree with it."""
    barred = response.headers.get("X-Robots-Tag") == "noindex"
    if response.mimetype == "text/html" and soup(response).select("link[rel=icon]"):
        assert bool(soup(response).select("head meta[name=robots][content=noindex]")) == barred
    return barred


@pytest.mark.parametrize(
    ("path", "barred"),
    [
        ("/players/10103", True),
        ("/api/v1/players/10103/games", True),
        ("/search?q=aster", True),
        ("/events?member=10103", True),
        ("/seasons/2026-27/lists/101", True),
        ("/seasons/2026-27/lists.pdf", True),
        ("/seasons/2026-27/lists.xlsx", True),
        ("/api/v1/interclubs/anon/icclub/101", True),
        ("/", False),
        ("/events", False),
        ("/seasons/2026-27/series/1A", False),
    ],
)
def test_players_are_not_for_search_engines_and_tables_are(browser, printed_as_text, path, barred):
    response = browser().get(path)
    assert (response.status_code, is_barred(response)) == (200, barred)


def test_every_listed_endpoint_exists_and_no_robots_file_hides_the_tag(app, browser):
    assert app.view_functions.keys() >= indexing.ENDPOINTS
    assert "Disallow" not in browser().get("/robots.txt").text


def born(event, *years):
    entrants = zip(event.entrants, years, strict=True)
    return replace(
        event, entrants=tuple(replace(e, players=(replace(e.players[0], birth_year=y),)) for e, y in entrants)
    )


@pytest.mark.parametrize(
    ("event", "barred"),
    [
        (new_event(4, system="round-robin", admission={"under": 14}), True),
        (new_event(4, system="round-robin", honours={"ages": [10, 12]}), True),
        (new_event(4, system="schools", teams=True, boards=4, rounds=3), True),
        (born(new_event(4, system="round-robin"), 2015, 2016, 1970, None), True),
        (born(new_event(4, system="round-robin"), 2015, 1980, 1970, None), False),
    ],
)
def test_everything_of_a_childrens_event_is_barred(app, browser, printed_as_text, event, barred):
    with app.app_context():
        values = {"event_id": stored(event if event.preset.teams else paired(event)), "event_round": 1}
    public = [rule for rule in app.url_map.iter_rules() if ALLOWED[rule.endpoint] == ANYONE]
    paths = [address(rule, values) for rule in public if "event_id" in rule.arguments <= values.keys()]
    answers = [response for response in map(browser().get, paths) if response.status_code == 200]
    assert len(answers) >= 6
    assert set(map(is_barred, answers)) == {barred}


def test_a_page_from_the_cache_keeps_the_header(tmp_path, league_template, at):
    assert cache.is_cached("public.scorers")
    with new_app(tmp_path / "cached", league_template, quick=True, INTERCLUB_PAGE_CACHE_MB="4") as app:
        rendered, client = [], app.test_client()
        app.before_request(lambda: rendered.append(1))
        assert [is_barred(client.get("/seasons/2026-27/scorers")) for _ in range(2)] == [True, True]
        assert rendered == [1]
