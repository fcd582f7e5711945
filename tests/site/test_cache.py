"""The cache of public pages. The saves are made by a second application on the same database."""

import gzip
from concurrent.futures import ThreadPoolExecutor, wait
from datetime import timedelta
from threading import Event

import pytest
from flask import request_started, session
from sqlalchemy import text
from werkzeug.test import Client

from interclub.core.actor import SYSTEM
from interclub.core.database import db
from interclub.core.models import league
from interclub.core.rate_limit import CounterStorage
from interclub.core.write import writing
from interclub.factory import create_app
from interclub.league.matchday.operations.lineups import save_lineups
from interclub.league.matchday.queries.lineups import LineupDraft
from interclub.league.tasks.operations.tick import tick
from interclub.seasons.models import latest_season
from interclub.site.cache import ENDPOINTS, traffic
from interclub.site.cache.pages import OVERHEAD, CachedPages, Page, expiry
from tests.site.routes import ALLOWED
from tests.site.routes.who import ANYONE
from tests.support.apps import COMPILED, POSTGRES
from tests.support.league import ASTER, DATES, actor, brussels, enter, match_of, titulars

SERIES = "/seasons/2026-27/series/1A"
TABLE = f"/api/v1{SERIES}/standings"


@pytest.fixture(scope="module")
def _nodes():
    return {}


@pytest.fixture
def node(app, _nodes):
    """Caches, and lists what it renders. It is made once, and each test's own host keeps their pages apart."""
    settings = app.config["SETTINGS"].model_copy(update={"page_cache_mb": 1, "trusted_hosts": (".example.org",)})
    if POSTGRES or not _nodes:
        _nodes["node"] = create_app(settings)
    node = _nodes["node"]
    node.jinja_env.bytecode_cache, node.rendered = COMPILED, []
    _nodes["count"] = _nodes.get("count", 0) + 1
    node.config["SERVER_NAME"] = f"test{_nodes['count']}.example.org"
    with request_started.connected_to(lambda sender: node.rendered.append(1), node):
        yield node
    with node.app_context():
        db.engine.dispose()


def get(node, address, **headers):
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    return node.test_client(use_cookies=False).get(address, headers=headers)


def played(response):
    return sum(row["played"] for row in response.json["standings"])


def save(app):
    with app.app_context():
        enter("Aster 1", "11111111")


def test_only_routes_that_are_open_to_anyone_are_listed():
    assert [endpoint for endpoint in ENDPOINTS if ALLOWED[endpoint] != ANYONE] == []


def test_a_page_is_rendered_once_and_again_after_a_save_on_another_node(app, node, at):
    at("2026-09-27T19:00")
    before = [get(node, address) for address in (SERIES, TABLE, SERIES, TABLE)]
    assert (len(node.rendered), before[0].data, played(before[3])) == (2, before[2].data, 0)
    save(app)
    assert played(get(node, TABLE)) == 2
    assert get(node, SERIES).data == app.test_client().get(SERIES).data != before[0].data


def test_a_save_during_the_rendering_is_not_hidden_by_it(app, node, at, monkeypatch):
    def overtaken(**arguments):
        answer = view(**arguments)
        monkeypatch.undo()
        save(app)
        return answer

    at("2026-09-27T19:00")
    view = node.view_functions["api.standings"]
    overtaken.policy = view.policy
    monkeypatch.setitem(node.view_functions, "api.standings", overtaken)
    assert [played(get(node, TABLE)) for _ in range(2)] == [0, 2]


@pytest.mark.parametrize("second", [0, 30])
def test_a_lineup_shows_at_the_start_and_not_before(app, node, at, second):
    start = brussels("2026-09-27T14:00") + timedelta(seconds=second)
    with app.app_context():
        draft = LineupDraft((*titulars("Aster 1")[:7], "10120"), ())
        save_lineups(actor("aster-captain"), latest_season(), ASTER, DATES[0], {"Aster 1": draft})
        match = match_of("Aster 1")
        match.starts_at, address = start, f"/matches/{match.id}"
        db.session.commit()
    shown = []
    for offset in (-2, -1, 0, -1):
        at((start + timedelta(seconds=offset)).replace(tzinfo=None).isoformat())
        shown.append("Aster20" in get(node, address).text)
    assert (shown, len(node.rendered)) == ([False, False, True, False], 3)


def test_languages_clubs_and_encodings_are_not_mixed(app, node):
    wishes = [
        ("/", {}),
        ("/", {"Accept-Language": "nl-BE, en;q=0.8"}),
        ("/", {"Accept-Language": "nl", "Cookie": "language=fr"}),
        ("/?lang=de", {"Cookie": "language=fr"}),
        ("/", {"Cookie": f"club={ASTER}"}),
    ]
    right = [get(app, address, **headers).data for address, headers in wishes]
    assert [get(node, address, **headers).data for address, headers in wishes * 2] == right * 2
    assert len(set(right)) == len(node.rendered) == len(wishes)
    packed = [get(node, "/", Accept_Encoding=asked).data for asked in ("gzip", "br, gzip, zstd")]
    assert ([gzip.decompress(one) for one in packed], len(node.rendered)) == ([right[0]] * 2, len(wishes) + 1)
    assert get(node, "/", Accept_Encoding="gzip;q=0").data == right[0]


