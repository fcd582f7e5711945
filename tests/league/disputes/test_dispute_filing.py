import pytest

from interclub.core import clock
from interclub.core.actor import SYSTEM
from interclub.core.database import db
from interclub.core.models import changes_to
from interclub.core.write import writing
from interclub.errors import ConflictError, ForbiddenError, UserError
from interclub.league.disputes import queries
from interclub.league.disputes.operations import filing, outcomes
from interclub.league.disputes.operations.due import close_windows, next_window
from interclub.league.disputes.queries.cases import visible
from interclub.league.models.disputes import disputes_where
from interclub.league.rulings.operations import rulings
from interclub.rules.league.dispute import Deposit, DisputeKind, DisputeOutcome
from interclub.rules.league.ruling import RulingKind
from interclub.seasons.models import latest_season
from tests.support.apps import at_once
from tests.support.disputes import file, fine, of_club, on_match, on_ruling, reserve, rule_on_absence
from tests.support.league import ASTER, BIRCH, actor, brussels, mail_to, match_of

pytestmark = pytest.mark.usefixtures("league")


def rejected_reserve():
    row = reserve()
    outcomes.decide(actor("rtn"), row.id, DisputeOutcome.REJECTED, "It was warm enough.")
    return row


GROUNDS = {
    "reserve": (lambda: on_match(DisputeKind.RESERVE), "2026-09-30", "2026-10-01"),
    "arbiter": (lambda: on_match(DisputeKind.ARBITER), "2026-10-02", "2026-10-03"),
    "complaint": (lambda: queries.on_competition(latest_season(), ASTER), "2026-11-09", "2026-11-10"),
    "ruling": (lambda: on_ruling(fine(5000)), "2026-10-09", "2026-10-10"),
    "decision": (lambda: of_club(queries.on_decision(rejected_reserve()), BIRCH), "2026-10-09", "2026-10-10"),
}


def close():
    with writing(SYSTEM) as write:
        return close_windows(write)


def actions(subject):
    return [entry.action for entry in reversed(changes_to(subject))]


@pytest.mark.parametrize("kind", GROUNDS)
def test_each_deadline_holds_to_the_second_without_the_scheduler(at, kind):
    make, last_day, next_day = GROUNDS[kind]
    ground = make()
    at(f"{next_day}T00:00:00")
    with pytest.raises(UserError, match="The time is over"):
        file(ground)
    at(f"{last_day}T23:59:59")
    assert file(ground).at == clock.now()


def test_a_postponed_match_moves_the_end_of_the_competition(at):
    match_of("Aster 1", 3).starts_at = brussels("2026-11-01T14:00")
    db.session.commit()
    assert queries.on_competition(latest_season(), ASTER).deadline.at == brussels("2026-11-17T00:00")


def test_only_the_rtn_records_a_letter_and_its_true_time_is_judged(at):
    at("2026-10-05T10:00")
    ground, in_time = on_match(DisputeKind.RESERVE), brussels("2026-09-30T23:59")
    with pytest.raises(ForbiddenError):
        filing.file(actor("birch-captain"), ground, "Cold.", in_time)
    for moment, cause in (("2026-10-01T00:00", "time is over"), ("2026-10-05T10:01", "future")):
        with pytest.raises(UserError, match=cause):
            filing.file(actor("rtn"), ground, "Cold.", brussels(moment))
    row = filing.file(actor("rtn"), ground, "Cold.", in_time)
    with pytest.raises(UserError, match="before the reserve"):
        filing.countersign(actor("rtn"), row.id, "", brussels("2026-09-30T23:58"))
    filing.countersign(actor("rtn"), row.id, "", in_time)
    assert (row.at, row.countersigned_at) == (in_time, in_time)


def test_a_reserve_may_precede_the_start_but_an_appeal_against_the_arbiter_may_not(at):
    at("2026-09-27T13:59:59")
    assert reserve().number == 1
    with pytest.raises(UserError, match="once the match has started"):
        file(on_match(DisputeKind.ARBITER))
    at("2026-09-27T14:00")
    assert file(on_match(DisputeKind.ARBITER)).number == 2


def test_only_the_opponent_countersigns_and_may_add_one_version_in_the_same_three_days(at):
    row = reserve()
    with pytest.raises(ForbiddenError):
        filing.countersign(actor("birch-captain"), row.id)
    filing.countersign(actor("aster-captain"), row.id)
    signed = row.countersigned_at
    at("2026-10-01T00:00:00")
    with pytest.raises(UserError, match="time is over"):
        filing.countersign(actor("aster-captain"), row.id, "It was 20 degrees.")
    at("2026-09-30T23:59:59")
    filing.countersign(actor("aster-captain"), row.id, "It was 20 degrees.")
    with pytest.raises(ConflictError):
        filing.countersign(actor("aster-captain"), row.id, "Or 21.")
    assert (row.countersigned_at, row.version) == (signed, "It was 20 degrees.")
    assert "It was 20 degrees." in mail_to("birch-captain")[-1].body


