import pytest

from interclub.seasons.models import any_season_named
from tests.league.entries.entering import JULY, divisions, next_season
from tests.support.pages import soup, text_of

ENTRY = "/me/clubs/101/entry/2027-28"


def test_a_club_confirms_only_the_fees_that_it_saw_and_the_rtn_closes_the_entries(app, browser, at):
    at(JULY)
    with app.app_context():
        next_season(None)
    club, rtn, url = browser("aster-club"), browser("rtn"), f"{ENTRY}/teams"
    refused = club.submit(url, {"new_1": "2"})
    assert "art. 32.h" in text_of(refused)
    assert soup(refused).select_one("#new_1")["value"] == "2"
    shown = soup(club.submit(url, {"new_1": "1", "new_4": "1"}))
    assert "Total €335" in text_of(shown)
    confirm = {"seen": shown.select_one("[name=seen]")["value"]}
    assert "Check and confirm Team" in text_of(club.submit(url, confirm | {"new_4": "2"}, page=shown))
    assert "The entry is saved" in text_of(club.submit(url, confirm, page=shown))

    for address in ("Aster Hall", "The <b>Attic</b>"):
        club.submit(f"{ENTRY}/venues/new", {"address": address, "postcode": "1000", "capacity": "8", "access": "no"})
    homes = club.page(f"{ENTRY}/homes")
    second = homes.select("main select")[1]
    club.submit(f"{ENTRY}/homes", {second["name"]: second.select("option")[1]["value"]}, page=homes)
    assert "New team 1 + New team 2" in text_of(club.submit(f"{ENTRY}/wishes/new"))

    assert "Aster 2 teams" in text_of(rtn.page("/desk/entries/2027-28"))
    assert "The entries are closed" in text_of(rtn.submit("/desk/entries/2027-28/divisions"))
    assert "The <b>Attic</b> 1000 · 8 boards no wheelchair access Aster 2" in text_of(club.page(ENTRY))
    assert "Aster 2" in text_of(rtn.page("/desk/entries/2027-28/divisions").select_one("#division-4"))
    with app.app_context():
        assert divisions(any_season_named("2027-28")) == {"Aster 1": 1, "Aster 2": 4}


def confirm_teams(club, values, taps=1):
    shown = soup(club.submit(f"{ENTRY}/teams", values))
    for _tap in range(taps):
        saved = club.submit(f"{ENTRY}/teams", {"seen": shown.select_one("[name=seen]")["value"]}, page=shown)
        assert "The entry is saved" in text_of(saved)
    return text_of(shown)


@pytest.fixture
def club(app, browser, at):
    """It has three new teams in division IV. The second plays in the attic, together with the third."""
    at(JULY)
    with app.app_context():
        next_season(None)
    club = browser("aster-club")
    confirm_teams(club, {"new_4": "3"}, taps=2)
    for address in ("Aster Hall", "Attic"):
        club.submit(f"{ENTRY}/venues/new", {"address": address, "postcode": "1000", "capacity": "8", "access": "no"})
    homes = club.page(f"{ENTRY}/homes")
    second = homes.select("main select")[1]
    club.submit(f"{ENTRY}/homes", {second["name"]: second.select("option")[1]["value"]}, page=homes)
    club.submit(f"{ENTRY}/wishes/new", {"first": "+2", "second": "+3"})
    return club


def test_a_venue_and_a_wish_stay_with_their_team_when_others_come_and_go(browser, club):
    assert "New team 1 is no longer entered" in confirm_teams(club, {"added_1": "drop", "added_2": "3"})
    confirm_teams(club, {"new_1": "1", "new_2": "1"}, taps=2)
    browser("rtn").submit("/desk/entries/2027-28/divisions")
    page = text_of(club.page(ENTRY))
    assert "Aster 1 Division I Aster 2 Division II Aster 3 Division III Aster 4 Division IV The entries" in page
    assert "Attic 1000 · 8 boards no wheelchair access Aster 3 Change" in page
    assert "Aster 3 + Aster 4" in page


def test_a_later_team_inherits_nothing_from_one_that_was_dropped(club):
    confirm_teams(club, {"added_2": "drop", "added_3": "drop"})
    confirm_teams(club, {"new_4": "2"})
    page = text_of(club.page(ENTRY))
    assert "New team 1, New team 2, New team 3 Change Aster Hall" in page
    assert "Wishes for the draw None." in page


def test_closing_the_entries_posts_only_the_fees_that_were_shown(browser, club):
    rtn, url = browser("rtn"), "/desk/entries/2027-28/divisions"
    page = rtn.page(url)
    rtn.submit("/desk/season/2027-28/rules/divisions.4", {"divisions-4-entry_fee": "45"})
    refused = text_of(rtn.submit(url, page=page))
    assert "The divisions or fees have changed" in refused
    assert "Division IV €45.00 a team" in refused
