from datetime import date

from interclub.core.actor import SYSTEM
from interclub.league.members.operations.players import Particulars, edit_player
from tests.support.pages import text_of


def test_a_clubs_manager_reads_no_birth_on_a_members_page_or_in_its_history(app, browser):
    with app.app_context():
        edit_player(SYSTEM, "2026-27", "10101", Particulars("Aster01", "Ann", birth_date=date(1987, 3, 14)))
    url = "/members/2026-27/player/10101"
    assert "1987" in text_of(browser("ratings").page(url))
    assert "1987" not in text_of(browser("aster-club").page(url))
