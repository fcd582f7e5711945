"""What is printed, read back from the PDFs."""

from dataclasses import replace
from datetime import date
from io import BytesIO
from threading import Event

import pytest
from pypdf import PdfReader

from interclub.core import clock
from interclub.core.actor import SYSTEM
from interclub.league.matchday.operations.lineups import save_lineups
from interclub.league.matchday.queries.lineups import LineupDraft
from interclub.league.models.review import FindingRow, findings_where
from interclub.league.rulings.operations import measures, rulings
from interclub.league.rulings.operations.pleas import plead
from interclub.league.season_folder.operations.seasons import import_season
from interclub.league.tasks.operations.tick import tick
from interclub.rules.league.codes import Code
from interclub.rules.league.plea import PleaKind
from interclub.rules.league.ruling import Ruling, RulingKind
from interclub.seasons.models import latest_season
from tests.support import ended
from tests.support.league import (
    ASTER,
    BIRCH,
    DATES,
    actor,
    captain_of,
    club_of,
    enter,
    match_of,
    small_season,
    titulars,
)
from tests.support.pages import soup, text_of
from tests.support.pdfs import needs_pango, pdf_pages, pdf_text, render_without_pango

SEASON = "/seasons/2026-27"
SHEETS = f"/me/clubs/{ASTER}/print/2026-27/{DATES[0]}/sheets.pdf"
LETTER = f"{SEASON}/rulings/1/letter.pdf"

pytestmark = [pytest.mark.own_app, pytest.mark.slow]


def bulletin(number):
    return f"{SEASON}/rounds/{number}/bulletin.pdf"


@pytest.fixture
def sheet(app):
    """The address of the sheet of Aster 1 – Birch 1, for which both have a lineup."""
    with app.app_context():
        for team in ("Aster 1", "Birch 1"):
            draft = LineupDraft(tuple(titulars(team)), ())
            save_lineups(captain_of(team), latest_season(), club_of(team), DATES[0], {team: draft})
        return f"/matches/{match_of('Aster 1').id}/sheet.pdf"


def uphold(code, amount=None):
    (found,) = findings_where(FindingRow.code == code)
    rulings.decide(actor("rtn"), latest_season(), [found.record.key], RulingKind.UPHOLD, "The list is clear.", amount)


@pytest.fixture
def offence(app, at):
    """Aster 2 wins 4–0, with a member who is on no list on board 4."""
    at("2026-09-27T19:00")
    with app.app_context():
        enter("Aster 2", "1111", home=[*titulars("Aster 2")[:3], "10121"])


@pytest.fixture
def sanction(app, at, offence):
    with app.app_context():
        team = match_of("Aster 2").home
        plead(actor("aster-club"), team, Code.UNQUALIFIED, 1, 4, PleaKind.CONTEST, "She <b>joined</b> in June.")
        at("2026-09-29T10:00")
        uphold(Code.UNQUALIFIED)


@needs_pango
@pytest.mark.parametrize(
    ("who", "shown"),
    [(None, []), ("cedar-captain", []), ("birch-captain", [BIRCH]), ("aster-club", [ASTER]), ("rtn", [ASTER, BIRCH])],
)
def test_before_the_start_a_sheet_holds_only_the_lineups_of_the_readers_clubs(browser, at, sheet, who, shown):
    at("2026-09-27T13:59:59")
    text = pdf_text(browser(who).get(sheet))
    for club, traces in {ASTER: ("Aster01", "10101"), BIRCH: ("Birch01", "10201")}.items():
        assert [trace in text for trace in traces] == [club in shown] * 2
    assert text.count("2180") == len(shown)


@needs_pango
def test_from_the_start_a_sheet_holds_both_lineups_and_then_the_card(app, browser, at, sheet):
    at("2026-09-27T14:00")
    assert "1 □ Aster01, Ann 10101 2180 – 1 ■ Birch01, Ann 10201 2180 2 ■" in pdf_text(browser().get(sheet))
    with app.app_context():
        enter("Aster 1", "=111100+")
    text = pdf_text(browser().get(sheet))
    assert "2180 ½–½" in text
    assert "1–0 F" in text
    assert "5½–2½" in text


