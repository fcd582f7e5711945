import pytest

from interclub.core.database import db
from interclub.seasons.models import Stage, any_season_named
from tests.support.league import prepare
from tests.support.pages import form_values, soup, text_of

EDITOR, PUBLIC = "/me/clubs/101/lists/2027-28", "/seasons/2027-28/lists"


@pytest.fixture(autouse=True)
def _coming(app, at):
    at("2027-09-01T12:00")
    with app.app_context():
        prepare(with_teams=True)


def typed(response):
    return form_values(soup(response).select_one("#strength-list"))


def test_a_wanted_order_is_fitted_filed_and_public_only_once_published(app, browser):
    club, rtn = browser("aster-club"), browser("rtn")
    refused = club.submit(EDITOR, {"place-10106": "1", "action": "fit"})
    assert "Ann Aster06 (2030–2130) cannot stand above Ann Aster01 (2130–2230)" in text_of(refused)
    assert typed(refused)["place-10106"] == "1"
    fitted = club.submit(EDITOR, {"place-10109": "8", "wheelchair-10120": "on", "action": "fit"})
    assert (typed(fitted)["titular-10109"], typed(fitted)["titular-10108"]) == ("Aster 1", "Aster 2")
    assert "The list is filed." in text_of(club.submit(EDITOR, {"action": "file"}, page=soup(fitted)))
    assert "wheelchair user" in text_of(browser("aster-captain").page(EDITOR))
    with app.app_context():
        any_season_named("2027-28").stage = Stage.RUNNING
        db.session.commit()
    hidden = (f"{PUBLIC}/101", f"{PUBLIC}.pdf", "/seasons/2027-28/clubs/101/list.pdf")
    assert {browser().get(address).status_code for address in hidden} == {404}
    assert "1 list is published." in text_of(rtn.submit("/desk/lists/2027-28"))
    assert "101 Aster" in text_of(browser().page(PUBLIC))
    public = text_of(browser().page(f"{PUBLIC}/101"))
    assert "8 Ann Aster09" in public
    assert "wheelchair" not in public
    assert "only the RTN can correct" in text_of(club.page(EDITOR))
    assert "No member of the club can be added" in text_of(club.page(f"{EDITOR}/additions"))


def test_a_conflicting_save_keeps_what_was_typed_and_shows_the_other(browser):
    club = browser("aster-club")
    page = club.page(EDITOR)
    club.submit(EDITOR, {"rating-10101": "2200", "action": "draft"}, page=page)
    second = club.submit(EDITOR, {"rating-10102": "21x", "action": "draft"}, page=page)
    assert (second.status_code, typed(second)["rating-10102"]) == (409, "21x")
    assert "Ann Aster01: 2200" in text_of(second)
    assert typed(club.submit(EDITOR, {"action": "draft"}, page=soup(second)))["rating-10102"] == "21x"


def test_the_rtn_says_whose_error_it_was_and_confirms_a_correction_after_play(browser):
    rtn, address = browser("rtn"), "/me/clubs/101/lists/2026-27"
    unsaid = rtn.submit(address, {"rating-10120": "1790", "action": "file"})
    assert "Say whether" in text_of(unsaid)
    preview = soup(rtn.submit(address, {"blame": "club", "action": "file"}, page=soup(unsaid)))
    done = rtn.submit(address, {"action": preview.select_one("#effect button")["value"]}, page=preview)
    assert "Player 10120: 1800 → 1790 The club's error: yes" in text_of(done)


def test_a_loan_is_asked_and_agreed_on_the_clubs_pages(browser):
    aster, birch = browser("aster-club"), browser("birch-club")
    assert "No affiliated player" in text_of(aster.submit(f"{EDITOR}/loans", {"player": "999"}, form="#borrow"))
    aster.submit(f"{EDITOR}/loans", {"player": "10203"}, form="#borrow")
    birch.submit("/me/clubs/102/lists/2027-28/loans", form="#loans form")
    assert "lent by 102 Birch" in text_of(aster.page(EDITOR))
