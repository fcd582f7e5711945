"""The closing pages, as the RTN, a club and the public use them."""

import pytest

from interclub.core import clock
from interclub.core.database import db
from interclub.league.models.matches import LineupRow, match_by_id
from interclub.rules.common.results import Side
from tests.support.ended import NAME, add_ended, order_title_match, play
from tests.support.league import titulars
from tests.support.pages import soup, text_of

DESK, PUBLIC = f"/desk/closing?season={NAME}", f"/seasons/{NAME}/movements"


@pytest.fixture
def rtn(app, browser):
    with app.app_context():
        add_ended()
    return browser("rtn")


def link(client, url, label):
    return next(one["href"] for one in client.page(url).select("main a") if text_of(one).startswith(label))


def test_the_running_season_shows_what_is_left_and_points_to_an_earlier_one(rtn):
    page = rtn.page("/desk/closing")
    assert "12 matches have no result" in text_of(page)
    assert "Season 2025-26 is not closed yet" in text_of(page)
    assert page.select_one("#confirm") is None


def test_from_a_tie_to_final_movements(app, rtn, browser, at):
    order = link(rtn, DESK, "Order the play-off")
    values = {"matches-0-day": "2026-09-26", "matches-0-white": "Cedar 1", "matches-0-venue": "Aster Hall"}
    refused = soup(rtn.submit(order, values))
    assert "neutral venue: neither" in text_of(refused)
    assert "still to be played" in rtn.submit(order, {"matches-0-venue": "Town hall"}, page=refused).text
    play_off = link(rtn, DESK, "Cedar 1 – Aster 1")
    assert "15:30" in text_of(rtn.submit(play_off, {"start": "15:30"}, form="#move form"))
    at("2026-09-26T20:00")
    with app.app_context():
        play(match_by_id(int(play_off.rpartition("/")[2])), "========")
    rtn.submit(link(rtn, DESK, "Record the lot"), {"team": "Cedar 1", "reason": "A coin"}, form="#lot form")

    shown = rtn.page(DESK)
    rtn.submit(link(rtn, DESK, "Board override"), {"team": "Dune 1", "division": "1", "reason": "<b>Kept</b>"})
    assert "have changed" in rtn.submit(DESK, form="#confirm form", page=shown).text
    assert browser().get(PUBLIC).status_code == 404
    assert "The season is closed" in rtn.submit(DESK, form="#confirm form").text
    public = text_of(browser().page(PUBLIC))
    assert "Dune 1 Placed by the board (art. 32.j). <b>Kept</b>" in public
    assert "provisional" in public
    answer = browser().get(f"/api/v1{PUBLIC}").json
    (kept,) = (place for place in answer["staying"] if place["team"]["name"] == "Dune 1")
    assert (answer["final"], kept["reason"], kept["explanation"][-11:]) == (False, "override", "<b>Kept</b>")

    rtn.submit(link(rtn, DESK, "Reverse 1"), {"reason": "The board thought again"})
    rtn.submit(DESK, form="#state form")
    assert "The movements are final. This is revision 2" in text_of(browser().page(PUBLIC))
    assert browser().page(PUBLIC).select_one("#champion a")["href"].startswith("/teams/")
    rtn.submit(link(rtn, DESK, "Reopen"), {"reason": "An appeal"})
    assert browser().get(PUBLIC).status_code == 404


@pytest.mark.usefixtures("rtn")
def test_the_lineup_screen_warns_of_a_player_who_may_not_play_a_play_off(app, browser):
    with app.app_context():
        match = order_title_match()
        address, field = f"/seasons/{match.season.name}/clubs/101/lineups/{match.first_date}", f"team{match.away_id}-8"
    refused = browser("aster-captain").submit(address, {field: "10119"})
    assert refused.status_code == 409
    assert "Board 8: Aster19 played 0 matches for this team" in text_of(refused)


def test_a_faulty_lineup_is_flagged_without_a_name_until_the_start_and_never_to_the_opponent(app, rtn, browser, at):
    with app.app_context():
        match = order_title_match()
        address = f"/play-offs/{match.id}"
        players = (*titulars("Aster 1")[:7], "10119")
        match.lineups.append(LineupRow(side=Side.AWAY, revision=1, players=players, at=clock.now()))
        db.session.commit()
    at("2026-09-26T13:59:59")
    assert "a lineup breaks the rules for play-offs (art. 37.d)" in text_of(rtn.page(DESK))
    assert "breaks this rule" in text_of(rtn.page(address))
    assert "Aster19" not in rtn.get(DESK).text + rtn.get(address).text
    opponent = text_of(browser("cedar-captain").page(address))
    assert ("Ann Aster08 3 matches" in opponent, "breaks" in opponent) == (True, False)
    at("2026-09-26T14:00")
    assert "Board 8: Ann Aster19 played 0 matches" in text_of(rtn.page(address))


def test_the_series_come_a_page_at_a_time(league, browser, monkeypatch):
    monkeypatch.setattr("interclub.league.closing.views.seasons.SERIES_AT_THE_DESK", 1)
    rtn = browser("rtn")
    first = rtn.page("/desk/closing")
    second = rtn.page(first.select("#all-series + .pills a")[1]["href"].partition("#")[0])
    shown = [[one["id"] for one in page.select("#all-series section")] for page in (first, second)]
    assert shown == [["series-1A"], ["series-4A"]]


def test_the_confirmation_says_that_it_covers_every_page_of_the_preview(app, rtn, browser, at, monkeypatch):
    with app.app_context():
        match_id = order_title_match().id
        at("2026-09-26T20:00")
        play(match_by_id(match_id), "1=======")
    note = "The preview has several pages, and you confirm them all."
    assert note not in text_of(rtn.page(DESK).select_one("#confirm"))
    monkeypatch.setattr("interclub.league.closing.views.seasons.SERIES_AT_THE_DESK", 1)
    first, second = (rtn.page(f"{DESK}&page={number}") for number in (1, 2))
    assert all(note in text_of(page.select_one("#confirm")) for page in (first, second))
    assert "The season is closed" in rtn.submit(DESK, form="#confirm form", page=second).text
    published = [one["id"] for one in browser().page(PUBLIC).select("#all-series section")]
    assert published == [one["id"] for page in (first, second) for one in page.select("#all-series section")]
