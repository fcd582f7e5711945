from io import BytesIO

import pytest

from interclub.core.actor import SYSTEM
from interclub.core.files.problems import InvalidFilesError, ValidationProblems
from interclub.league.entries.models import site_rows
from interclub.league.entries.operations.venues import save_venue
from interclub.league.members.formats import ListedClub, read_clubs
from interclub.people.models.people import clubs_in
from interclub.rules.league.site import Site
from interclub.seasons.models import any_season_named
from tests.support.league import ASTER, BIRCH
from tests.support.pages import soup, text_of

ADDRESS = "/members/2026-27/import/clubs"
SHEET = """Club number;Name;Postcode;Venue
101;Aster;1000;Elsewhere
102;Échiquier  Birch;;
103;Cedar;;
606;Elm;9000;Elm Hall
"""


def test_a_sheet_adds_and_renames_clubs_after_a_preview(app, browser):
    with app.app_context():
        save_venue(SYSTEM, any_season_named("2026-27"), Site(ASTER, "Own Hall", "1000", 16, True))
    rtn = browser("rtn")
    assert rtn.page("/members/").select_one(f'a[href="{ADDRESS}"]')
    preview = soup(rtn.submit(ADDRESS, {"file": (BytesIO(SHEET.encode("cp1252")), "clubs.csv")}))
    assert [text_of(one) for one in preview.select("#changes li")] == [
        "Aster 101 Postcode: 1000",
        "Échiquier Birch 102 Name: Birch → Échiquier Birch",
        "Elm 606 new Postcode: 9000 Venue: Elm Hall",
    ]
    assert "Clubs added or changed: 3." in text_of(rtn.submit(ADDRESS, page=preview))
    assert "imported already" in text_of(rtn.submit(ADDRESS, page=preview))
    with app.app_context():
        season = any_season_named("2026-27")
        assert (clubs_in(season.id)[BIRCH].name, clubs_in(season.id)[606].postcode) == ("Échiquier Birch", "9000")
        assert [site_rows(season, club)[0].address for club in (ASTER, BIRCH, 606)] == [
            "Own Hall",
            "Birch Hall",
            "Elm Hall",
        ]


@pytest.mark.parametrize(
    "header", ["Nr,Club", "Clubnummer,Naam", "Numéro,Nom du club", "Club,Name", "Club number,Club"]
)
def test_the_usual_headers_are_read(league, header):
    assert read_clubs(f"{header}\n606,Elm\n".encode(), "clubs.csv", ValidationProblems()) == [
        ListedClub(606, "Elm", "", "")
    ]


@pytest.mark.parametrize(
    ("lines", "cause"),
    [("1,A\n1,B", "on line 2 too"), ("0,A", "1 or more"), (f"1,{'x' * 201}", "200"), ("", "from 1 to")],
)
def test_a_bad_line_refuses_the_sheet(league, lines, cause):
    with pytest.raises(InvalidFilesError, match=cause):
        read_clubs(f"club_id,name\n{lines}".encode(), "clubs.csv", ValidationProblems())
