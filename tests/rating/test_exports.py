from io import BytesIO

from python_calamine import CalamineWorkbook

from interclub.core.database import db
from interclub.league.models.lists import ListState
from interclub.league.strength_lists.formats import write_player_list
from interclub.rules.league.rulebook_sections import Lists
from interclub.rules.league.season import ListEntry
from interclub.seasons.models import latest_season
from tests.cli.commands import SAMPLE, invoke
from tests.support.league import ASTER, BIRCH, enter
from tests.support.pages import form_values, soup, text_of


def cells(content):
    return CalamineWorkbook.from_filelike(BytesIO(content)).get_sheet_by_index(0).to_python()


def test_the_officer_previews_a_round_and_downloads_it_once_the_heading_is_whole(app, at, browser):
    at("2026-09-27T19:00")
    with app.app_context():
        enter("Aster 2", "1=+.")
    officer = browser("ratings")
    url = officer.page("/reports").select_one("#rounds a")["href"]
    page = officer.page(url)
    assert "2 games" in text_of(page.select_one("#summary"))
    assert "Forfeit 1 Aster 2 – Birch 3" in text_of(page.select_one("#left-out"))
    usual = form_values(page.select_one("main form"))
    assert usual["sender"] == "ratings@example.org"
    typed = usual | {"download": "1", "place": "Eupen", "officer": "", "sender": ""}
    refused = soup(officer.get(url, query_string=typed))
    assert [field["name"] for field in refused.select("[aria-invalid]")] == ["officer", "sender"]
    sent = officer.get(url, query_string=typed | {"officer": "Zoë", "sender": "elo@example.org"})
    assert b"\r\n022 Eupen\r\n" in sent.data
    assert b"\r\n102 Zo\xeb\r\n" in sent.data
    assert "FIDE ID" in text_of(fide := officer.page("/reports/2026-27/fide"))
    assert {"officer": "Zoë", "place": "Eupen"}.items() <= form_values(fide.select_one("main form")).items()
    assert form_values(browser("rtn").page(url).select_one("main form"))["officer"] != "Zoë"
    assert officer.get("/reports/2026-27/fide/5").status_code == 404


def test_a_seasons_report_lists_the_missing_results_and_counts_the_later_matches(at, browser):
    def left_out(address):
        section = browser("ratings").page(f"/reports/2026-27/{address}").select_one("#left-out")
        return len(section.select("li")), [text_of(one) for one in section.select("#to-come")]

    at("2026-09-26T12:00")
    assert left_out("fide") == (0, ["12 later matches are still to be played."])
    assert left_out("fide/2") == (4, [])
    at("2026-09-27T19:00")
    assert left_out("fide") == (4, ["8 later matches are still to be played."])
    assert left_out("games?series=1A&event=League") == (2, ["4 later matches are still to be played."])


def test_a_long_list_of_a_report_is_paged_and_keeps_what_was_typed(at, browser, monkeypatch):
    at("2026-09-27T19:00")
    monkeypatch.setattr("interclub.rating.views.reports.PER_PAGE", 2)
    officer = browser("ratings")
    first = officer.page("/reports/2026-27/fide?place=Eupen&federation=BEL").select_one("#left-out-1")
    turned = officer.page(first.select(".pills a")[1]["href"].partition("#")[0])
    second = turned.select_one("#left-out-1[open]")
    assert (len(first.select("li")), len(second.select("li"))) == (2, 2)
    assert {text_of(one) for one in first.select("li")}.isdisjoint(map(text_of, second.select("li")))
    assert form_values(turned.select_one("main form"))["place"] == "Eupen"


def test_the_public_gets_only_published_lists(app, browser):
    with app.app_context():
        db.session.merge(ListState(season_id=latest_season().id, club_id=ASTER, version=0, published=False))
        db.session.commit()
    public = browser()
    assert {row[0] for row in cells(public.get("/seasons/2026-27/lists.xlsx").data)[1:]} == {102, 103, 104}
    assert public.get(f"/seasons/2026-27/lists/{ASTER}.xlsx").status_code == 404
    assert len(cells(public.get(f"/seasons/2026-27/lists/{BIRCH}.xlsx").data)) == 21
    assert len(cells(browser("ratings").get("/reports/2026-27/players.xlsx").data)) == 81


def test_the_player_list_has_the_best_first_and_names_the_lending_club():
    entries = [ListEntry("7", 1500), ListEntry("8", 1900, "Ant 1", 1880, 1920, lent_by=202)]
    assert cells(write_player_list({101: entries}, {"7": "=1+1", "8": "Müller, Zoë"}, Lists())) == [
        ["club", "idnumber", "name", "cluborig", "rating", "F ELO", "B ELO", "Titular"],
        [101, 8, "Müller, Zoë", 202, 1900, 1920, 1880, "Ant 1"],
        [101, 7, "=1+1", 101, 1500, "", "", ""],
    ]


def test_the_command_takes_the_heading_from_settings_and_options(monkeypatch):
    monkeypatch.setenv("INTERCLUB_REPORT_PLACE", "Liège")
    command = ("export", "national", "--from", SAMPLE, "--round", 1, "--officer", "Zoë")
    refused, written = invoke(*command), invoke(*command, "--sender", "elo@example.org")
    assert (refused.exit_code, refused.stdout) == (2, "")
    assert "--sender" in refused.stderr
    assert b"\r\n022 Li\xe8ge\r\n" in written.stdout_bytes
    assert "Left out:" in written.stderr
