from dataclasses import replace
from datetime import date

import pytest
from playwright.sync_api import expect

from interclub.core.actor import SYSTEM
from interclub.league.amendments.operations.stages import unpublish
from interclub.league.season_folder.operations.seasons import import_season
from interclub.rules.league.plan import Plan
from tests.browser.fingers import click
from tests.support.evening import NAME, read_evening


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.slow
def test_a_league_on_home_nights_from_generating_to_a_postponement_and_a_score(app, phone, at, tmp_path):
    with app.app_context():
        season = read_evening(tmp_path, fixtures="date,home_team,away_team\n2026-10-06,Aster A,Birch A\n")
        unpublish(SYSTEM, import_season(SYSTEM, replace(season, plan=Plan((date(2026, 10, 1), date(2027, 3, 1))))))
    director = phone("rtn")
    director.goto(f"/desk/season/{NAME}/draw")
    click(director, "List of fixtures")
    click(director, "Generate on home nights")
    director.get_by_label("Two teams meet").select_option("2")
    director.get_by_label("Closed dates").fill("2026-12-19 to 2027-01-03")
    director.get_by_label("Seed").fill("1")
    assert fits(director)
    click(director, "Generate the fixtures")
    expect(director.get_by_text("every condition is met")).to_be_visible()
    assert fits(director)
    click(director, "Publish the fixtures")
    director.get_by_role("link", name="Change Birch A – Cedar A").click()
    assert fits(director)
    click(director, "Postpone without a date")
    assert fits(director)

    home, away = phone("birch-captain"), phone("cedar-captain")
    assert fits(home)
    click(home, "Agree a date")
    click(home, "Propose a change")
    home.get_by_label("Start").fill("2026-10-02T19:45")
    assert fits(home)
    click(home, "Send the proposal")
    away.goto("/me/")
    away.get_by_role("button", name="Agree").click()
    expect(away.get_by_text("The match is moved")).to_be_visible()

    at("2026-10-02T23:00")
    away.goto(away.url.removesuffix("/calendar"))
    click(away, "Enter only the score")
    away.get_by_label("Birch A").select_option("3")
    away.get_by_label("Cedar A").select_option("5")
    click(away, "Send the score")
    expect(away.get_by_role("heading", level=1)).to_contain_text("1½–2½")
    assert fits(away)
    away.goto(f"/seasons/{NAME}/series/1A")
    expect(away.locator(".standings tbody tr").first).to_contain_text("Cedar A")
    assert fits(away)