@needs_pango
def test_a_blank_sheet_is_one_a4_page_with_the_deadlines_and_no_name(browser, sheet):
    response = browser("rtn").get(f"{sheet}?blank=1")
    (text,) = pdf_pages(response)
    assert "Aster01" not in text
    for part in ("Aster Hall", "team score: before Sun 27 Sept, 21:00", "by Mon 28 Sept, 12:00", "3 days", "1 / 1"):
        assert part in text
    assert [round(side) for side in PdfReader(BytesIO(response.data)).pages[0].mediabox[2:]] == [595, 842]


@needs_pango
def test_a_clubs_sheets_take_a_page_each_and_hide_the_opponents_lineup(app, browser, sheet):
    app.extensions["render_queue"].long.timeout = 60
    pages = pdf_pages(browser("aster-captain").get(SHEETS))
    assert ["Aster01" in page for page in pages] == [True, False, False]
    assert "Birch01" not in " ".join(pages)


@needs_pango
def test_a_list_shows_titulars_and_loans_to_all_needs_to_captains_and_birth_dates_to_nobody(app, browser):
    season = small_season("2027-28", tuple(day.replace(year=2027) for day in DATES))
    first, second, *others = season.lists[ASTER]
    entries = (replace(first, wheelchair=True), replace(second, lent_by=BIRCH, visually_impaired=True), *others)
    players = dict(season.players)
    players["10101"] = replace(players["10101"], last_name="Müller", first_name="Zoë", birth_date=date(1987, 3, 4))
    players["10102"] = replace(players["10102"], last_name="<i>Żak", first_name="Łukasz")
    with app.app_context():
        import_season(SYSTEM, replace(season, players=players, lists={**season.lists, ASTER: entries}))
    for who, marks in {None: False, "treasurer": False, "birch-captain": True, "rtn": True}.items():
        text = pdf_text(browser(who).get(f"/seasons/2027-28/clubs/{ASTER}/list.pdf"))
        assert "1 10101 Müller, Zoë 2180 2180 Aster 1" in text
        assert "<i>Żak, Łukasz 2160 2160 Aster 1; lent by Birch" in text
        assert ("wheelchair" in text, "impaired" in text, "1987" in text) == (marks, marks, False)


@needs_pango
def test_the_lists_of_all_clubs_hold_every_listed_player(app, browser):
    app.extensions["render_queue"].long.timeout = 60
    assert pdf_text(browser().get(f"{SEASON}/lists.pdf")).count(", Ann") == 80


@needs_pango
def test_a_bulletin_shows_a_sanction_only_once_it_is_upheld(app, browser, offence):
    text = pdf_text(browser().get(bulletin(1)))
    assert "Aster 2 4–0* Birch 3" in text
    assert "Aster21" not in text
    with app.app_context():
        uphold(Code.UNQUALIFIED)
    text = pdf_text(browser().get(bulletin(1)))
    assert "Aster 2 3–1 Birch 3" in text
    assert "Aster21 is not on the club's strength list, art. 33.d: game lost, €12.50" in text


@needs_pango
def test_a_bulletins_table_leaves_out_later_rounds(app, browser, at, offence):
    at("2026-10-11T19:00")
    with app.app_context():
        enter(match_of("Aster 2", 2).home.name, "====", 2)
    assert "Aster 2 1 2 4" in pdf_text(browser().get(bulletin(1)))
    assert "Aster 2 2 3 6" in pdf_text(browser().get(bulletin(2)))


@needs_pango
def test_a_bulletin_keeps_the_table_that_was_published(app, browser, at, offence):
    at("2026-09-29T10:00")
    with app.app_context():
        tick(clock.now())
        uphold(Code.UNQUALIFIED)
    text = pdf_text(browser().get(bulletin(1)))
    assert "Published table" in text
    assert "Aster 2 1 2 4" in text


@needs_pango
def test_a_letter_gives_the_facts_the_answer_the_cost_and_the_way_to_appeal(browser, sanction):
    (text,) = pdf_pages(browser("aster-club").get(LETTER))
    for part in (
        "Ann Aster21 is not on the club's strength list",
        "art. 33.d",
        "the club contests. She <b>joined</b> in June.",
        "upheld against Aster 2",
        "The list is clear.",
        "Game lost, €12.50",
        "before midnight on Tue 13 Oct",
        "€250.00",
    ):
        assert part in text
    assert browser("birch-club").get(LETTER).status_code == 403


