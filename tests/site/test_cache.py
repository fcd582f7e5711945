"""The cache of public pages. The writes are made by a second application on the same database."""

import gzip
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Event

import pytest
from flask import request_started, session
from sqlalchemy import func, select, text
from werkzeug.test import Client

from interclub.accounts.operations.accounts import remove_role
from interclub.core import clock
from interclub.core.actor import SYSTEM
from interclub.core.backups.taking import back_up
from interclub.core.database import changes, db
from interclub.core.dependencies import Dependencies
from interclub.core.rate_limit import CounterStorage
from interclub.errors import NotFoundError
from interclub.league.competitions.operations.creating import create_second_phase
from interclub.league.matchday.operations.cards import save_card
from interclub.league.matchday.operations.lineups import save_lineups
from interclub.league.matchday.queries.lineups import LineupDraft
from interclub.league.members.operations.clubs import edit_club
from interclub.league.models.matches import MatchRow
from interclub.league.tasks.operations.tick import tick
from interclub.seasons.models import SeriesRow, latest_season
from interclub.site import backups, cache
from interclub.site.cache import ENDPOINTS, frames, is_cached
from interclub.site.cache.store import OVERHEAD, Cached, Instant, Store
from interclub.site.identity.operations import change_identity
from interclub.site.privacy.operations.erasing import erase
from interclub.site.public.queries import matches as public_matches
from tests.league.competitions.test_across_phases import PHASE
from tests.site.routes import ALLOWED
from tests.site.routes.who import ANYONE
from tests.support.apps import new_app
from tests.support.caching import READERS, Asked, Node, cached_addresses, caching_node
from tests.support.league import ASTER, CEDAR, DATES, actor, brussels, enter, entries, match_of, titulars, user

SERIES, OTHER_SERIES = "/seasons/2026-27/series/1A", "/seasons/2026-27/series/4A"
TABLE = f"/api/v1{SERIES}/standings"
EVENING = "2026-09-27T19:00"


@pytest.fixture(scope="module")
def _nodes():
    return {}


@pytest.fixture
def node(app, _nodes):
    """It is made once. Each test's database is another, which ends every page as a restore would."""
    if not _nodes:
        _nodes["node"] = Node(app)
    with app.app_context():
        db.session.execute(text("UPDATE commit_log SET mark = :mark"), {"mark": str(len(_nodes))})
        db.session.commit()
    _nodes[len(_nodes)], _nodes["node"].rendered = None, 0
    with caching_node(app, _nodes["node"]) as node:
        yield node


def played(response):
    return sum(row["played"] for row in response.json["standings"])


def save(app):
    with app.app_context():
        return enter("Aster 1", "11111111").id


def test_only_routes_that_are_open_to_anyone_are_cached():
    assert ALLOWED.keys() >= ENDPOINTS
    assert [endpoint for endpoint, who in ALLOWED.items() if is_cached(endpoint) and who != ANYONE] == []


def test_a_card_ends_the_pages_of_its_match_series_and_players_and_no_others(app, node, at):
    at(EVENING)
    with app.app_context():
        own, beside, other = (match_of(team) for team in ("Aster 1", "Cedar 1", "Aster 2"))
        ended = ["/", SERIES, TABLE, f"/matches/{own.id}", f"/teams/{beside.home_id}", "/players/10101"]
        kept = [
            OTHER_SERIES,
            f"/matches/{beside.id}",
            f"/teams/{other.home_id}",
            "/players/10301",
            "/events",
            "/clubs",
        ]
    assert [node.is_kept(address) for address in (*ended, *kept)] == [False] * 12
    save(app)
    assert [address for address in (*ended, *kept) if node.is_kept(address)] == kept
    assert played(node.get(TABLE)) == 2


@pytest.mark.parametrize("long", [0, frames.LONG])
def test_a_card_of_other_teams_renews_only_the_fragments_of_a_page(app, node, at, monkeypatch, long):
    monkeypatch.setattr(frames, "LONG", long)
    at(EVENING)
    with app.app_context():
        beside = f"/teams/{match_of('Cedar 1').home_id}"
    addresses = ["/match-day", beside, f"/seasons/2026-27/clubs/{CEDAR}", "/api/v1/interclubs/anon/icseries"]
    before = [node.get(address).data for address in addresses]
    save(app)
    after = [gzip.decompress(node.get(address, Accept_Encoding="gzip").data) for address in addresses]
    assert (node.rendered, [old == new for old, new in zip(before, after, strict=True)]) == (4, [False] * 4)
    for address, page in zip(addresses, after, strict=True):
        node.agrees(Asked(address))
        assert node.get(address).data == page