def test_both_clubs_and_the_rtn_are_mailed_and_nobody_else():
    reserve("The room is <cold> & dark.")
    for name in ("aster-captain", "aster-club", "birch-captain", "birch-club", "rtn"):
        [mail] = mail_to(name)
        assert mail.subject == "Case 1, filed: Written reserve, by Birch"
        assert "The room is <cold> & dark." in mail.body
        assert "Aster 1 must countersign it before midnight on Wed 30 Sep" in mail.body
    assert not mail_to("cedar-club")


def test_a_double_tap_files_once(app):
    assert at_once(app, reserve, reserve) == [None, None]
    assert (len(disputes_where()), len(mail_to("rtn"))) == (1, 1)


def test_a_club_has_one_appeal_against_a_ruling_unless_it_withdraws(at):
    number = rule_on_absence(at)
    first = file(on_ruling(number))
    with pytest.raises(ConflictError, match="already, in case 1"):
        file(on_ruling(number), "And again.")
    with pytest.raises(ForbiddenError):
        filing.withdraw(actor("birch-club"), first.id)
    filing.withdraw(actor("aster-club"), first.id)
    with pytest.raises(ConflictError, match="withdrawn"):
        outcomes.decide(actor("rtn"), first.id, DisputeOutcome.ALLOWED, "Right.")
    assert file(on_ruling(number), "And again.").deposit is Deposit.DUE


def test_only_the_opponent_appeals_against_a_dismissal_and_nobody_against_what_is_reversed(at):
    number = rule_on_absence(at, RulingKind.DISMISS)
    with pytest.raises(UserError, match="Only the opponent"):
        file(on_ruling(number, ASTER))
    reversal = rulings.reverse(actor("rtn"), latest_season(), number, "My mistake.")
    for target, cause in ((number, "reversed already"), (reversal, "no sanction")):
        with pytest.raises(UserError, match=cause):
            file(on_ruling(target, BIRCH))


def test_a_fine_and_the_appeal_against_it_are_not_the_opponents_business():
    ground = on_ruling(fine(5000))
    assert [one.club_id for one in queries.on_ruling(ground.ruling)] == [ASTER]
    row = file(ground)
    with pytest.raises(ForbiddenError):
        visible(actor("birch-club"), row.id)
    with pytest.raises(ForbiddenError):
        filing.file(actor("birch-club"), ground, "For them.")
    assert not mail_to("birch-club")


def test_a_deposit_is_refunded_only_once_received():
    row = file(on_ruling(fine(5000)))
    with pytest.raises(UserError, match="not received"):
        outcomes.record_deposit(actor("rtn"), row.id, Deposit.REFUNDED)
    for state in (Deposit.RECEIVED, Deposit.RECEIVED, Deposit.REFUNDED):
        outcomes.record_deposit(actor("rtn"), row.id, state)
    assert actions(row.subject) == ["dispute-filed", "dispute-deposit", "dispute-deposit"]
    assert "The deposit of €250.00: refunded." in mail_to("aster-club")[-1].body


def test_an_archived_season_takes_cases_from_the_rtn_only_and_mails_and_closes_nothing(at):
    latest_season().archived = True
    db.session.commit()
    with pytest.raises(ForbiddenError, match="archived"):
        reserve()
    filing.file(actor("rtn"), on_match(DisputeKind.RESERVE), "Cold.")
    at("2026-12-01T12:00")
    assert (close(), next_window(clock.now()), mail_to("rtn")) == (0, None, [])


def test_an_unsigned_reserve_goes_to_the_rtn_once_when_its_time_is_over(at):
    row, signed = reserve(), reserve("No clocks.")
    filing.countersign(actor("aster-club"), signed.id)
    at("2026-09-30T23:59:59")
    assert (close(), next_window(clock.now())) == (0, brussels("2026-10-01T00:00"))
    at("2026-10-01T00:00:00")
    assert (close(), close(), next_window(clock.now())) == (1, 0, None)
    assert actions(row.subject) == ["dispute-filed", "dispute-referred"]
    assert "without the countersignature" in mail_to("rtn")[-1].body


def test_after_downtime_windows_close_oldest_first_and_what_is_under_appeal_is_not_final(app, at):
    first = on_ruling(fine(1000)).ruling
    at("2026-09-26T12:00")
    decided, unsigned = rejected_reserve(), reserve("No clocks.")
    at("2026-09-28T12:00")
    appealed = on_ruling(fine(2000))
    file(appealed)
    at("2026-10-24T12:00")
    later = on_ruling(fine(3000)).ruling
    assert next_window(clock.now()) == clock.now()
    counts = []
    assert at_once(app, *[lambda: counts.append(close())] * 2) == [None, None]
    assert sorted(counts) == [0, 4]
    subjects = [unsigned.subject, first.subject, decided.subject, appealed.ruling.subject]
    assert [(entry.subject, entry.action) for entry in reversed(changes_to(*subjects)[:4])] == list(
        zip(subjects, ["dispute-referred", "became-final", "became-final", "appeal-window-closed"], strict=True)
    )
    assert next_window(clock.now()) == brussels("2026-11-08T00:00")
    at("2026-11-07T23:59:59")
    assert close() == 0
    at("2026-11-08T00:00:00")
    assert (close(), actions(later.subject)[-1]) == (1, "became-final")


def test_an_empty_text_is_refused():
    with pytest.raises(UserError, match="Say what happened"):
        file(on_match(DisputeKind.RESERVE), " \n")
    assert not disputes_where()