def test_hosts_and_mount_points_are_not_mixed(node):
    client, bases = Client(node), ("http://localhost/", "http://127.0.0.1/", "http://localhost/chess/")
    pages = [client.get(SERIES, base_url=base).text for base in bases]
    assert (len(node.rendered), ["/chess/static" in page for page in pages]) == (3, [False, False, True])


def test_a_login_is_served_neither_from_the_cache_nor_into_it(node, browser):
    login = f"session={browser('aster-captain').get_cookie('session').value}"
    pages = [get(node, SERIES, Cookie=cookie).text for cookie in (login, "", login, "")]
    assert (["My club" in page for page in pages], len(node.rendered)) == ([True, False, True, False], 3)


def test_errors_sessions_and_unlisted_pages_are_not_kept(node):
    for address in ("/seasons/2026-27/series/9Z", "/search") * 2:
        get(node, address)
    with request_started.connected_to(lambda sender: session.update(note="mine"), node):
        assert ["Set-Cookie" in get(node, SERIES).headers for _ in range(2)] == [True, True]
    assert len(node.rendered) == 6


def test_a_known_tag_gets_304_until_the_content_changes(app, node, at):
    at("2026-09-27T19:00")
    tag = get(node, SERIES).headers["ETag"]
    answers = [get(node, SERIES, If_None_Match=tag)]
    at("2026-09-27T19:01")
    answers += [get(node, SERIES, If_None_Match=tag), get(node, SERIES)]
    save(app)
    answers.append(get(node, SERIES, If_None_Match=tag))
    assert [(one.status_code, bool(one.data)) for one in answers] == [(304, False)] * 2 + [(200, True)] * 2


def test_visitors_who_come_at_once_share_one_rendering(node):
    asked, everybody = [], Event()

    def visit(_):
        asked.append(1)
        if len(asked) == 4:
            everybody.set()
        return get(node, TABLE).status_code

    with request_started.connected_to(lambda sender: everybody.wait(10), node), ThreadPoolExecutor(4) as pool:
        assert (list(pool.map(visit, range(4))), len(node.rendered)) == ([200] * 4, 1)


def test_it_steps_aside_while_the_revision_cannot_be_read(app, node):
    def rename(old, new):
        with app.app_context():
            db.session.execute(text(f"ALTER TABLE {old} RENAME TO {new}"))
            db.session.commit()

    get(node, TABLE)
    rename("league", "away")
    assert (get(node, TABLE).status_code, len(node.rendered)) == (200, 2)
    rename("away", "league")
    assert (get(node, TABLE).status_code, len(node.rendered)) == (200, 2)


def test_bookkeeping_keeps_the_revision_unless_it_audits(app):
    with app.app_context():
        tick(brussels("2026-09-25T20:00"))
        before = league().revision
        tick(brussels("2026-09-25T20:01"))
        CounterStorage().incr("key", 60)
        assert league().revision == before
        with writing(SYSTEM, invalidate_cache=False) as write:
            write.audit("league", "changed")
        with writing(SYSTEM) as write:
            write.housekeeping()
        assert league().revision == before + 2


@pytest.mark.parametrize(("now", "until"), [("23:59:58", 2), ("12:00:00", 1), ("12:00:01", 5)])
def test_a_page_outlives_neither_midnight_nor_a_deadline_nor_five_seconds(now, until):
    moment = brussels(f"2026-09-27T{now}")
    assert expiry(moment, None) - moment == timedelta(seconds=until)


def test_the_cache_drops_its_oldest_pages_to_stay_within_its_bytes():
    now, shelf = brussels("2026-09-27T12:00"), CachedPages(2 * (OVERHEAD + 10))
    for key, size in (("a", 10), ("b", 10), ("b", 10), ("c", 10), ("huge", 2 * OVERHEAD)):
        shelf.put(key, Page([], b"x" * size, "", 1, now, expiry(now, None)))
    assert [key for key in ("a", "b", "c", "huge") if shelf.get(key, now)] == ["b", "c"]


def test_a_rendering_gives_way_to_other_requests_until_they_end(monkeypatch):
    monkeypatch.setattr(traffic, "YIELD_TIMEOUT", 60)
    road, order = traffic.Traffic(), []

    def render():
        with road.turn() as came:
            order.append(came)

    with ThreadPoolExecutor(1) as pool, road.right_of_way():
        wait([pool.submit(render)], timeout=0.1)
        order.append("saved")
    assert order == ["saved", True]


def test_a_rendering_waits_for_neither_a_slow_request_nor_a_slow_rendering_for_long(monkeypatch):
    monkeypatch.setattr(traffic, "YIELD_TIMEOUT", 0.01)
    monkeypatch.setattr(traffic, "TURN_TIMEOUT", 0.01)
    road = traffic.Traffic()
    with road.right_of_way(), road.turn() as first, road.turn() as second:
        assert (first, second) == (True, False)
