"""The past meetings of two clubs."""

from dataclasses import replace

from interclub.core import clock
from interclub.core.actor import SYSTEM
from interclub.league.rulings.operations import measures
from interclub.league.season_folder.operations.seasons import import_season
from interclub.rules.common.results import Result
from interclub.rules.league.match import Board, Card
from interclub.rules.league.ruling import Ruling, RulingKind
from tests.support.league import ASTER, BIRCH, CEDAR, DATES, actor, enter, match_of, small_season, titulars
from tests.support.pages import text_of


def rows(page):
    return [text_of(row) for row in page.select("tbody tr")]


def import_drawn_match():
    """Aster 1 – Birch 1 of 2020."""
    old = small_season("2020-21", tuple(day.replace(year=2020) for day in DATES))
    boards = tuple(Board(pair, Result.DRAW) for pair in zip(titulars("Aster 1"), titulars("Birch 1"), strict=True))
    played = (replace(m, cards=(Card(boards, m.starts_at),)) if m.key == (1, "Aster 1") else m for m in old.matches)
    import_season(SYSTEM, replace(old, matches=tuple(played)))


def test_the_meetings_of_two_clubs_span_their_teams_and_seasons(app, browser, at):
    at("2026-09-27T19:00")
    with app.app_context():
        import_drawn_match()
        match_id = enter("Aster 1", "111110=0").id
        enter("Aster 2", "000=")
        enter("Aster 3", "11..")
    public = browser()
    page = public.page(public.page(f"/matches/{match_id}").find("a", string="Past meetings")["href"])
    assert rows(page) == ["Aster 1 1 1 10", "Birch 1 1 1 10"]
    assert [text_of(one) for one in page.select("main h2")] == ["Season 2026-27", "Season 2020-21"]
    assert "Sun 27 Sept 2020 · 1A · Round 1 Aster 1 4–4 Birch 1" in text_of(page)
    assert "Cedar" not in text_of(page.main)
    opponents = public.page(public.page(f"/clubs/{BIRCH}").find("a", string="Past meetings")["href"])
    assert rows(opponents) == ["Aster 1 1 1 10–10", "Cedar No result yet", "Dune No result yet"]
    assert opponents.select_one("tbody a")["href"] == f"/clubs/{BIRCH}/meetings/{ASTER}"


def test_a_double_forfeit_is_lost_by_both_and_a_struck_match_counts_for_nobody(app, browser, at):
    at("2026-09-27T19:00")
    with app.app_context():
        enter("Aster 2", "xxxx")
        enter("Aster 1", "11111111")
        ruling = Ruling(0, RulingKind.EXCLUDE, clock.now(), 0, "Birch 1", "So ruled.")
        measures.take(actor("rtn"), match_of("Aster 1").id, ruling, heard=True)
    assert rows(browser().page(f"/clubs/{ASTER}/meetings/{BIRCH}")) == ["Aster 0 0 1 0", "Birch 0 0 1 0"]


def test_meetings_take_two_clubs_that_the_league_knows(browser):
    public = browser()
    assert "have not finished a match" in text_of(public.page(f"/clubs/{ASTER}/meetings/{CEDAR}"))
    for address in (f"/clubs/{ASTER}/meetings/{ASTER}", f"/clubs/{ASTER}/meetings/999", "/clubs/999/meetings"):
        assert public.get(address).status_code == 404
