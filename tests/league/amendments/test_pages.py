import pytest

from interclub.core.database import db
from interclub.league.amendments.operations.teams import withdraw_team
from interclub.rules.league.plan import Plan
from interclub.seasons.models import any_season_named, teams_of
from tests.support.league import DATES, actor
from tests.support.pages import soup, text_of

TEAMS = "/desk/entries/2026-27/divisions"


@pytest.fixture
def rtn(app, browser):
    with app.app_context():
        any_season_named("2026-27").plan = Plan(DATES)
        db.session.commit()
    return browser("rtn")


def confirm(rtn, action, shown, **values):
    """Follows the last link of that kind, and confirms a preview that has the text `shown`."""
    address = rtn.page(TEAMS).select(f'a[href$="/{action}"]')[-1]["href"]
    preview = soup(rtn.submit(address, values))
    assert shown in text_of(preview)
    assert not preview.select(".note.bad")
    return text_of(rtn.submit(address, page=preview))


@pytest.mark.slow
def test_each_change_is_reached_from_the_teams_page_and_shown_before_it_is_made(rtn):
    assert "Birch Rooks 4A" in confirm(rtn, "rename", "Birch 3 is now called Birch Rooks.", name="Birch Rooks")
    assert "The fixtures are taken back." in confirm(rtn, "unpublish", "Matches that go 12")
    assert "The team is moved." in confirm(rtn, "move", "Birch Rooks moves to division V.", division="5")
    assert "Cedar 2" in confirm(rtn, "new", "Cedar owes €30.00 more", club="103")
    assert "The team is withdrawn." in confirm(rtn, "withdraw", "Cedar owes €30.00 less")
    assert "The entries are open again." in confirm(rtn, "reopen", "Aster 1 is withdrawn.")


def test_a_published_team_needs_a_reason_to_withdraw_and_the_fixtures_then_stay(rtn, at):
    address = rtn.page(TEAMS).select('a[href$="/withdraw"]')[-1]["href"]
    assert "Matches that go" in text_of(rtn.submit(address))
    at("2026-09-27T14:00")
    assert "Give a reason." in text_of(rtn.submit(address))
    after = confirm(rtn, "withdraw", "The team is out as from round 2.", reason="The club asked.")
    assert "Birch 3 4A withdrew" in after
    assert "Play has begun" in after


def test_deleting_a_season_asks_for_its_name(rtn):
    address = rtn.page("/desk/season").select_one('a[href$="/delete"]')["href"]
    assert "Type 2026-27." in text_of(rtn.submit(address, {"name": "yes"}))
    after = text_of(rtn.submit(address, {"name": "2026-27"}))
    assert "No season yet" in after
    assert "Season deleted · rtn@example.org" in after
    assert rtn.get(address).status_code == 404


def test_a_team_that_withdrew_is_not_called_excluded_and_its_next_opponent_sees_why_it_has_no_match(app, browser):
    with app.app_context():
        season = any_season_named("2026-27")
        team = teams_of(season)["Birch 1"].id
        withdraw_team(actor("rtn"), season, team, "The club asked.")
    for page in (f"/teams/{team}", "/seasons/2026-27/series/1A"):
        text = text_of(browser().get(page))
        assert ("withdrew" in text, "excluded" in text) == (True, False)
    note = "Aster 1 – Birch 1 · Sun 27 Sept, 14:00 · not played"
    assert [note in text_of(browser(f"{club}-captain").get("/me/")) for club in ("aster", "birch")] == [True, False]
