"""The federation's CSV, from its preview to the register."""

import threading
from io import BytesIO

import pytest

from interclub.core.confirmation import UnconfirmedError
from interclub.league.loading import load_players
from interclub.league.members.operations import import_tasks, importing
from interclub.seasons.models import season_named
from tests.league.members import files
from tests.support.league import enter
from tests.support.pages import soup, text_of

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


def long_list():
    rows = "".join(f"{number};Nom{number}, Jo;101\n" for number in range(70001, 70151))
    return {"file": (BytesIO(f"IdNumber;Name;Club\n{rows}".encode()), "list.csv")}


def test_a_long_preview_is_paged_and_turning_keeps_the_choice_and_stores_nothing(browser):
    officer = browser("ratings")
    first = soup(officer.submit(PAGE, long_list()))
    assert ("Nom70100" in first.text, "Nom70101" in first.text) == (True, False)
    second = soup(officer.submit(PAGE, {"turn": "2", "full": "on"}, page=first))
    assert [len(second.select(one)) for one in ("details[open] li", "[name=full][checked]")] == [50, 1]
    assert "added or changed: 234" in text_of(officer.submit(PAGE, page=second))


@pytest.fixture
def held_back(monkeypatch):
    """Every list counts as long. Its task waits until the function that this gives is called."""
    turn, read_list = threading.Semaphore(0), importing.read_list

    def finish():
        [task] = [one for one in threading.enumerate() if one.name.startswith("member-list:")]
        turn.release()
        task.join()

    monkeypatch.setattr(import_tasks, "SHORT_BYTES", 0)
    monkeypatch.setattr(importing, "read_list", lambda *given: turn.acquire(timeout=30) and read_list(*given))
    return finish


def test_a_long_list_shows_its_progress_and_a_second_tap_joins_the_first(browser, held_back):
    officer = browser("ratings")
    reading = officer.submit(PAGE, long_list())
    assert (reading.status_code, "is being read" in text_of(reading), bool(soup(reading).progress)) == (202, True, True)
    held_back()
    preview = officer.page(address := reading.request.url)
    for _tap in range(2):
        assert "is being imported" in text_of(officer.submit(PAGE, page=preview))
    held_back()
    assert "added or changed: 150" in text_of(officer.page(address))


def test_a_long_list_that_is_refused_says_why_and_one_that_is_unknown_has_expired(browser, held_back):
    officer = browser("ratings")
    address = officer.submit(PAGE, {"file": (BytesIO(b"IdNumber;Name\n1;A"), "bad.csv")}).request.url
    held_back()
    for asked, cause in ((address, "the header lacks Club"), (f"{PAGE}?upload=other", "has expired")):
        refused = officer.get(asked)
        assert (refused.status_code, cause in text_of(refused)) == (400, True)


def before_the_lock(monkeypatch, act):
    """`act` happens between the import's comparison and its write. Gives the comparisons that are confirmed."""
    writing, confirm, compared = importing.writing, importing.require_confirmed, []

    def late_writing(actor):
        monkeypatch.setattr(importing, "writing", writing)
        act()
        return writing(actor)

    monkeypatch.setattr(importing, "writing", late_writing)
    monkeypatch.setattr(importing, "require_confirmed", lambda *given: (compared.append(given), confirm(*given)))
    return compared


def test_a_card_that_comes_in_between_does_not_make_the_import_compare_under_the_lock(league, at, monkeypatch):
    at("2026-09-27T19:00")
    seen = files.preview(files.as_csv())
    compared = before_the_lock(monkeypatch, lambda: enter("Aster 1", "1111111="))
    assert (len(files.apply(seen).changes), len(compared)) == (2, 1)


def test_a_change_to_the_register_that_comes_in_between_refuses_the_import(league, monkeypatch):
    seen = files.preview(files.as_csv())
    before_the_lock(monkeypatch, lambda: files.take_in(files.as_csv(files.ROWS[:1])))
    with pytest.raises(UnconfirmedError):
        files.apply(seen)
    assert load_players(season_named("2026-27"), ["502"]) == []
