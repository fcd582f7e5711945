"""The scheduler is down while a club's time to answer runs."""

import pytest

from interclub.finance.models import EntryRow, balances, entries_where
from interclub.league.season_folder.operations.seasons import verify
from interclub.league.tasks.operations.tick import tick
from interclub.rules.league.ledger import EntryKind
from interclub.rules.league.ruling import RulingKind
from interclub.scheduler import _tick_now
from tests.league.tasks.steps import outbox, play_round_one, rule
from tests.support.league import ASTER, brussels

pytestmark = pytest.mark.slow


@pytest.fixture
def told_at(league, at):
    """Runs the scheduler's tick, and gives what Aster's manager is told of findings."""

    def run(time):
        at(time)
        before = len(outbox())
        _tick_now()
        mails = (one for one in outbox()[before:] if one.recipient.startswith("aster-club"))
        return [one for one in mails if "finding" in one.subject]

    tick(brussels("2026-09-27T13:00"))
    at("2026-09-27T19:00")
    return run


def owed():
    return balances([ASTER])[ASTER]


@pytest.mark.parametrize("back", ["2026-10-03T08:00", "2026-10-06T08:00"])
def test_a_club_that_was_never_told_gets_its_eight_days_from_the_mail(told_at, back):
    play_round_one(Aster_2="11=-")
    before, last_day = owed(), int(back[8:10]) + 8
    (mail,) = told_at(back)
    assert (mail.subject.startswith("1 finding to answer"), f"{last_day} Oct" in mail.body) == (True, True)
    assert entries_where(EntryRow.kind != EntryKind.ENTRY_FEE) == []
    told_at(f"2026-10-{last_day}T23:59")
    assert owed() == before
    told_at(f"2026-10-{last_day + 1}T00:00")
    assert (owed(), verify()) == (before + 1875, [])


def test_a_fine_that_a_save_posted_during_the_outage_is_taken_back(told_at, at):
    play_round_one(Aster_2="11=-")
    before = owed()
    at("2026-10-06T07:00")
    rule(RulingKind.FINE, "Cedar 1", amount=5000)
    assert owed() == before + 1875
    assert (len(told_at("2026-10-06T08:00")), owed(), verify()) == (1, before, [])


def test_a_deadline_that_passed_during_the_outage_can_still_be_answered(told_at):
    before = owed()
    (mail,) = told_at("2026-10-08T08:00")
    assert ("to answer" in mail.subject, "16 Oct" in mail.body, owed()) == (True, True, before)


@pytest.mark.parametrize("told", ["2026-09-27T19:01", "2026-09-28T12:00"])
def test_a_club_that_was_told_within_a_day_keeps_its_deadline(told_at, told):
    play_round_one(Aster_2="11=-")
    before = owed()
    assert len(told_at(told)) == 1
    told_at("2026-10-06T00:00")
    assert owed() == before + 1875
