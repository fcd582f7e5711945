"""A double tick, several workers, a crash, downtime and the clock changes."""

from collections import Counter
from contextlib import contextmanager
from datetime import UTC, date, datetime, timedelta

import pytest
from sqlalchemy import event, select
from sqlalchemy.exc import IntegrityError

from interclub.core.actor import SYSTEM
from interclub.core.database import db
from interclub.core.write import Write
from interclub.finance.models import balances
from interclub.league.models.tasks import Claim, Job, PublishedTable, failures
from interclub.league.season_folder.operations.seasons import import_season, verify
from interclub.league.tasks.operations import mailing, runner
from interclub.league.tasks.operations.tick import tick
from interclub.rules.league.ruling import RulingKind
from interclub.seasons.models import season_named
from tests.league.tasks.steps import clubs_of, field, mailed, outbox, play_round_one, rule
from tests.support.apps import at_once
from tests.support.league import ASTER, CEDAR, brussels, small_season

pytestmark = pytest.mark.slow

#: Late team scores to tell, cards to recall, and a table for the press.
BUSY = brussels("2026-09-27T22:00")
BUSY_MAIL = {
    (f"{club}-{role}@example.org", subject): 1
    for club in ("aster", "cedar")
    for role in ("club", "captain")
    for subject in ("1 finding to answer", "Match card due")
}


def sent():
    return Counter((mail.recipient, mail.subject.partition(":")[0]) for mail in outbox())


def tables():
    return db.session.scalars(select(PublishedTable).order_by(PublishedTable.as_of)).all()


@contextmanager
def mail_breaks(monkeypatch, recipient, error):
    """After the mail is queued, so that there is something to take back."""

    def queue(write, to, subject, body, real=Write.queue):
        real(write, to, subject, body)
        db.session.flush()
        if to.startswith(recipient):
            raise error

    with monkeypatch.context() as patch:
        patch.setattr(Write, "queue", queue)
        yield


def test_a_second_tick_does_nothing(league):
    assert tick(BUSY).done[Job.PRESS] == 1
    assert tick(BUSY).done == {}
    assert (sent(), len(tables())) == (BUSY_MAIL, 1)


def test_workers_that_tick_together_do_each_thing_once(app):
    assert at_once(app, *[lambda: tick(BUSY)] * 3) == [None] * 3
    with app.app_context():
        assert (sent(), len(tables()), failures(), verify()) == (BUSY_MAIL, 1, [], [])


def test_the_database_refuses_a_second_claim_and_the_mail_that_goes_with_it(league, monkeypatch):
    notes = []
    monkeypatch.setattr(mailing, "untold", lambda due: notes.extend(due := list(due)) or due)
    tick(BUSY)
    for item in mailing.mailings(notes[:], BUSY):
        with pytest.raises(IntegrityError):
            item.run()
    assert sent() == BUSY_MAIL


def test_after_a_crash_midway_the_next_tick_does_the_rest(league, monkeypatch):
    with mail_breaks(monkeypatch, "cedar-captain", SystemExit()), pytest.raises(SystemExit):
        tick(BUSY)
    assert clubs_of(outbox()) == {"aster"}
    tick(BUSY + timedelta(minutes=1))
    assert (sent(), len(tables())) == (BUSY_MAIL, 1)


def test_a_failing_item_is_recorded_blocks_no_other_and_is_retried(league, monkeypatch):
    with mail_breaks(monkeypatch, "aster-captain", RuntimeError("No ink.\nann@example.org")):
        for minute in range(3):
            assert tick(BUSY + timedelta(minutes=minute)).failing == {"card:101", "findings:101"}
    assert (clubs_of(outbox()), len(tables())) == ({"cedar"}, 1)
    assert {(row.about, row.attempts, row.error) for row in failures()} == {("Aster", 2, "RuntimeError: No ink.")}
    tick(BUSY + timedelta(minutes=3))
    assert (sent(), failures()) == (BUSY_MAIL, [])


def test_a_failed_reminder_goes_when_it_is_stale(league, monkeypatch):
    with mail_breaks(monkeypatch, "aster-captain", RuntimeError()):
        tick(brussels("2026-09-27T13:00"))
    assert [row.job for row in failures()] == [Job.LINEUP]
    assert (mailed("2026-09-27T14:00"), failures()) == ([], [])


