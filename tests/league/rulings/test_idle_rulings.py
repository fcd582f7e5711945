"""A ruling that decides nothing any more does not read as in force."""

import pytest

from interclub.league.models.review import rulings_on
from interclub.league.rulings.operations.rulings import reverse
from interclub.league.rulings.queries.rulings import idle_numbers
from interclub.rules.common.results import Result
from interclub.rules.league.codes import Code
from interclub.rules.league.ruling import RulingKind
from interclub.seasons.models import latest_season
from interclub.site.public.queries.sanctions import announced
from tests.support.desk import decide, measure
from tests.support.league import actor, enter, match_of, titulars
from tests.support.pages import text_of


@pytest.fixture
def upheld(app, at):
    at("2026-09-27T19:00")
    with app.app_context():
        match_id = enter("Aster 2", "11=0", home=["10110", "10109", "10111", "10112"]).id
        decide(RulingKind.UPHOLD, Code.BOARD_ORDER)
        return match_id


def test_a_ruling_on_a_finding_that_has_gone_is_marked_wherever_it_is_listed(app, browser, upheld):
    rtn = browser("rtn")
    pages = ("/desk/rulings", f"/desk/matches/{upheld}", "/me/clubs/101/findings", "/seasons/2026-27/rulings/1")
    assert "has no effect" not in text_of(rtn.page(pages[0]))
    with app.app_context():
        enter("Aster 2", "11=0", home=titulars("Aster 2"))
    assert [page for page in pages if "has no effect" not in text_of(rtn.page(page))] == []


def test_a_later_decision_takes_the_place_of_an_earlier_one_until_it_is_reversed(upheld, league):
    decide(RulingKind.DISMISS, Code.BOARD_ORDER)
    assert idle_numbers(latest_season()) == {1}
    reverse(actor("rtn"), latest_season(), 2, "A slip.")
    assert idle_numbers(latest_season()) == set()


def test_only_the_latest_result_of_a_board_is_announced_whichever_team_it_names(upheld, league):
    measure(RulingKind.RESULT, "Aster 2", board=4, result=Result("1-0"))
    measure(RulingKind.RESULT, "Birch 3", board=4, result=Result("1/2-1/2"))
    assert idle_numbers(latest_season()) == idle_numbers(latest_season(), [match_of("Aster 2").home_id]) == {2}
    assert [row.number for row in announced(latest_season())] == [3]
    assert [row.number for row in rulings_on(match_of("Aster 2"))] == [1, 3]
