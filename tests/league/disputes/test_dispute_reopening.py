import pytest

from interclub.errors import ConflictError
from interclub.finance.models import balances
from interclub.league.disputes.operations import filing, outcomes
from interclub.league.disputes.operations.reopening import reopen
from interclub.league.season_folder.operations.seasons import verify
from interclub.rules.league.dispute import DisputeOutcome
from interclub.rules.league.finding import Status
from tests.support.disputes import absence, file, on_ruling, rule_on_absence
from tests.support.league import actor, mail_to
from tests.support.pages import soup, text_of


def test_an_outcome_that_was_recorded_by_mistake_is_undone_after_a_preview(app, browser, at):
    with app.app_context():
        case, owed = file(on_ruling(rule_on_absence(at))).id, balances()
        outcomes.decide(actor("rtn"), case, DisputeOutcome.ALLOWED, "Meant for another case.")
    rtn = browser("rtn")
    address = rtn.page(f"/disputes/{case}").select_one('a[href$="/reopen"]')["href"]
    preview = soup(rtn.submit(address, {"reason": "The wrong case."}))
    assert "Aster owes €75.00 more" in text_of(preview)
    assert "Record the commission's decision" in text_of(rtn.submit(address, page=preview))
    with app.app_context():
        assert (absence().status, balances(), verify()) == (Status.UPHELD, owed, [])
        assert "reopened" in mail_to("aster-club")[-1].subject


def test_a_withdrawn_appeal_comes_back_unless_another_has_taken_its_place(league, at):
    ruling = rule_on_absence(at)
    first = file(on_ruling(ruling))
    filing.withdraw(actor("aster-club"), first.id)
    reopen(actor("rtn"), first.id, "A slip of the thumb.")
    assert first.outcome is None
    filing.withdraw(actor("aster-club"), first.id)
    file(on_ruling(ruling), "Once more.")
    with pytest.raises(ConflictError, match="Case 2 has taken over"):
        reopen(actor("rtn"), first.id, "A slip of the thumb.")