def test_after_a_weeks_downtime_sanctions_and_tables_catch_up_and_reminders_do_not(league, at):
    at("2026-09-27T19:00")
    play_round_one(Aster_2="11=-")
    mailed("2026-09-27T19:00")
    before = balances()
    assert {mail.subject for mail in mailed("2026-10-06T08:00")} == {
        "1 finding upheld: Aster 2",
        "Games overdue: Aster 1",
        "Games overdue: Cedar 1",
    }
    assert [balances().get(club, 0) - before.get(club, 0) for club in (ASTER, CEDAR)] == [1875, 0]
    assert [table.as_of for table in tables()] == [brussels("2026-09-27T21:00"), *[brussels("2026-09-28T20:00")] * 2]
    assert verify() == []


def test_the_time_to_appeal_is_closed_once(league, at):
    at("2026-09-27T19:00")
    rule(RulingKind.FINE, "Aster 1", amount=5000)
    times = ("2026-10-11T23:59", "2026-10-12T00:00", "2026-10-12T00:01")
    assert [tick(brussels(time)).done[Job.WINDOWS] for time in times] == [0, 1, 0]


def test_items_are_done_oldest_first(league):
    order = []
    event.listen(db.session(), "transient_to_pending", lambda _, row: order.append(row))
    tick(brussels("2026-10-13T12:00"))
    moments = [row.as_of for row in order if isinstance(row, PublishedTable)]
    assert moments == sorted(moments)
    assert len(moments) == 6


@pytest.mark.parametrize(
    ("sunday", "lineup", "press", "full"),
    [
        (date(2026, 10, 25), "2026-10-23T13:00", "2026-10-25T20:00", "2026-10-26T19:00:01"),
        (date(2027, 3, 28), "2027-03-26T12:00", "2027-03-28T19:00", "2027-03-29T18:00:01"),
    ],
    ids=["clocks go back", "clocks go forward"],
)
def test_a_clock_change_moves_nothing_off_its_local_hour_and_repeats_nothing(
    empty_app, at, sunday, lineup, press, full
):
    """The expected times are UTC."""
    lineup, press, full = (datetime.fromisoformat(text).replace(tzinfo=UTC) for text in (lineup, press, full))
    night = [datetime(sunday.year, sunday.month, sunday.day, hour, 30, tzinfo=UTC) for hour in range(3)]
    with empty_app.app_context():
        import_season(SYSTEM, small_season("change", tuple(sunday + timedelta(weeks=n) for n in range(3))))
        for moment in sorted([*night, *(m - timedelta(seconds=s) for m in (lineup, press, full) for s in (0, 1))]):
            assert not tick(moment).failing
        done = Counter(db.session.execute(select(Claim.job, Claim.done_at)).all())
        watched = {key: count for key, count in done.items() if key[0] in (Job.LINEUP, Job.PRESS, Job.TABLES)}
        assert watched == {(Job.LINEUP, lineup): 8, (Job.PRESS, press): 1, (Job.TABLES, full): 2}
        assert season_named("change").assessed_at > press


def test_an_idle_tick_reads_no_card_and_no_finding_until_something_changes(league):
    def reads_the_season(time):
        statements = []

        def listen(_connection, _cursor, statement, *_):
            statements.append(statement)

        event.listen(db.engine, "before_cursor_execute", listen)
        tick(brussels(time))
        event.remove(db.engine, "before_cursor_execute", listen)
        return any("FROM card" in statement or "FROM finding" in statement for statement in statements)

    assert [reads_the_season(f"2026-09-25T20:0{minute}") for minute in range(3)] == [True, False, False]
    field("Aster 1")
    assert [reads_the_season(f"2026-09-25T20:1{minute}") for minute in range(2)] == [True, False]


def test_a_long_run_leaves_gaps_at_the_same_times_in_every_worker(league, monkeypatch):
    class Clock:
        now = 100.1

        def monotonic(self):
            return self.now

        def sleep(self, seconds):
            self.now += seconds + 1e-6

    monkeypatch.setattr(runner, "time", clock := Clock())
    running, starts = runner.Runner(BUSY, leaves_gaps=True), []
    for _ in range(60):
        running.attempt(Job.CARD, "card", "", lambda: (starts.append(clock.now), clock.sleep(0.03)))
    assert max(start % (runner.WORK + runner.GAP) for start in starts if start > 100.5) <= runner.WORK
