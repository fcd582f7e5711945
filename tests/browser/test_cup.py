import pytest
from playwright.sync_api import expect

from tests.browser.fingers import click
from tests.support.evening import import_evening


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.slow
def test_a_cup_from_its_draw_to_a_tie_that_blitz_games_decide(app, phone, at, tmp_path):
    with app.app_context():
        season = import_evening(tmp_path).name
    director = phone("rtn")
    director.goto(f"/desk/season?season={season}")
    click(director, "Cups and other competitions")
    click(director, "Add a cup")
    director.get_by_label("Draw", exact=True).select_option("seeded")
    director.get_by_label("Aster B", exact=True).uncheck()
    director.get_by_label("Seed Cedar A").fill("1")
    assert fits(director)
    click(director, "Draw the cup and tell the clubs")
    expect(director.get_by_text("Aster A or Birch A")).to_be_visible()
    assert fits(director)

    home, away = phone("aster-captain"), phone("birch-captain")
    click(home, "Agree a date", within="To be played by")
    click(home, "Propose a change")
    home.get_by_label("Start").fill("2026-10-02T19:45")
    click(home, "Send the proposal")
    away.goto("/me/")
    away.get_by_role("button", name="Agree").click()
    at("2026-10-02T23:00")
    away.goto(away.url.removesuffix("/calendar"))
    click(away, "Enter only the score")
    for team in ("Aster A", "Birch A"):
        away.get_by_label(team).select_option("4")
    click(away, "Send the score")
    expect(away.get_by_text("The match ended level")).to_be_visible()

    director.reload()
    click(director, "Decide Aster A")
    director.get_by_label("Birch A", exact=True).check()
    assert fits(director)
    click(director, "Decide the tie")
    public = phone()
    public.goto(f"/seasons/{season}")
    click(public, "Bracket")
    expect(public.get_by_text("Birch A wins the blitz or rapid games.")).to_be_visible()
    expect(public.locator("#round-2")).to_contain_text("Birch A")
    assert fits(public)
