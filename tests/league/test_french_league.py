"""What the pages say under `ffe-2025`."""

import pytest

from interclub.core.actor import SYSTEM
from interclub.league.season_folder.operations.seasons import import_season
from tests.support.apps import add_accounts
from tests.support.league import enter, match_of
from tests.support.other_league import other_season
from tests.support.pages import soup, text_of


@pytest.fixture
def app(empty_app, at):
    with empty_app.app_context():
        import_season(SYSTEM, other_season(rulebook="ffe-2025"))
        add_accounts()
    return empty_app


def test_a_board_that_scores_minus_one_says_so(app, browser, at):
    at("2026-09-27T19:00")
    with app.app_context():
        match_id = enter("Aster 1", "1=-=11=0").id
    page = browser().page(f"/matches/{match_id}")
    assert page.select_one(".scoreboard .tally").text == "2–2"
    assert [text_of(badge) for badge in page.select(".game .badge")] == ["Aster 1: \N{MINUS SIGN}1"]


def test_only_fines_that_exist_are_named(app, browser):
    rules = text_of(browser().page("/seasons/2026-27/rules"))
    assert [text in rules for text in ("€750.00", "The fine is lower", "wrong data")] == [True, False, False]
    with app.app_context():
        match_id = match_of("Aster 2").id
    forfeits = text_of(browser("aster-captain").page(f"/matches/{match_id}/home/forfeits"))
    assert [text in forfeits for text in ("€300.00", "€0.00", "lower fine")] == [True, False, False]


def test_a_withdrawal_says_whether_the_results_stand(app, browser, at):
    at("2026-09-27T19:00")
    with app.app_context():
        team_id = enter("Aster 1", "1=======").home_id
    rtn, address = browser("rtn"), f"/desk/season/2026-27/teams/{team_id}/withdraw"
    preview = text_of(soup(rtn.submit(address, {"reason": "Too few players."})))
    assert ("with at least 1/2 of its matches played" in preview, "have a bye" in preview) == (True, False)
