import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.fingers import click, tap
from tests.support.league import enter, match_of


def restart(context):
    lasting = [cookie for cookie in context.cookies() if cookie["expires"] > 0]
    context.clear_cookies()
    context.add_cookies(lasting)


def test_two_captains_play_a_round_on_their_phones(phone, at):
    home, away = phone("aster-captain"), phone("birch-captain")

    click(home, "Set the lineups")
    home.get_by_label("Aster 2, board 3").select_option("10117")
    expect(
        home.get_by_text("Board 4: Aster12 (1960) sits below Aster17 (1860), art. 33.c: game lost, €12.50")
    ).to_be_visible()
    expect(home.get_by_label("Aster 2, board 4")).to_have_attribute("aria-invalid", "true")
    click(home, "Save the lineups")
    expect(home.get_by_role("alert")).to_contain_text("These lineups break a rule")
    home.get_by_label("Aster 2, board 3").select_option("10112")
    home.get_by_label("Aster 2, board 4").select_option("10117")
    expect(home.get_by_text("No offence")).to_have_count(3)
    click(home, "Save the lineups")
    expect(home.get_by_text("The lineups are saved")).to_be_visible()
    click(away, "Set the lineups")
    click(away, "Save the lineups")

    at("2026-09-27T19:00")
    click(home, "My club")
    click(home, "Enter the card", within="Birch 3")
    for board, result in enumerate(("1–0", "1–0", "½–½", "1–0"), 1):
        tap(home, board, result)
    expect(home.get_by_role("status", name="Score")).to_have_text("3½–½")
    click(home, "Save and confirm")
    expect(home.get_by_text("Ann Aster17")).to_have_count(2)

    click(away, "My club")
    click(away, "Check and sign the card")
    click(away, "Correct the card")
    tap(away, 4, "0–1")
    click(away, "Save and sign")
    expect(away.get_by_text("Aster 2 has not signed this version")).to_be_visible()

    click(home, "My club")
    click(home, "Confirm the corrections")
    click(home, "Confirm this card")
    expect(home.get_by_text("Aster 2 signed")).to_be_visible()
    expect(home.get_by_text("Birch 3 signed")).to_be_visible()

    public = phone()
    click(public, "Cross table and all rounds")
    public.get_by_role("link", name="IV", exact=True).click()
    expect(public.locator(".standings tbody tr").first).to_have_text("1 Promotion Aster 2 1 2 2½", use_inner_text=True)


@pytest.mark.slow
def test_a_tapped_card_outlives_a_restart_of_the_browser(phone, at):
    at("2026-09-27T19:00")
    page = phone("aster-captain")
    click(page, "Enter the card", within="Birch 3")
    tap(page, 1, "Both absent")
    restart(page.context)
    page.reload()
    expect(page.get_by_text("This is what you filled in earlier")).to_be_visible()
    restart(page.context)
    click(page, "Save so far")
    expect(page.get_by_text("Saved so far")).to_be_visible()
    expect(page.get_by_text("0–0 F").first).to_be_visible()


@pytest.mark.slow
def test_a_lineup_can_be_set_by_keyboard_alone(phone):
    page = phone("aster-captain")
    page.get_by_role("link", name="Set the lineups").press("Enter")
    page.get_by_label("Aster 3, board 4").press("ArrowDown")
    for _ in range(2):
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.get_by_text("The lineups are saved")).to_be_visible()
    expect(page.get_by_label("Aster 3, board 4")).to_have_value("10117")


@pytest.mark.slow
def test_the_pages_with_warnings_fit_a_phone_and_have_no_serious_accessibility_problem(app, phone, at):
    at("2026-09-27T19:00")
    with app.app_context():
        played, ahead = enter("Aster 2", "11-=", home=["10110", "10109", None, "10121"]).id, match_of("Aster 1", 2).id
    page = phone("aster-captain", bypass_csp=True)
    for address in (
        "/me/",
        "/seasons/2026-27/clubs/101/lineups/2026-10-11",
        f"/matches/{played}",
        f"/matches/{played}/home/card",
        f"/matches/{ahead}/home/forfeits",
    ):
        assert page.goto(address).ok
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, address
        violations = Axe().run(page).response["violations"]
        assert [(v["id"], v["nodes"][0]["html"]) for v in violations if v["impact"] in ("serious", "critical")] == []
