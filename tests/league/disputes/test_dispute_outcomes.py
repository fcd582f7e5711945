from dataclasses import replace

import pytest

from interclub.core import clock
from interclub.core.actor import SYSTEM
from interclub.core.database import db
from interclub.core.write import writing
from interclub.errors import ConflictError, ForbiddenError, UserError
from interclub.finance.models import balances
from interclub.league.disputes import queries
from interclub.league.disputes.operations import filing, outcomes
from interclub.league.disputes.operations.due import close_windows
from interclub.league.disputes.operations.outcomes import Remedy
from interclub.league.models.review import rulings_of
from interclub.league.season_folder.formats import read_season, write_season
from interclub.league.season_folder.operations.seasons import import_season, stored_season, verify
from interclub.rules.common.results import Result
from interclub.rules.league.dispute import Deposit, DisputeKind, DisputeOutcome
from interclub.rules.league.finding import Status
from interclub.rules.league.review import in_force
from interclub.rules.league.ruling import RulingKind
from interclub.seasons.models import latest_season
from tests.support.desk import decide
from tests.support.disputes import absence, file, fine, of_club, on_match, on_ruling, reserve, rule_on_absence
from tests.support.league import ASTER, BIRCH, actor, enter, mail_to, match_of

pytestmark = pytest.mark.usefixtures("league")
AFTER_45_DAYS = "2026-12-10T00:00"
WIN = {"board": 2, "result": Result.AWAY_WINS}


def allow(row, **remedy):
    outcomes.decide(actor("rtn"), row.id, DisputeOutcome.ALLOWED, "The club is right.", Remedy(**remedy))


def standing():
    return [(ruling.kind, ruling.amount) for ruling in in_force(row.record for row in rulings_of(latest_season()))]


def played(at):
    at("2026-09-27T19:00")
    return enter("Aster 1", "========")


def test_an_allowed_appeal_dismisses_the_finding_for_good_and_takes_back_the_fine(at):
    row = file(on_ruling(rule_on_absence(at)))
    owed = balances()[ASTER]
    allow(row)
    allow(row)
    assert (absence().status, standing(), row.applied) == (Status.DISMISSED, [(RulingKind.DISMISS, None)], (2, 3))
    assert (owed - balances()[ASTER], verify()) == (7500, [])
    assert "It is allowed, for this reason:\nThe club is right." in mail_to("birch-club")[-1].body
    with pytest.raises(UserError, match="commission, which is final"):
        file(on_ruling(3, BIRCH))
    with pytest.raises(ConflictError, match="decided already"):
        outcomes.decide(actor("rtn"), row.id, DisputeOutcome.REJECTED, "On second thoughts.")


def test_an_appeal_may_only_lower_the_fine_even_after_the_45_days(at):
    row = file(on_ruling(rule_on_absence(at)))
    at(AFTER_45_DAYS)
    with pytest.raises(UserError, match="less than €75"):
        allow(row, fine=7500)
    allow(row, fine=7499)
    assert (absence().status, absence().fine, verify()) == (Status.UPHELD, 7499, [])


@pytest.mark.parametrize(("lower", "left"), [(2000, [(RulingKind.FINE, 2000)]), (0, []), (None, [])])
def test_an_imposed_fine_is_lowered_or_lifted(lower, left):
    allow(file(on_ruling(fine(5000))), fine=lower)
    assert standing() == left


def test_an_allowed_appeal_against_a_dismissal_upholds_the_finding_even_after_the_45_days(at):
    row = file(on_ruling(rule_on_absence(at, RulingKind.DISMISS), BIRCH))
    at(AFTER_45_DAYS)
    allow(row)
    assert (absence().status, standing()) == (Status.UPHELD, [(RulingKind.UPHOLD, None)])


def test_the_second_clubs_appeal_against_the_same_ruling_changes_nothing_more(at):
    number = rule_on_absence(at)
    first, second = file(on_ruling(number, ASTER)), file(on_ruling(number, BIRCH))
    allow(first)
    allow(second)
    assert (second.outcome, second.applied) == (DisputeOutcome.ALLOWED, ())


def test_a_closed_season_takes_an_appeal_but_must_be_reopened_to_apply_it(at):
    number = rule_on_absence(at)
    latest_season().closed_at = clock.now()
    db.session.commit()
    row, other = file(on_ruling(number)), file(on_ruling(number, BIRCH))
    with pytest.raises(UserError, match="Reopen it first"):
        allow(row)
    outcomes.decide(actor("rtn"), other.id, DisputeOutcome.REJECTED, "No.")
    assert (row.outcome, other.outcome, absence().status) == (None, DisputeOutcome.REJECTED, Status.UPHELD)


