"""Each race is run with the guards on, and as a control with a guard off."""

from collections import Counter
from functools import partial

import pytest
from sqlalchemy import event, select, update

from interclub.core import clock
from interclub.core.backups.taking import back_up
from interclub.core.database import db
from interclub.core.models import League, Mail
from interclub.league.matchday.operations import cards
from interclub.league.season_folder.operations.seasons import verify
from interclub.league.tasks.operations.imports import new_imports
from interclub.league.tasks.operations.tick import tick
from interclub.rules.common.results import Side
from interclub.seasons.models import all_seasons
from interclub.site import backups
from tests.drills.racing import no_lock, race
from tests.support.apps import POSTGRES
from tests.support.league import captain_of, enter, entries, match_of


def no_revision_check():
    cards._require_current = lambda match, revision: None


def only_the_leagues_row_locked():
    backups.lock_out_writers = lambda tables, target: target.execute(update(League).values(last_tick_at=None))


def no_unique_claims():
    @event.listens_for(db.engine, "before_cursor_execute", retval=True)
    def let_pass(_connection, _cursor, statement, parameters, *_):
        return statement + " ON CONFLICT DO NOTHING" * statement.startswith("INSERT INTO job_claim"), parameters


@pytest.mark.parametrize(
    ("guards_off", "answers", "stands"),
    [
        pytest.param([], [None, "ConflictError"], "11111110", id="guarded"),
        pytest.param([no_revision_check], [None, None], "01111111", id="control: both hear saved, and one is lost"),
        pytest.param([no_lock], ["IntegrityError", None], "01111111", id="control: one save crashes"),
    ],
)
def test_of_two_captains_who_correct_one_card_at_once_the_second_is_told(app, at, guards_off, answers, stands):
    def correct(team, side, results):
        match = match_of(team)
        cards.save_card(captain_of(team), match.id, side, entries(match, results), revision=1)

    at("2026-09-27T19:00")
    with app.app_context():
        enter("Aster 1", "11111111")
    home, away = partial(correct, "Aster 1", Side.HOME, "11111110"), partial(correct, "Birch 1", Side.AWAY, "01111111")
    assert race(app, home, away, pause_before="INSERT INTO card", guards_off=guards_off) == answers
    with app.app_context():
        match = match_of("Aster 1")
        assert [board.result for board in match.cards[-1].boards] == [one.result for one in entries(match, stands)]


@pytest.mark.parametrize(
    ("guards_off", "played", "problems"),
    [
        pytest.param([], 4, [], id="guarded"),
        pytest.param([no_lock], 2, ["2026-27: table of 1A"], id="control: the table loses a match"),
    ],
)
def test_two_matches_of_a_series_that_are_saved_at_once_are_both_in_its_table(app, at, guards_off, played, problems):
    at("2026-09-27T19:00")
    saves = partial(enter, "Aster 1", "11111111"), partial(enter, "Cedar 1", "00000000")
    assert race(app, *saves, pause_before="UPDATE series", guards_off=guards_off) == [None, None]
    with app.app_context():
        assert (sum(row.played for row in match_of("Aster 1").series.standings), verify()) == (played, problems)


@pytest.mark.parametrize(
    ("guards_off", "most_copies"),
    [
        pytest.param([], 1, id="guarded"),
        pytest.param([no_unique_claims], 1, id="the lock alone"),
        pytest.param([no_lock], 1, id="the claims alone"),
        pytest.param([no_lock, no_unique_claims], 2, id="control: a club is reminded twice"),
    ],
)
def test_two_ticks_at_once_remind_each_person_once(app, guards_off, most_copies):
    with app.app_context():
        for item in new_imports(all_seasons(), clock.now()):
            item.run()
    both = partial(tick, clock.now())
    assert race(app, both, both, pause_before="INSERT INTO job_claim", guards_off=guards_off) == [None, None]
    with app.app_context():
        copies = Counter(db.session.scalars(select(Mail.recipient)))
    assert (len(copies), max(copies.values())) == (8, most_copies)


@pytest.mark.parametrize(
    ("guards_off", "raised_by"),
    [
        pytest.param([], 2, id="guarded"),
        pytest.param(
            [only_the_leagues_row_locked],
            1,
            id="control: the save takes no lock, and its revision is lost",
            marks=pytest.mark.skipif(not POSTGRES, reason="SQLite locks no less than the whole database"),
        ),
    ],
)
def test_a_save_that_waits_for_a_restore_takes_its_turn_after_it(app, at, tmp_path, guards_off, raised_by):
    def restore():
        backups.restore(tmp_path / "backup.sqlite", force=True)

    at("2026-09-27T19:00")
    with app.app_context():
        back_up(tmp_path / "backup.sqlite")
        before = db.session.scalar(select(League.revision))
    save = partial(enter, "Aster 1", "11111111")
    assert race(app, restore, save, pause_before="DELETE FROM card", guards_off=guards_off) == [None, None]
    with app.app_context():
        assert (len(match_of("Aster 1").cards), verify()) == (1, [])
        assert db.session.scalar(select(League.revision)) == before + raised_by