@pytest.mark.parametrize(
    ("kind", "status", "words"), [(NotFoundError, 404, "It is gone."), (ValueError, 500, "Something went wrong")]
)
def test_a_fragment_that_cannot_be_made_leaves_the_request_to_flask(app, node, at, monkeypatch, kind, status, words):
    def fail(*_arguments):
        raise kind("It is gone.")

    at(EVENING)
    monkeypatch.setitem(node.app.config, "PROPAGATE_EXCEPTIONS", False)
    node.get("/match-day")
    save(app)
    monkeypatch.setattr(public_matches, "by_series_on", fail)
    answer = node.get("/match-day")
    assert (answer.status_code, words in answer.text, "<!--" in answer.text) == (status, True, False)


def test_any_other_write_ends_the_pages_that_read_its_tables(app, node):
    for address in ("/clubs", TABLE):
        node.get(address)
    with app.app_context():
        edit_club(SYSTEM, "2026-27", CEDAR, "Cedar Kings")
    assert ("Cedar Kings" in node.get("/clubs").text, node.is_kept(TABLE)) == (True, True)


def test_bookkeeping_and_a_quiet_day_end_no_page(app, node, at):
    addresses = [
        "/",
        SERIES,
        "/match-day",
        "/matches/1",
        "/teams/1",
        "/players/10101",
        "/api/v1/interclubs/anon/icseries",
    ]
    at("2026-09-26T00:00")
    with app.app_context():
        tick(clock.now())
    for address in addresses:
        assert node.get(address).status_code == 200
    at("2026-09-26T11:59:59")
    with app.app_context():
        tick(clock.now())
        CounterStorage().incr("key", 60)
    assert [address for address in addresses if not node.is_kept(address)] == []


@pytest.mark.parametrize("turn", ["2026-09-27T00:00", "2026-09-27T14:00", "2026-09-27T20:00"])
def test_a_page_ends_at_midnight_at_the_start_and_after_the_hours_of_play(node, at, turn):
    moments = (brussels(turn) + timedelta(seconds=offset) for offset in (-3600, -1, 0))
    kept = [at(moment.replace(tzinfo=None).isoformat()) or node.is_kept(SERIES) for moment in moments]
    assert kept == [False, True, False]


@pytest.mark.slow
def test_every_cached_route_equals_a_fresh_one_for_every_reader_before_and_after_a_card(app, node, at):
    at(EVENING)
    addresses = [own[0] for own in cached_addresses(app).values()]
    readers = [READERS[0], *(READERS[1 + number % (len(READERS) - 1)] for number in range(len(addresses)))]
    asked = [Asked(one, *who) for one, other in zip(addresses, readers[1:], strict=True) for who in (readers[0], other)]
    for one in asked:
        node.get(*one)
    save(app)
    for one in asked:
        node.agrees(one, always=True)
    assert node.compared > len(addresses) / 2


def test_a_save_during_the_rendering_is_not_hidden_by_it(app, node, at, monkeypatch):
    def overtaken(**arguments):
        answer = view(**arguments)
        monkeypatch.undo()
        with ThreadPoolExecutor(1) as pool:
            pool.submit(save, app).result()
        return answer

    at(EVENING)
    view = node.app.view_functions["api.standings"]
    overtaken.policy = view.policy
    monkeypatch.setitem(node.app.view_functions, "api.standings", overtaken)
    assert [played(node.get(TABLE)) for _ in range(2)] == [0, 2]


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
        shown.append("Aster20" in node.get(address).text)
    assert (shown, node.rendered) == ([False, False, True, False], 3)


def test_languages_and_encodings_are_not_mixed(app, node):
    wishes = [
        ("/", {}),
        ("/", {"Accept-Language": "nl-BE, en;q=0.8"}),
        ("/", {"Accept-Language": "nl", "Cookie": "language=fr"}),
        ("/?lang=de", {"Cookie": "language=fr"}),
    ]
    right = [Client(app, use_cookies=False).get(address, headers=headers).data for address, headers in wishes]
    assert [node.get(address, **headers).data for address, headers in wishes * 2] == right * 2
    packed = [node.get("/", Accept_Encoding=asked).data for asked in ("gzip", "br, gzip, zstd")]
    assert [gzip.decompress(one) for one in packed] == [right[0]] * 2
    assert node.get("/", Accept_Encoding="gzip;q=0").data == right[0]
    assert len(set(right)) == node.rendered == len(wishes)


