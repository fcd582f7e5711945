import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.league import prepare


@pytest.mark.slow
def test_the_editor_flags_clashes_and_range_problems_as_they_are_typed(app, phone, at):
    at("2027-09-01T12:00")
    with app.app_context():
        prepare(with_teams=True)
    page = phone("aster-club")
    page.goto("/me/clubs/101/lists/2027-28")
    first, problems = page.get_by_role("group", name="Ann Aster01"), page.locator(".problem:visible")
    first.get_by_label("Rating").fill("2160")
    expect(problems).to_have_text(["Same rating as: Ann Aster02", "Same rating as: Ann Aster01"])
    first.get_by_label("Rating").fill("2231")
    expect(problems).to_have_text(["Outside the allowed range."])
    assert Axe().run(page).violations_count == 0
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    first.get_by_label("Rating").press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("2231 is outside 2130–2230")
    first.get_by_label("is on the list").uncheck()
    expect(problems).to_have_count(0)