def test_a_reserve_sets_a_result_once_the_opponent_is_heard_and_the_commission_can_undo_that(at):
    match, row = played(at), reserve()
    with pytest.raises(UserError, match="heard first"):
        allow(row, **WIN)
    filing.countersign(actor("aster-club"), row.id)
    allow(row, **WIN)
    assert match.outcome.halves == (7, 9)
    allow(file(of_club(queries.on_decision(row), ASTER)))
    assert (match.outcome.halves, verify()) == ((8, 8), [])


def test_the_45_days_bind_a_result_set_on_a_reserve_but_not_on_an_appeal(at):
    match, row, appeal = played(at), reserve(), file(on_match(DisputeKind.ARBITER))
    at(AFTER_45_DAYS)
    with pytest.raises(UserError, match="45 days"):
        allow(row, **WIN)
    allow(appeal, **WIN)
    assert match.outcome.halves == (7, 9)


def test_a_remedy_that_does_not_fit_stores_nothing(at):
    played(at)
    row = file(on_match(DisputeKind.ARBITER))
    for remedy, cause in [(WIN | {"board": 9}, "no board 9"), ({"board": 2}, "both"), (WIN | {"fine": 1}, "no fine")]:
        with pytest.raises(UserError, match=cause):
            allow(row, **remedy)
    with pytest.raises(UserError, match="rejection changes nothing"):
        outcomes.decide(actor("rtn"), row.id, DisputeOutcome.REJECTED, "No.", Remedy(**WIN))
    with pytest.raises(UserError, match="Give a reason"):
        outcomes.decide(actor("rtn"), row.id, DisputeOutcome.REJECTED, "")
    with pytest.raises(ForbiddenError):
        outcomes.decide(actor("birch-club"), row.id, DisputeOutcome.ALLOWED, "Yes.")
    assert (row.outcome, standing(), match_of("Aster 1").outcome.halves) == (None, [], (8, 8))


def test_disputes_survive_export_and_import(at, tmp_path):
    appeal = file(on_ruling(rule_on_absence(at)))
    outcomes.record_deposit(actor("rtn"), appeal.id, Deposit.RECEIVED)
    allow(appeal)
    signed = reserve('=Cold;\n"dark", too')
    filing.countersign(actor("aster-club"), signed.id, "Neither.")
    allow(signed, **WIN)
    reserve("Never signed.")
    file(of_club(queries.on_decision(signed), ASTER))
    file(on_ruling(fine(5000)))
    filing.withdraw(actor("aster-club"), file(queries.on_competition(latest_season(), ASTER)).id)
    at("2026-10-13T12:00")
    with writing(SYSTEM) as write:
        close_windows(write)
    season = stored_season()
    write_season(season, tmp_path / "out")
    import_season(SYSTEM, replace(read_season(tmp_path / "out"), name="again", ledger=()))
    assert len(season.disputes) == 6
    assert stored_season("again").disputes == season.disputes


def test_a_folder_with_impossible_disputes_is_refused_with_every_cause(tmp_path):
    write_season(stored_season(), tmp_path / "out")
    (tmp_path / "out" / "disputes.csv").write_text(
        "number,kind,club_id,filed_at,text,team,round,against_ruling,outcome\n"
        "1,reserve,101,2026-09-27T14:00,Cold,Birch 1,1,,\n"
        "1,complaint,101,2026-09-27T14:00,Long,,,,\n"
        "2,reserve,101,2026-09-27T14:00,Cold,Aster 1,9,,allowed\n"
        "3,commission-appeal,999,2026-09-27T14:00,Unfair,,,7,\n"
    )
    with pytest.raises(UserError) as refusal:
        read_season(tmp_path / "out")
    for cause in ("no team of this club", "already on line 2", "has a match", "ended_at", "no club", "no ruling"):
        assert cause in str(refusal.value)


def test_the_opponents_appeal_against_a_lenient_fine_restores_the_tariff_and_acquits_nobody(at):
    rule_on_absence(at)
    decide(RulingKind.UPHOLD, absence().code, 1000)
    appeal = file(on_ruling(absence().ruling, BIRCH))
    outcomes.decide(actor("rtn"), appeal.id, DisputeOutcome.ALLOWED, "The tariff applies.")
    assert (absence().status, absence().fine) == (Status.UPHELD, 7500)