def test_only_a_page_that_asks_for_my_club_is_kept_for_each(node):
    pages = [node.get(address, None, club).text for address in ("/", SERIES) for club in (ASTER, "", CEDAR) * 2]
    assert (len(set(pages[:6])), len(set(pages[6:])), node.rendered) == (3, 1, 4)


def test_hosts_and_mount_points_are_not_mixed(node):
    client, bases = Client(node.app), ("http://localhost/", "http://127.0.0.1/", "http://localhost/chess/")
    pages = [client.get(SERIES, base_url=base).text for base in bases]
    assert (node.rendered, ["/chess/static" in page for page in pages]) == (3, [False, False, True])


def test_a_login_shares_the_public_part_and_keeps_its_own(node):
    for account in (None, "aster-captain", "rtn"):
        node.get(OTHER_SERIES, account)
    node.get(SERIES)
    for account in ("aster-captain", "rtn", None):
        node.agrees(Asked(SERIES, account))
    packed = node.get(SERIES, "aster-captain", Accept_Encoding="gzip")
    assert (gzip.decompress(packed.data), node.rendered) == (node.get(SERIES, "aster-captain").data, 4)
    assert len({node.get(SERIES, account).headers["ETag"] for account in (None, "aster-captain", "rtn")}) == 3


def test_whom_a_page_asks_about_gets_a_page_of_their_own(app, node, at):
    at(EVENING)
    address, accounts = f"/matches/{save(app)}", (None, "cedar-captain", "aster-captain", "birch-club", "rtn")
    for account in accounts:
        node.get(address, account)
    assert [node.is_kept(address, account) for account in accounts] == [True, True, False, False, False]
    assert ["Reserve or appeal" in node.get(address, account).text for account in accounts] == [False] * 2 + [True] * 3


def test_a_role_that_is_taken_away_is_gone_from_the_next_page(app, node):
    assert ["My club" in node.get(SERIES, "aster-captain").text for _ in range(2)] == [True, True]
    with app.app_context():
        captain = user("aster-captain")
        remove_role(SYSTEM, captain.id, captain.grants[0].id)
    assert "My club" not in node.get(SERIES, "aster-captain").text


def test_a_visitor_who_opened_the_login_page_is_served_from_the_cache(node):
    client = Client(node.app)
    assert "session=" in client.get("/login").headers["Set-Cookie"]
    assert (len({client.get(SERIES).data for _ in range(2)}), node.rendered) == (1, 2)


def test_a_message_is_shown_and_a_forged_session_is_no_login(app, node):
    signer = app.session_interface.get_signing_serializer(app)
    node.get(SERIES, "rtn")
    waiting = node.get(SERIES, Cookie=f"session={signer.dumps({'_flashes': [('good', 'It is saved.')]})}")
    forged = node.get(SERIES, Cookie=node.cookies("rtn")[:-4] + "AAAA")
    assert ("It is saved." in waiting.text, "Log in" in forged.text) == (True, True)


def test_errors_sessions_and_unlisted_pages_are_not_kept(node):
    for address in ("/seasons/2026-27/series/9Z", "/search"):
        assert [node.is_kept(address) for _ in range(2)] == [False, False]
    with request_started.connected_to(lambda sender: session.update(note="mine"), node.app):
        assert ["Set-Cookie" in node.get(SERIES).headers for _ in range(2)] == [True, True]
    assert "<!--" not in node.get("/seasons/2026-27/series/9Z", "rtn").text


def test_a_known_tag_gets_304_until_the_content_changes(app, node, at):
    at(EVENING)
    tag = node.get(SERIES).headers["ETag"]
    answers = [node.get(SERIES, If_None_Match=tag), node.get(SERIES)]
    save(app)
    answers.append(node.get(SERIES, If_None_Match=tag))
    assert [(one.status_code, bool(one.data)) for one in answers] == [(304, False), (200, True), (200, True)]


