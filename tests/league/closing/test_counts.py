"""Recording the board's promotion counts, and what they keep from being final."""

import pytest

from interclub.core.actor import SYSTEM
from interclub.core.write import writing
from interclub.errors import UserError
from interclub.league.closing.operations import counts, decisions, seasons
from interclub.league.season_folder.operations.seasons import verify
from interclub.league.season_setup.operations import change_numbers
from interclub.rules.league.decision import DecisionKind
from interclub.seasons.models import season_named
from tests.support import ended

PAGE = f"/desk/closing/{ended.NAME}/counts"


def add_balanced():
    row = ended.add_ended(level=frozenset())
    with writing(SYSTEM) as write:
        row.overrides = {**row.overrides, "closing": {"balanced": [1]}}
        write.housekeeping()
    return row


def test_the_rtn_records_counts_with_a_reason_and_reads_what_does_not_balance(app, browser):
    with app.app_context():
        add_balanced()
    rtn, typed = browser("rtn"), {"divisions.1.relegated": "0"}
    assert "Every division balances." in rtn.get(PAGE).text
    assert "Give a reason." in rtn.submit(PAGE, typed).text
    page = rtn.submit(PAGE, typed | {"reason": "Board of June"}).text
    assert "Division I has no room for 1 team that the counts send to it." in page
    assert "Board of June" in page
    assert "Promotion counts set" in page
    assert "they do not balance" in rtn.get(f"/desk/closing?season={ended.NAME}").text
    with app.app_context():
        assert verify() == []


def test_movements_are_final_only_in_balance(app):
    with app.app_context():
        row = add_balanced()
        with pytest.raises(UserError, match="with a reason"):
            change_numbers(SYSTEM, row, {"divisions.1.relegated": "0"})
        with pytest.raises(UserError, match="one extra place for each series"):
            counts.set_counts(SYSTEM, row, {"divisions.1.extra_relegated": "2"}, "Board")
        counts.set_counts(SYSTEM, row, {"divisions.1.relegated": "0"}, "Board")
        ended.close()
        with pytest.raises(UserError, match="no room for 1 team"):
            seasons.finalise(SYSTEM, season_named(ended.NAME))
        decisions.decide(SYSTEM, row, DecisionKind.WITHDRAW, "Aster 1", "Too few players")
        seasons.finalise(SYSTEM, row)
        assert ended.state().is_final


@pytest.mark.parametrize("typed", ["", "-1", "1.5", "²", "99", "9" * 30])
def test_an_impossible_count_is_refused_and_nothing_is_recorded(app, browser, typed):
    with app.app_context():
        before = dict(add_balanced().overrides)
    page = browser("rtn").submit(PAGE, {"divisions.1.relegated": typed, "reason": "Board"})
    assert (page.status_code < 500, "Division 1 · " in page.text) == (True, True)
    with app.app_context():
        assert season_named(ended.NAME).overrides == before


def test_the_counts_of_a_closed_season_stay(app):
    with app.app_context():
        row = add_balanced()
        ended.close()
        with pytest.raises(UserError, match="closed"):
            counts.set_counts(SYSTEM, row, {"divisions.1.relegated": "0"}, "Board")
