"""The clock and the person in charge, on the page, the card and the sheet."""

import tomllib

import pytest

from interclub.core.actor import SYSTEM
from interclub.core.database import db
from interclub.errors import ForbiddenError, UserError
from interclub.league.hall.operations import note
from interclub.league.hall.queries.conditions import conditions
from interclub.league.season_folder.formats import read_season, write_season
from interclub.league.season_folder.operations.seasons import import_season, stored_season
from interclub.rules.league.hall import InCharge, Presence
from interclub.rules.league.rulebook import PinnedRulebook, RulebookError
from interclub.seasons.models import latest_season
from interclub.site.privacy.operations import erasing, exporting
from interclub.site.privacy.queries.subjects import subject_of
from tests.league.rescheduling.steps import agree, appoint
from tests.support.league import actor, enter, match_of, small_season
from tests.support.pages import text_of

CLOCK = "90 minutes for 40 moves, then 30 minutes, with 30 seconds added per move from move 1"


@pytest.fixture
def url(app):
    with app.app_context():
        return f"/matches/{match_of('Aster 2').id}"


def in_charge(team):
    return conditions(match_of(team)).in_charge


def test_the_page_and_the_sheet_give_the_clock_and_the_default_time(browser, url, printed_as_text):
    for text in map(text_of, map(browser().get, (url, f"{url}/sheet.pdf"))):
        assert CLOCK in text
        assert "more than 60 minutes late loses by default" in text
        assert "analogue clock: 120 minutes for 40 moves, then 30 minutes." in text
        assert "In charge: The captain of Birch 3 if present at the start, else of Aster 2" in text


def test_only_the_home_captain_is_there_at_the_start_so_he_is_in_charge(browser, url, at, printed_as_text):
    at("2026-09-27T14:00")
    carl = browser("aster-captain")
    form = carl.page(url).select_one("#conditions a[href$=conditions]")["href"]
    carl.submit(form, {"visiting_captain": "absent", "board3": "y"})
    card = carl.page(url).find("a", string="Enter the card")["href"]
    for address in (url, card, f"{url}/sheet.pdf"):
        assert "In charge: The captain of Aster 2" in text_of(carl.get(address))
    for address in (url, f"{url}/sheet.pdf"):
        assert "Board 3: analogue clock, 120 minutes" in text_of(browser("birch-captain").get(address))
        assert "Board 3: analogue" not in text_of(browser().get(address))

    carl.submit(form, {"visiting_captain": "present", "board3": ""})
    assert "In charge: The captain of Birch 3 " in (text := text_of(carl.get(url)))
    assert "Board 3: analogue" not in text


def test_a_form_that_the_other_captain_has_overtaken_saves_nothing_and_keeps_what_was_typed(browser, url):
    home, address = browser("aster-captain"), f"{url}/conditions"
    opened = home.page(address)
    browser("birch-captain").submit(address, {"agreed": "Vera <b>Verhulst"})
    answer = home.submit(address, {"agreed": "Wim Wouters"}, page=opened)
    assert answer.status_code == 409
    assert 'value="Wim Wouters"' in answer.text
    assert "In charge: Vera <b>Verhulst" in text_of(browser().get(url))
    assert home.submit(address, {"visiting_captain": "maybe"}).status_code == 400


def test_the_arbiter_leads_every_match_in_the_hall_unless_absent_or_elsewhere(league):
    appoint("Aster 1")
    assert [in_charge(team) for team in ("Aster 1", "Aster 2", "Cedar 1")] == ["arbiter", "arbiter", "a-captain"]
    note(actor("arbiter"), match_of("Aster 2").id, Presence(agreed="Vera Verhulst"), [])
    assert in_charge("Aster 2") is InCharge.ARBITER
    note(actor("aster-captain"), match_of("Aster 1").id, Presence(arbiter_absent=True, visiting_captain=True), [])
    assert [in_charge(team) for team in ("Aster 1", "Aster 2", "Aster 3")] == [
        "visiting-captain",
        "agreed",
        "a-captain",
    ]


