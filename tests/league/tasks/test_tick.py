from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

from interclub.core.models import league as league_row
from interclub.league.models.review import findings_where
from interclub.league.models.tasks import Job
from interclub.league.season_folder.operations.seasons import verify
from interclub.league.tasks.operations.tick import tick
from tests.support.league import brussels, match_of

THURSDAY_AFTER_ROUND_1 = brussels("2026-10-01T12:00")


def test_a_tick_with_nothing_due_only_notes_its_time(league):
    tick(brussels("2026-09-26T08:59"))
    now = brussels("2026-09-26T09:00")
    assert tick(now).done == {}
    assert league_row().last_tick_at == now
    assert not findings_where()


def test_a_match_is_reassessed_from_the_second_that_it_is_due(league):
    due = match_of("Aster 1").reassess_at
    tick(due - timedelta(seconds=1))
    assert match_of("Aster 1").reassess_at == due
    assert tick(due).done[Job.REASSESS] == 1
    assert match_of("Aster 1").reassess_at != due


def test_one_tick_catches_up_on_every_round_that_was_missed(league):
    tick(brussels("2026-10-15T12:00"))
    assert {row.record.round for row in findings_where()} == {1, 2}
    assert verify() == []


def test_a_tick_from_the_past_undoes_nothing(league):
    tick(THURSDAY_AFTER_ROUND_1)
    found = [row.record for row in findings_where()]
    assert Job.REASSESS not in tick(brussels("2026-09-26T09:00")).done
    assert [row.record for row in findings_where()] == found != []


def test_of_workers_that_tick_together_one_does_the_work(app):
    def work(_):
        with app.app_context():
            return tick(THURSDAY_AFTER_ROUND_1).done[Job.REASSESS]

    with ThreadPoolExecutor(3) as workers:
        assert sorted(workers.map(work, range(3))) == [0, 0, 1]
