import pytest
from playwright.sync_api import expect

from tests.browser.fingers import click
from tests.support.league import match_of


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.slow
def test_a_match_that_two_clubs_move_is_on_its_new_day_for_everybody(app, phone, at):
    with app.app_context():
        match = match_of("Aster 1", 3)
        match_id, (home_club, away_club) = match.id, (team.name.split()[0].lower() for team in match.teams)
    home, away, public = phone(f"{home_club}-club"), phone(f"{away_club}-club"), phone()

    home.goto(f"/matches/{match_id}")
    click(home, "Another time or place")
    click(home, "Propose")
    home.locator("[name=starts_at]").fill("2026-10-03T15:00")
    home.locator("[name=venue]").fill("Town Hall, Long Street 1")
    home.locator("main form button.primary").click()
    away.goto("/me/")
    click(away, "Agree")

    click(public, "Cross table and all rounds")
    lines = public.locator("#round-3 li")
    expect(lines.nth(0)).to_have_text("Sat 3 Oct 2026")
    expect(lines.nth(1)).to_contain_text("moved from 25 Oct")
    expect(lines.nth(2)).to_have_text("Sun 25 Oct 2026")
    assert fits(public)
    lines.nth(1).get_by_role("link").click()
    expect(public.locator(".eyebrow")).to_contain_text("Sat 3 Oct, 15:00")
    expect(public.get_by_text("Town Hall, Long Street 1")).to_be_visible()

    at("2026-09-30T20:00")
    home.goto("/me/")
    expect(home.get_by_role("heading", name="Oct 2026")).to_have_text(["Sat 3 Oct 2026", "Sun 11 Oct 2026"])
    assert fits(home)
    click(home, "Set the lineups")
    expect(home.get_by_role("heading", level=1)).to_contain_text("Lineups for Sat 3 Oct 2026")
    expect(home.get_by_text("other venue")).to_be_visible()
    assert fits(home)

    at("2026-10-03T15:30")
    public.reload()
    click(public, "Aster 1")
    today = public.get_by_role("listitem").filter(has_text="in progress")
    expect(today).to_contain_text("Sat 3 Oct, 15:00 · Town Hall, Long Street 1")
    assert fits(public)
    today.get_by_role("link", name="Details").click()
    click(public, "Past meetings")
    expect(public.get_by_text("Sat 3 Oct 2026 · 1A · Round 3")).to_be_visible()
