"""Lists are published, filed and lent as their pages showed them."""

import pytest

from interclub.league.models.lists import published_lists
from interclub.seasons.models import any_season_named
from tests.support.league import ASTER, BIRCH, prepare
from tests.support.pages import form_values, soup, text_of

DESK = "/desk/lists/2027-28"


def editor(club):
    return f"/me/clubs/{club}/lists/2027-28"


@pytest.fixture(autouse=True)
def _coming(app, at):
    at("2027-09-01T12:00")
    with app.app_context():
        prepare(with_teams=True)


@pytest.fixture
def published(app):
    def clubs():
        with app.app_context():
            return set(published_lists(any_season_named("2027-28").id))

    return clubs


def ticked(page):
    return {box["name"] for box in page.select("main [type=checkbox][checked]")}


@pytest.fixture
def rtn(browser):
    """It has corrected Aster's list. Birch has filed too."""
    browser("aster-club").submit(editor(ASTER), {"action": "file"})
    browser("birch-club").submit(editor(BIRCH), {"action": "file"})
    client = browser("rtn")
    client.submit(editor(ASTER), {"rating-10120": "1790", "blame": "other", "action": "file"})
    return client


def test_a_list_that_is_filed_again_while_the_page_is_open_stops_the_publication(browser, rtn, published):
    page = rtn.page(DESK)
    assert ticked(page) == {"seen-101", "seen-102"}
    browser("aster-club").submit(editor(ASTER), {"rating-10120": "1810", "action": "file"})
    refused = rtn.submit(DESK, page=page)
    assert (refused.status_code, published(), ticked(soup(refused))) == (409, set(), {"seen-102"})
    assert "changed since you opened the page" in text_of(refused)
    rtn.submit(DESK, page=soup(refused))
    assert published() == {BIRCH}


def test_a_list_that_undoes_the_rtns_correction_shows_how_and_is_not_ticked(browser, rtn, published):
    browser("aster-club").submit(editor(ASTER), {"rating-10120": "1810", "action": "file"})
    page = rtn.page(DESK)
    assert "since the RTN's version. Ann Aster20: 1790 → 1810" in text_of(page)
    assert ticked(page) == {"seen-102"}
    rtn.submit(DESK, {"seen-101": page.select_one("[name=seen-101]")["value"]}, page=page)
    assert published() == {ASTER, BIRCH}


def test_a_list_that_has_become_late_is_fined_only_once_the_club_has_seen_the_fine(browser, at):
    at("2027-09-15T23:58")
    club = browser("aster-club")
    page = club.page(editor(ASTER))
    at("2027-09-16T00:01")
    refused = club.submit(editor(ASTER), {"rating-10120": "1790", "action": "file"}, page=page)
    assert "Filing now costs €" in text_of(soup(refused).select_one("#effect"))
    assert form_values(soup(refused).select_one("#strength-list"))["rating-10120"] == "1790"
    assert "not filed" in text_of(club.page(editor(ASTER)))
    assert "The list is filed" in text_of(club.submit(editor(ASTER), {"action": "file"}, page=soup(refused)))
    assert "The list is filed" in text_of(browser("birch-club").submit(editor(BIRCH), {"action": "file"}))


def test_a_club_lends_its_player_only_to_the_club_that_it_saw_asking(browser):
    aster, birch, url = browser("aster-club"), browser("birch-club"), f"{editor(BIRCH)}/loans"
    aster.submit(f"{editor(ASTER)}/loans", {"player": "10203"}, form="#borrow")
    page = birch.page(url)
    aster.submit(f"{editor(ASTER)}/loans", form="#loans form")
    browser("cedar-club").submit(f"{editor(103)}/loans", {"player": "10203"}, form="#borrow")
    refused = birch.submit(url, form="#loans form", page=page)
    assert "changed after you opened the page" in text_of(refused)
    assert "from Birch to Cedar asked" in text_of(refused)
    assert "from Birch to Cedar agreed" in text_of(birch.submit(url, form="#loans form", page=soup(refused)))
