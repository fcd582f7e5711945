"""The pages of match day, without JavaScript."""

import pytest

from interclub.core.database import db
from tests.support.league import enter, match_of, user
from tests.support.pages import form_values, soup, text_of

LINEUPS = "/seasons/2026-27/clubs/101/lineups/2026-09-27"


@pytest.fixture
def ids(app):
    """Of Aster 2's first match, and the prefixes of the club's lineup fields."""
    with app.app_context():
        match = match_of("Aster 2")
        return {
            "match": f"/matches/{match.id}",
            "two": f"team{match.home_id}",
            "three": f"team{match_of('Aster 3').home_id}",
        }


def results(*values):
    return {f"result{number}": value for number, value in enumerate(values, 1)}


def test_the_home_page_says_what_is_next_and_how_to_reach_the_opponent(app, browser):
    with app.app_context():
        captain = match_of("Birch 3").away.captain = user("birch-captain")
        captain.name, captain.phone = "B. Captain", "+32 000 12 34"
        db.session.commit()
    page = browser("aster-captain").page("/me/")
    assert "Aster 2 at home against Birch 3 lineup due by Sun 27 Sept, 14:00" in text_of(page)
    assert "Contact for Birch 3: B. Captain" in text_of(page)
    assert page.select_one("a[href='tel:+320001234']")


def test_the_home_page_says_what_is_due_and_by_when(app, browser, at):
    at("2026-09-27T19:00")
    with app.app_context():
        enter("Aster 2", "1111")
    due = [text_of(item) for item in browser("aster-captain").page("/me/").select("#due li")]
    assert due == [
        "Aster 1 – Birch 1 before Sun 27 Sept, 21:00 Send the team score",
        "Aster 1 – Birch 1 before midnight on Sun 27 Sept Enter the card",
        "Aster 3 – Birch 2 before midnight on Sun 27 Sept Enter the card",
    ]
    at("2026-09-28T12:00:01")
    due = text_of(browser("birch-captain").page("/me/").select_one("#due"))
    assert "Aster 2 – Birch 3 late: was due by Mon 28 Sept, 12:00 Check and sign" in due


def test_an_illegal_lineup_is_explained_and_needs_the_box_ticked(browser, ids):
    captain = browser("aster-captain")
    refused = captain.submit(LINEUPS, {f"{ids['two']}-2": "10111", f"{ids['two']}-3": "10110"})
    assert refused.status_code == 409
    assert "Board 3: Aster10 (2000) sits below Aster11 (1980), art. 33.c: game lost, €12.50" in text_of(refused)
    box = soup(refused).select_one("[name=seen]")
    assert not box.has_attr("checked")
    saved = captain.submit(LINEUPS, {"seen": box["value"]}, page=soup(refused))
    assert "The lineups are saved" in text_of(saved)
    assert "Offences accepted: Board order (3)" in text_of(saved)


def test_checking_saves_nothing_and_prices_an_empty_board(browser, ids):
    checked = browser("aster-captain").submit(LINEUPS, {f"{ids['two']}-4": "", "check": "1"})
    assert "Board 4 is empty. The forfeit costs €12.50 if announced by Sun 27 Sept, 10:00, otherwise €18.75" in text_of(
        checked
    )
    assert text_of(soup(checked).select_one("main form")).count("not saved yet") == 3


def test_a_lineup_conflict_keeps_what_was_typed_and_shows_the_other(browser, ids):
    first, second = browser("aster-captain"), browser("aster-club")
    stale = second.page(LINEUPS)
    first.submit(LINEUPS, {f"{ids['two']}-4": "10117", f"{ids['three']}-4": "10119"})
    conflict = second.submit(LINEUPS, {f"{ids['two']}-4": "10118"}, page=stale)
    assert conflict.status_code == 409
    assert "4. Ann Aster17. Save again to replace it" in text_of(conflict)
    values = form_values(soup(second.submit(LINEUPS, page=soup(conflict))).select_one("main form"))
    assert (values[f"{ids['two']}-4"], values[f"{ids['three']}-4"]) == ("10118", "10119")


def test_a_forfeit_shows_its_fine_first_and_can_be_withdrawn(browser, ids):
    captain, address = browser("aster-captain"), f"{ids['match']}/home/forfeits"
    assert "Announce: €12.50" in text_of(captain.page(address).select_one("#board4"))
    assert "announced, at €12.50" in text_of(captain.submit(address, form="#board4 form"))
    assert "Aster 2 forfeits board 4" in text_of(browser("birch-captain").page("/me/"))
    assert "withdrawn" in text_of(captain.submit(address, form="#board4 form"))
    assert "Aster 2 forfeits" not in text_of(browser("birch-captain").page("/me/"))