@needs_pango
def test_a_letter_says_that_its_ruling_is_reversed_and_asks_for_nothing(app, browser, sanction):
    with app.app_context():
        rulings.reverse(actor("rtn"), latest_season(), 1, "She was added in time.")
    text = pdf_text(browser("rtn").get(LETTER))
    assert "Ruling 2 reversed it on Tue 29 Sept 2026. She was added in time." in text
    assert "€" not in text


@needs_pango
def test_an_amended_fine_stands_in_the_later_letter_only(app, browser, sanction):
    with app.app_context():
        uphold(Code.UNQUALIFIED, 500)
    first, second = (pdf_text(browser("rtn").get(f"{SEASON}/rulings/{number}/letter.pdf")) for number in (1, 2))
    assert ("see ruling 2" in first, "€12.50" in first, "€5.00" in first) == (True, False, False)
    assert "Game lost, €5.00" in second


@needs_pango
def test_a_letter_does_not_state_facts_that_came_after_the_ruling(app, browser, sanction):
    with app.app_context():
        enter("Aster 2", "1111", home=[*titulars("Aster 2")[:3], "10321"])
    text = pdf_text(browser("rtn").get(LETTER))
    assert "The facts have changed" in text
    assert "Cedar21" not in text


@needs_pango
def test_a_fine_outside_the_tariffs_cites_article_14(app, browser, offence):
    with app.app_context():
        draft = Ruling(0, RulingKind.FINE, clock.now(), 1, "Aster 2", "No heating.", amount=4000)
        measures.take(actor("rtn"), match_of("Aster 2").id, draft, heard=True)
    text = pdf_text(browser("aster-captain").get(LETTER))
    assert "art. 14" in text
    assert "The cost €40.00." in text


@needs_pango
def test_a_waiting_reader_gets_the_version_asked_for_and_the_ticket_serves_nobody_else(app, browser, sheet):
    worker, gate, client = app.extensions["render_queue"].short, Event(), browser("aster-captain")
    worker.timeout = 0
    worker.executor.submit(gate.wait, 30)
    waiting = client.get(sheet)
    address = sheet + waiting.headers["Refresh"].partition("url=")[2]
    assert (waiting.status_code, client.get(address).status_code) == (202, 202)
    with app.app_context():
        draft = LineupDraft((*titulars("Aster 1")[:7], "10119"), tuple(titulars("Aster 1")))
        save_lineups(actor("aster-captain"), latest_season(), ASTER, DATES[0], {"Aster 1": draft})
    gate.set()
    worker.executor.submit(int).result()
    worker.timeout = 60
    assert "Aster08" in pdf_text(client.get(address))
    assert "Aster19" in pdf_text(client.get(sheet))
    assert "Aster01" not in pdf_text(browser("birch-captain").get(address))


def test_without_pango_a_pdf_request_says_what_to_install_and_the_rest_works(browser, sheet, monkeypatch):
    monkeypatch.setattr("interclub.core.pdf._render", render_without_pango)
    response = browser().get(sheet)
    assert response.status_code == 503
    assert "apt install libpango-1.0-0" in text_of(response)
    assert browser().get(SEASON).status_code == 200


def test_the_clubs_page_links_to_each_kind_of_document(browser, sanction):
    links = {link["href"] for link in soup(browser("aster-captain").get(f"/me/clubs/{ASTER}/print")).select("main a")}
    lists = {f"{SEASON}/lists.pdf", f"{SEASON}/clubs/{ASTER}/list.pdf"}
    assert links >= {SHEETS, f"{SHEETS}?blank=1", bulletin(1), LETTER, *lists}


def test_an_earlier_season_leaves_the_clubs_page_when_it_is_closed(app, browser):
    with app.app_context():
        ended.add_ended(level=frozenset())
    assert ended.NAME in browser("aster-captain").get(f"/me/clubs/{ASTER}/print").text
    with app.app_context():
        ended.close()
    assert ended.NAME not in browser("aster-captain").get(f"/me/clubs/{ASTER}/print").text


@pytest.mark.parametrize(
    ("address", "cause"),
    [
        (bulletin(9), "has no round 9"),
        (SHEETS.replace("09-27", "09-28"), "no match on Mon 28 Sept"),
        (f"{SEASON}/clubs/999/list.pdf", "No such strength list"),
        (LETTER, "no such ruling"),
    ],
)
def test_what_does_not_exist_is_named(browser, address, cause):
    response = browser("rtn").get(address)
    assert response.status_code == 404
    assert cause in text_of(response)