def test_visitors_who_come_at_once_share_one_rendering(node):
    asked, everybody = [], Event()

    def visit(_):
        asked.append(1)
        if len(asked) == 4:
            everybody.set()
        return node.get(TABLE).status_code

    with request_started.connected_to(lambda sender: everybody.wait(10), node.app), ThreadPoolExecutor(4) as pool:
        assert (list(pool.map(visit, range(4))), node.rendered) == ([200] * 4, 1)


def test_it_steps_aside_while_the_log_cannot_be_read(app, node):
    def rename(old, new):
        with app.app_context():
            db.session.execute(text(f"ALTER TABLE {old} RENAME TO {new}"))
            db.session.commit()

    node.get(TABLE)
    rename("commit_log", "away")
    assert (node.get(TABLE).status_code, node.rendered) == (200, 2)
    rename("away", "commit_log")
    assert (node.get(TABLE).status_code, node.rendered) == (200, 2)


def test_the_log_is_pruned(league, monkeypatch):
    monkeypatch.setattr(changes, "KEPT_COMMITS", 2)
    monkeypatch.setattr(changes, "PRUNED_EVERY", 1)
    for _ in range(4):
        CounterStorage().incr("key", 60)
    assert db.session.scalar(select(func.count(changes.CommitRow.id))) == 2


@pytest.mark.slow
def test_a_worker_keeps_20_mb_of_pages(tmp_path, league_template, monkeypatch):
    stores = []
    monkeypatch.setattr(cache, "Store", lambda most: stores.append(Store(most)) or stores[0])
    with new_app(tmp_path / "site", league_template, quick=True, INTERCLUB_PAGE_CACHE_MB=""):
        [store], at = stores, Instant(None, 1, brussels(EVENING))
    for key in range(21):
        store.put(key, Cached.of(key, 10**6 - OVERHEAD, [Dependencies()], at))
    assert [key for key in range(21) if not store.get(key)] == [0]


def test_the_store_drops_what_was_used_longest_ago_to_stay_within_its_bytes():
    at, store = Instant(None, 1, brussels(EVENING)), Store(2 * (OVERHEAD + 10))
    for key, size in (("a", 10), ("b", 10), ("b", 10), ("c", 10), ("huge", 2 * OVERHEAD)):
        store.put(key, Cached.of(key, size, [Dependencies()], at))
        store.get("a")
    assert [key for key in ("a", "b", "c", "huge") if store.get(key)] == ["a", "c"]


def test_a_restore_ends_the_pages_although_it_brings_back_the_commit_that_they_rest_on(app, node, tmp_path):
    """The erasure is done again after it, and the node has seen neither."""
    with app.app_context():
        back_up(tmp_path / "old.sqlite")
    assert "Aster01" in node.get("/players/10101").text
    with app.app_context():
        erase(SYSTEM, "10101")
        backups.restore(tmp_path / "old.sqlite", force=True)
    assert "Aster01" not in node.get("/players/10101").text


@pytest.mark.slow
def test_the_last_board_of_a_second_phase_brings_the_club_cup_to_the_page_of_the_first(app, node, at):
    """It changes no lineup and no place, so nothing is written to the first phase."""

    def save_as_rtn(match_id, results):
        match = db.session.get_one(MatchRow, match_id)
        results = results if match.home.name < match.away.name else results.replace("1", "0")
        save_card(actor("rtn"), match_id, None, entries(match, results), len(match.cards))

    at(EVENING)
    with app.app_context():
        create_second_phase(SYSTEM, "2026-27", "Pool", PHASE)
        at("2027-05-01T12:00")
        ids = db.session.scalars(select(MatchRow.id).join(SeriesRow).filter_by(division=1).order_by(MatchRow.id)).all()
        for match_id in ids:
            save_as_rtn(match_id, "1111111." if match_id == ids[-1] else "1" * 8)
    before = node.get(SERIES).text
    with app.app_context():
        save_as_rtn(ids[-1], "1" * 8)
    assert ['id="cup"' in page for page in (before, node.get(SERIES).text)] == [False, True]


def test_every_fragment_follows_the_words_of_the_league(app, node, at):
    """They are read once for a request, and this page has no layout that reads them before its fragments."""
    at(EVENING)
    asked = Asked(f"/seasons/2026-27/days/{DATES[0]}/scores")
    before = node.get(*asked).text
    with app.app_context():
        change_identity(SYSTEM, words={"en": {"division": "section", "divisions": "sections"}})
    assert node.get(*asked).text != before
    node.agrees(asked, always=True)
