from interclub.store.seasons import any_season_named
from tests.entries.entering import JULY, divisions, next_season
from tests.pages import soup, text_of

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
    confirm = {"confirm": shown.select_one("[name=confirm]")["value"]}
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
    assert "Division IV Aster 2" in text_of(rtn.page("/desk/entries/2027-28/divisions"))
    with app.app_context():
        assert divisions(any_season_named("2027-28")) == {"Aster 1": 1, "Aster 2": 4}
