"""The hall's screen and a club's live page follow the card by themselves."""

import pytest
from playwright.sync_api import expect

from tests.support.league import enter, match_of

pytestmark = pytest.mark.slow


def test_a_result_reaches_the_hall_and_the_supporters_without_a_reload(app, phone, at):
    at("2026-09-27T16:00")
    with app.app_context():
        for team, results in (("Aster 1", "=......."), ("Aster 2", "...."), ("Aster 3", "0...")):
            enter(team, results)
        match_id = match_of("Aster 2").id
    hall, supporter = phone(), phone()
    hall.set_viewport_size({"width": 1280, "height": 720})
    for page, start, link in (
        (hall, f"/matches/{match_id}", "Hall board"),
        (supporter, "/clubs/101", "All boards live"),
    ):
        page.clock.install()
        page.goto(start)
        page.get_by_role("link", name=link, exact=True).click()
        page.wait_for_load_state()

    with app.app_context():
        enter("Aster 2", "11=.")
    for page, boards in ((hall, "p.line"), (supporter, "#scores li")):
        page.clock.fast_forward(61_000)
        expect(page.get_by_text("2½–½")).to_be_visible(timeout=20_000)
        expect(page.locator(boards)).to_have_count(16)
        for board in page.locator(boards).all():
            expect(board).to_be_in_viewport(ratio=0.9)
