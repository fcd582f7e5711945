import pytest
from playwright.sync_api import expect

from tests.browser.fingers import click, tap
from tests.league.test_other_rules import HALVES, adopt


@pytest.mark.slow
def test_the_running_score_follows_the_rulebooks_game_points(app, phone, at):
    with app.app_context():
        adopt(HALVES | {"game_points": {"draw": 0, "absent_above": -1}})
    at("2026-09-27T19:00")
    page = phone("aster-captain")
    click(page, "Enter the card", within="Birch 3")
    steps = (("1–0", "1–0"), ("½–½", "1–0"), ("Home absent", "1–1"), ("1–0", "1–1"))
    for board, (result, score) in enumerate(steps, 1):
        tap(page, board, result)
        expect(page.get_by_role("status", name="Score")).to_have_text(score)
