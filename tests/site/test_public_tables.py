from datetime import date

import pytest

from interclub.core.actor import SYSTEM
from interclub.league.season_folder.operations.seasons import import_season
from tests.support.league import enter, small_season
from tests.support.pages import text_of

SERIES = "/seasons/2026-27/series/4A"


@pytest.fixture
def round_one(app, at):
    at("2026-09-27T19:00")
    with app.app_context():
        enter("Aster 2", "111=")
        enter("Aster 3", "11=0")


@pytest.mark.usefixtures("round_one")
def test_a_series_page_has_the_table_with_zones_tie_breaks_cross_table_and_rounds(browser):
    page = browser().page(SERIES)
    assert [text_of(row) for row in page.select(".standings tbody tr")] == [
        "1 Promotion Aster 2 1 1 0 0 2 3½",
        "2 Aster 3 1 1 0 0 2 2½",
        "3 Relegation Birch 2 1 0 0 1 0 1½",
        "4 Relegation Birch 3 1 0 0 1 0 ½",
    ]
    assert "Aster 2 is ahead of Aster 3 on board points: 3½ to 2½." in text_of(page)
    assert [text_of(cell) for cell in page.select(".cross tbody tr")[0].select("td")] == ["", "", "", "3½"]
    assert "Sun 11 Oct 2026" in text_of(page.select_one("#round-2"))
    card = browser().page(page.select_one("#round-1 a")["href"])
    assert "Ann Aster09 2020 Board 1 1–0 Ann Birch13 1940" in text_of(card)


@pytest.mark.usefixtures("round_one")
def test_the_api_gives_the_reports_columns(browser):
    assert browser().get(f"/api/v1{SERIES}/standings").json["standings"][0] == {
        "division": 4,
        "series": "A",
        "rank": 1,
        "team": "Aster 2",
        "played": 1,
        "match_points": 2,
        "board_points": 3.5,
        "excluded": False,
    }
    assert "/api/v1/seasons/{season}/series/{code}/standings" in browser().get("/api/v1/openapi.json").json["paths"]


@pytest.mark.usefixtures("round_one")
def test_nothing_of_the_old_season_shows_once_a_new_one_starts(app, browser):
    assert "3½" in text_of(browser().page("/"))
    with app.app_context():
        import_season(SYSTEM, small_season("2027-28", (date(2027, 9, 26), date(2027, 10, 10), date(2027, 10, 24))))
    page = browser().page("/")
    assert "Season 2027-28" in text_of(page)
    assert not {"3½", "2026"} & set(text_of(page).split())
    assert "3½" in text_of(browser().page(page.select_one("nav[aria-label=Seasons] a:last-child")["href"]))


@pytest.mark.parametrize(
    "address",
    ["/seasons/1999", "/seasons/2026-27/series/9Z", "/matches/999", "/matches/99999999999999999999", "/nowhere"],
)
def test_what_does_not_exist_is_a_page_that_says_so(browser, address):
    response = browser().get(address)
    assert (response.status_code, response.mimetype) == (404, "text/html")


def test_the_api_answers_errors_in_json(browser):
    response = browser().get("/api/v1/seasons/2026-27/series/9Z/standings")
    assert (response.status_code, response.json["message"]) == (404, "Season 2026-27 has no series 9Z.")


def test_a_league_without_a_season_is_healthy_and_says_that_it_is_empty(empty_app):
    client = empty_app.test_client()
    assert client.get("/healthz").json == {"status": "ok", "last_job_run": None}
    assert "No season yet" in text_of(client.page("/"))