def test_a_forfeit_without_a_board_is_not_taken_for_the_whole_team(browser, ids):
    refused = browser("aster-captain").submit(f"{ids['match']}/home/forfeits", {"board": ""}, form="#board4 form")
    assert refused.status_code == 400


def test_the_check_knows_who_has_announced_a_forfeit(browser, ids):
    browser("birch-captain").submit(f"{ids['match']}/away/forfeits", form="#board4 form")
    captain = browser("aster-captain")
    captain.submit(f"{ids['match']}/home/forfeits", form="#board3 form")
    checked = text_of(captain.submit(LINEUPS, {f"{ids['two']}-4": "", f"{ids['two']}-3": "10117", "check": "1"}))
    assert "Board 3 is forfeited. To play it, withdraw the forfeit." in checked
    assert "Board 4: the opponent forfeits, so your player may stay at home." in checked
    assert "The forfeit costs" not in checked


class TestCard:
    @pytest.fixture(autouse=True)
    def _lineups_and_start(self, browser, at):
        browser("aster-captain").submit(LINEUPS)
        browser("birch-captain").submit(LINEUPS.replace("101", "102"))
        at("2026-09-27T19:00")

    def test_it_is_prefilled_with_both_lineups(self, browser, ids):
        values = form_values(browser("aster-captain").page(f"{ids['match']}/home/card").select_one("main form"))
        assert (values["home1"], values["away4"]) == ("10109", "10216")

    def test_a_conflicting_save_loses_nothing_that_was_typed(self, browser, ids):
        address, second = f"{ids['match']}/home/card", browser("aster-club")
        stale = second.page(address)
        browser("aster-captain").submit(address, results("1-0", "1-0", "1-0", "1-0"))
        typed = results("0-1", "0-1", "1/2-1/2", "0-1") | {"away4-typed": "Zoë Guest", "home4": "10117"}
        conflict = second.submit(address, typed, page=stale)
        assert conflict.status_code == 409
        assert typed.items() <= form_values(soup(conflict).select_one("main form")).items()
        assert text_of(soup(conflict).select_one("#theirs")).count("1–0") == 4
        assert "Aster 2 ½–3½ Birch 3" in text_of(second.submit(address, page=soup(conflict)))

    def test_a_problem_is_shown_on_its_board_with_the_rest_kept(self, browser, ids):
        typed = results("1-0", "1-0", "0-1", "1-0") | {"away3": ""}
        refused = browser("aster-captain").submit(f"{ids['match']}/home/card", typed)
        assert "needs both players" in text_of(soup(refused).select_one("#board3"))
        assert typed.items() <= form_values(soup(refused).select_one("main form")).items()

    @pytest.mark.parametrize(
        "values", [{"result1": "1/2-0"}, {"revision": "x"}, {"home1": "7"}, {"home1-typed": "a\0"}]
    )
    def test_what_the_form_cannot_send_is_refused(self, browser, ids, values):
        assert browser("aster-captain").submit(f"{ids['match']}/home/card", values).status_code == 400

    def test_a_typed_name_stays_text_and_its_finding_is_for_that_club_only(self, browser, ids):
        typed = results("1-0", "1-0", "1-0", "1-0") | {"home4-typed": "<script>alert(1)</script>"}
        own = soup(browser("aster-captain").submit(f"{ids['match']}/home/card", typed))
        assert "<script>alert(1)</script> is not on the club's strength list, art. 33.d" in text_of(own)
        assert own.select("main script") == []
        for other in (browser(), browser("birch-captain")):
            text = text_of(other.page(ids["match"]))
            assert "under review" in text
            assert "33.d" not in text

    def test_the_history_shows_who_changed_what_to_the_two_clubs_only(self, browser, ids):
        browser("aster-captain").submit(f"{ids['match']}/home/card", results("1-0", "1-0", "1-0", "1-0"))
        browser("birch-captain").submit(f"{ids['match']}/away/card", {"result2": "0-1"})
        change = (
            "Card saved · birch-captain@example.org · Sun 27 Sept, 19:00 "
            "Board 2: Ann Aster10 – Ann Birch14 1–0 → Ann Aster10 – Ann Birch14 0–1"
        )
        assert change in text_of(browser("aster-captain").page(ids["match"]))
        assert "example.org" not in browser("cedar-captain").get(ids["match"]).text

    def test_the_team_score_shows_to_the_public_before_the_boards(self, app, browser):
        with app.app_context():
            address = f"/matches/{match_of('Aster 1').id}/score"
        browser("aster-captain").submit(address, {"home": "11", "away": "5"})
        assert "Aster 1 5½–2½ Birch 1 team score" in text_of(browser().page("/seasons/2026-27/series/1A"))
