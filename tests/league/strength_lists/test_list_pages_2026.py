from interclub.core.database import db
from interclub.seasons.models import latest_season
from tests.rules.test_rules_2026 import FRBE_2026
from tests.support.league import prepare
from tests.support.pages import form_values, soup, text_of


def test_the_editor_files_freely_chosen_titulars_within_the_divisions_numbers(app, at, browser):
    at("2027-09-01T12:00")
    with app.app_context():
        prepare(with_teams=True).rulebook_text = FRBE_2026
        db.session.commit()
    club, editor = browser("aster-club"), "/me/clubs/101/lists/2027-28"
    assert "Aster 2: 4 to 6 titulars. Reserves up to 1950." in text_of(club.page(editor))
    chosen = {"titular-10120": "Aster 2", "titular-10121": "Aster 2"}
    refused = club.submit(editor, {**chosen, "titular-10119": "Aster 2", "action": "file"})
    assert "Aster 2: needs 4 to 6 titulars, and has 7." in text_of(refused)
    fitted = club.submit(editor, {**chosen, "place-10109": "1", "action": "fit"})
    typed = form_values(soup(fitted).select_one("#strength-list"))
    assert (typed["titular-10109"], typed["titular-10120"]) == ("Aster 2", "Aster 2")
    assert "The list is filed." in text_of(club.submit(editor, {"action": "file"}, page=soup(fitted)))


def test_a_rated_member_is_added_in_mid_list_from_the_first_day_of_a_window(app, at, browser):
    with app.app_context():
        latest_season().rulebook_text = FRBE_2026
        db.session.commit()
    address = "/me/clubs/101/lists/2026-27/additions"
    at("2026-10-31T23:59")
    club = browser("aster-club")
    closed = club.page(address)
    assert "No window for additions is open today." in text_of(closed)
    assert closed.select_one("#add") is None
    at("2026-11-01T00:00")
    assert "Ann Aster21 (1680–1880)" in text_of(club.page(address))
    assert "The addition is filed." in text_of(club.submit(address, {"player": "10121", "rating": "1875"}))
