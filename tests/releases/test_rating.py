"""A club's event that 0.1.0 rated goes on counting, and one that it had not yet rated waits."""

import sqlite3
from contextlib import closing

import pytest

from interclub.core.actor import SYSTEM
from interclub.core.database import db
from interclub.core.database.schema import migrate
from interclub.events.models import event_by_id
from interclub.rating.queries import tournaments
from interclub.rating.queries.next_list import compute_list
from tests.releases.kept import RELEASES, unpacked
from tests.releases.story import KEPT_AT
from tests.releases.test_releases import put_in_place

#: A club's round robin, rated and finished.
EVENT = 3


def upgrade(tmp_path, name, games=()):
    file = unpacked(RELEASES / "0.1.0", tmp_path / name)
    with closing(sqlite3.connect(file)) as kept, kept:
        rows = [(game.key, game.group, str(game.day), *game[3:8]) for game in games]
        kept.executemany("INSERT INTO rated_game VALUES (?, '2026-07-01', ?, ?, ?, ?, ?, ?, ?, 2000, 2000)", rows)
    put_in_place(file)
    migrate()


@pytest.mark.slow
def test_only_an_event_whose_games_a_list_counted_is_taken_as_accepted(league, at, tmp_path):
    at(KEPT_AT)
    upgrade(tmp_path, "uncounted.sqlite")
    event = tournaments.of_event(event_by_id(EVENT))
    draft = compute_list(SYSTEM)
    assert (len(event.games) > 0, [one.id for one in draft.waiting], draft.corrections) == (True, [EVENT], [])
    db.session.close()
    upgrade(tmp_path, "counted.sqlite", event.games)
    draft = compute_list(SYSTEM)
    assert tournaments.of_event(event_by_id(EVENT)).state is tournaments.TournamentState.COUNTS
    assert (draft.waiting, draft.corrections, {game.group for game in draft.games} & {event.group}) == ([], [], set())