def test_an_arbiter_whose_match_is_moved_leaves_the_others(league, at):
    at("2026-09-10T12:00")
    appoint("Aster 1")
    agree()
    assert (in_charge("Aster 1"), in_charge("Aster 2")) == ("arbiter", "a-captain")


def test_an_absence_holds_neither_for_another_arbiter_nor_for_another_day(league, at):
    at("2026-09-10T12:00")
    match_id = match_of("Aster 1").id
    note(SYSTEM, match_id, Presence(arbiter_absent=True, visiting_captain=False), [2])
    appoint("Aster 1")
    assert conditions(match_of("Aster 1")).presence == Presence(visiting_captain=False)
    agree()
    moved = conditions(match_of("Aster 1"))
    assert (moved.presence, moved.analogue_boards) == (Presence(), (2,))


def test_others_and_boards_that_do_not_exist_are_refused(league):
    match_id = match_of("Aster 2").id
    for who in ("cedar-captain", "arbiter"):
        with pytest.raises(ForbiddenError):
            note(actor(who), match_id, Presence(), [1])
    with pytest.raises(UserError, match="no board 5"):
        note(actor("rtn"), match_id, Presence(), [5])


@pytest.mark.slow
def test_who_was_in_charge_travels_with_the_season(league, empty_app, tmp_path):
    noted = {"Aster 1": Presence(True, "=Vera", False), "Aster 2": Presence(visiting_captain=True)}
    for team, presence in noted.items():
        note(SYSTEM, match_of(team).id, presence, [])
    write_season(stored_season(), tmp_path / "out")
    with empty_app.app_context():
        import_season(SYSTEM, read_season(tmp_path / "out"))
        assert {team: conditions(match_of(team)).presence for team in noted} == noted


def test_a_request_for_an_analogue_clock_is_exported_and_erased_with_its_player(league, at):
    at("2026-09-27T18:00")
    match_id = enter("Aster 2", "11==").id
    note(SYSTEM, match_id, Presence(agreed="Ann Aster09"), [1, 2])
    admin, key = actor("admin"), "10109"
    assert exporting.dossier(subject_of(admin, key))["analogue_clocks"] == [{"match_id": match_id, "board": 1}]
    erasing.erase(admin, key)
    left = conditions(match_of("Aster 2"))
    assert left.analogue_boards == (2,)
    assert "Aster09" not in left.presence.agreed


def test_a_rulebook_without_these_sections_shows_no_page_and_no_word(app, browser, url, at, printed_as_text):
    with app.app_context():
        season = latest_season()
        start, end = (season.rulebook_text.index(table) for table in ("[clock]", "[disputes]"))
        season.rulebook_text = season.rulebook_text[:start] + season.rulebook_text[end:]
        assert not {"clock", "hall", "press", "games"} & tomllib.loads(season.rulebook_text).keys()
        db.session.commit()
    at("2026-10-10T12:00")
    rtn = browser("rtn")
    for address in (f"{url}/conditions", f"{url}/hall-board", "/desk/press", "/desk/calendar/2026-27/games"):
        assert rtn.get(address).status_code == 404
    for address in (url, f"{url}/sheet.pdf", "/desk/season", "/me/clubs/101", "/me/clubs/101/print"):
        answer = rtn.get(address, follow_redirects=True)
        assert answer.status_code == 200
        assert not [
            word for word in ("Time control", "In charge", "Hall board", "Press", "overdue") if word in answer.text
        ]


@pytest.mark.parametrize("periods", [[], [{"minutes": 90}, {"minutes": 30}], [{"minutes": 90, "moves": 40}]])
def test_only_the_last_period_is_for_the_rest_of_the_game(periods):
    with pytest.raises(RulebookError, match=r"clock\.periods"):
        _ = PinnedRulebook(small_season().pinned.text, {"clock": {"periods": periods}}).rulebook
