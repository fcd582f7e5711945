"""A server, or its PostgreSQL, is killed in the middle of a burst of saves."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from http.client import HTTPException

import pytest

from interclub.core.database import db
from interclub.factory import create_app
from tests.cli.commands import eventually, invoke
from tests.drills.outages import is_whole, kept_form
from tests.drills.own_postgres import PROGRAMS, own_postgres
from tests.drills.servers import filled_card, serve
from tests.support.apps import POSTGRES
from tests.support.league import entries, match_of
from tests.support.pages import soup

CAPTAINS = {"Aster 1": "aster-captain", "Cedar 1": "cedar-captain"}
#: Seconds between the last save that is waited for and the kill, so that it strikes at different points of a save.
DELAYS = (0, 0.02)
SAVES_BEFORE = 4
MAX_SAVES = 255


def results_of(revision):
    """Each revision has results of its own, so a card shows which save it came from."""
    return f"{revision:08b}"


def burst(captain, action, held, cards, acknowledged):
    with suppress(OSError, HTTPException):
        for revision, values in cards.items():
            answer = captain.post(action, held | values | {"revision": revision - 1})
            assert answer.status_code == 302, answer.text
            acknowledged.append(revision)
        raise AssertionError("The burst ended before the kill.")


def revisions(app, team):
    with app.app_context():
        match = match_of(team)
        for revision, card in enumerate(match.cards, 1):
            sent = [entry.result for entry in entries(match, results_of(revision))]
            assert [board.result for board in card.boards] == sent
        return len(match.cards)


def cards_to_come(app, team):
    values, first = filled_card(app, team, results_of(0))[1], revisions(app, team) + 1
    results = {"0": "0-1", "1": "1-0"}
    return {
        revision: values | {f"result{board}": results[digit] for board, digit in enumerate(results_of(revision), 1)}
        for revision in range(first, MAX_SAVES)
    }


def under_way(bursts, acknowledged):
    return min(map(len, acknowledged.values())) >= SAVES_BEFORE or any(one.done() for one in bursts)


def test_every_save_that_was_acknowledged_outlives_a_kill(playing):
    captains = {}
    for delay in DELAYS:
        acknowledged = {team: [] for team in CAPTAINS}
        with ThreadPoolExecutor(len(CAPTAINS)) as pool, serve(playing, "--workers", "2") as server:
            work = []
            for team, name in CAPTAINS.items():
                captain = captains[team] = captains[team].at(server) if team in captains else server.visitor(name)
                form = captain.form(filled_card(playing, team, results_of(0))[0])
                work.append((captain, *form, cards_to_come(playing, team), acknowledged[team]))
            bursts = [pool.submit(burst, *one) for one in work]
            # With a connection open here, SQLite would have no journal to recover after the kill.
            with playing.app_context():
                db.engine.dispose()
            eventually(partial(under_way, bursts, acknowledged))
            time.sleep(delay)
            server.kill()
            assert [one.exception() for one in bursts] == [None, None]
        for team, heard in acknowledged.items():
            # The save that was under way may be there too, but then whole.
            assert revisions(playing, team) - heard[-1] in (0, 1)
        assert is_whole(playing)


def burst_until_refused(captain, action, held, cards, acknowledged):
    """Gives the save that the outage struck, and its answer."""
    for revision, values in cards.items():
        answer = captain.post(action, held | values | {"revision": revision - 1})
        if answer.status_code != 302:
            return revision, answer
        acknowledged.append(revision)
    raise AssertionError("The burst ended before the kill.")


@pytest.fixture
def moved(playing, tmp_path, monkeypatch):
    """The league, moved to a PostgreSQL of its own as the manual says."""
    with own_postgres() as postgres:
        assert invoke("backup", tmp_path / "moving.sqlite", data=playing.config["SETTINGS"].data).exit_code == 0
        monkeypatch.setenv("INTERCLUB_DATABASE_URL", postgres.url)
        monkeypatch.setenv("INTERCLUB_DATA", str(tmp_path / "moved"))
        assert invoke("restore", tmp_path / "moving.sqlite").exit_code == 0
        app = create_app()
        yield app, postgres
        with app.app_context():
            db.engine.dispose()


@pytest.mark.skipif(bool(POSTGRES), reason="It brings its own PostgreSQL, so once is enough.")
@pytest.mark.skipif(not PROGRAMS, reason="needs Debian's PostgreSQL")
def test_every_save_that_was_acknowledged_outlives_a_kill_of_postgres_and_the_server_recovers(moved):
    app, postgres = moved
    with ThreadPoolExecutor(len(CAPTAINS)) as pool, serve(app) as server:
        captains = {team: server.visitor(name) for team, name in CAPTAINS.items()}
        forms = {team: captains[team].form(filled_card(app, team, results_of(0))[0]) for team in CAPTAINS}
        for kills, delay in enumerate(DELAYS, 1):
            acknowledged = {team: [] for team in CAPTAINS}
            work = [(captains[team], *forms[team], cards_to_come(app, team), acknowledged[team]) for team in CAPTAINS]
            bursts = [pool.submit(burst_until_refused, *one) for one in work]
            eventually(partial(under_way, bursts, acknowledged))
            time.sleep(delay)
            postgres.kill()
            struck = dict(zip(CAPTAINS, [one.result() for one in bursts], strict=True))
            assert server.visitor().get("/healthz").status_code == 503

            postgres.start()
            assert postgres.log.count("automatic recovery in progress") == kills
            assert [server.visitor().get(path).status_code for path in ("/healthz", "/")] == [200, 200]
            for team, (revision, answer) in struck.items():
                assert (answer.status_code, acknowledged[team][-1]) == (503, revision - 1)
                # The save that was struck may be there, but then whole, and its captain was not told otherwise.
                possible = [revision - 1] if soup(answer).h1.text == "Nothing was saved" else [revision - 1, revision]
                assert revisions(app, team) in possible
            assert is_whole(app)
            for team, (revision, answer) in struck.items():
                assert captains[team].post(forms[team][0], kept_form(answer)).status_code == 302
                assert revisions(app, team) == revision
        assert invoke("verify").exit_code == 0
