import pytest
from playwright.sync_api import expect

from interclub.core.database import db
from interclub.league.amendments.operations.stages import unpublish
from interclub.rules.league.plan import Plan
from interclub.seasons.models import any_season_named
from tests.browser.fingers import click
from tests.support.league import DATES, actor


@pytest.mark.slow
def test_a_team_withdraws_after_closing_and_a_late_one_takes_its_bye(app, phone):
    with app.app_context():
        season = any_season_named("2026-27")
        season.plan = Plan(DATES)
        db.session.commit()
        unpublish(actor("rtn"), season)
    rtn = phone("rtn")
    rtn.get_by_role("link", name="Season", exact=True).click()
    rtn.get_by_role("link", name="Teams", exact=True).click()
    click(rtn, "Withdraw", within="Aster 2")
    rtn.get_by_label("Reason").fill("Too few players.")
    click(rtn, "Show the effect")
    expect(rtn.locator("#teams")).to_contain_text("Aster 3 is now called Aster 2.")
    expect(rtn.locator("#fees")).to_have_text("Aster owes €30.00 less")
    expect(rtn.locator("#titulars")).to_contain_text("Ann Aster13 becomes a reserve.")
    expect(rtn.locator("#draw")).to_contain_text("The draw stays.")
    assert rtn.evaluate("document.documentElement.scrollWidth") <= 360
    click(rtn, "Withdraw Aster 2")
    expect(rtn.locator("#division-4").get_by_role("listitem")).to_have_count(3)

    rtn.get_by_role("link", name="Season", exact=True).click()
    click(rtn, "The draw")
    click(rtn, "Publish the fixtures")
    rtn.get_by_role("link", name="Teams", exact=True).click()
    click(rtn, "Add a team")
    rtn.get_by_label("Club", exact=True).select_option(label="Cedar")
    click(rtn, "Show the effect")
    expect(rtn.locator("#matches").get_by_role("listitem")).to_have_count(3)
    click(rtn, "Add a team")

    public = phone()
    public.goto("/seasons/2026-27/series/4A")
    expect(public.get_by_role("link", name="Cedar 2").first).to_be_visible()
    expect(public.get_by_text("Aster 3")).to_have_count(0)
