"""A server is killed in the middle of a burst of saves."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from http.client import HTTPException

from interclub.core.database import db
from tests.cli.commands import eventually
from tests.drills.outages import is_whole
from tests.drills.servers import filled_card, serve
from tests.support.league import entries, match_of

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
