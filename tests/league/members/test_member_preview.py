"""The federation's CSV, from its preview to the register."""

from io import BytesIO

from interclub.league.loading import load_players
from interclub.seasons.models import season_named
from tests.support.pages import soup

PAGE = "/members/2026-27/import/national"
FILE = b"""idnumber,last_name,first_name,natfide,fiderating,idclub,belrating,shoes
10101,Aster01,Ann,Atlantis,2222,101,2100,FM
99991,Nieuw,Jo,Belge,1800,101,NC,
"""


def test_the_preview_names_what_is_unread_and_the_rest_is_imported(app, browser):
    officer = browser("ratings")
    preview = soup(officer.submit(PAGE, {"file": (BytesIO(FILE), "list.csv")}))
    columns, country = (note.text for note in preview.select("#file-notes li"))
    assert (columns.endswith("were not read: shoes"), '"Atlantis"' in country) == (True, True)
    officer.submit(PAGE, form="form[action$=apply]", page=preview)
    with app.app_context():
        found = {one.id: one for one in load_players(season_named("2026-27"), ["10101", "99991"])}
    assert [found[one].fide_rating for one in ("10101", "99991")] == [2222, 1800]
    assert (found["99991"].nationality, found["99991"].national_rating) == ("BEL", None)
