from dataclasses import replace

import pytest

from interclub.core import paths
from interclub.core.actor import SYSTEM
from interclub.league.season_folder.operations.seasons import import_season, verify
from interclub.rules.league.rulebook import PinnedRulebook
from interclub.seasons.models import season_named
from tests.support.league import ASTER, DATES, small_season
from tests.support.pages import soup, text_of


def test_the_rtn_creates_a_season_and_a_refusal_keeps_what_was_typed(browser):
    rtn = browser("rtn")
    assert "Give the date of round 1" in text_of(rtn.page("/desk/season/new?source=rulebook:frbe-2016&first="))
    url = "/desk/season/new?source=rulebook:frbe-2016&first=2027-09-26"
    refused = soup(rtn.submit(url, {"name": "Next", "round_3": ""}))
    assert "“Round 3” needs a date" in text_of(refused)
    assert "Season Next is created" in text_of(rtn.submit(url, {"round_3": "2027-10-31"}, page=refused))
    saved = text_of(rtn.submit("/desk/season/Next/dates", {"name": "2027-28", "reserve_1": "2028-03-05"}))
    assert "Reserve date 1: 2028-03-05" in saved
    assert "Sun 31 Oct 2027" in text_of(browser("aster-captain").page(f"/me/clubs/{ASTER}/season/2027-28/dates"))


def test_a_change_to_a_running_season_is_shown_and_then_confirmed(browser):
    rtn, url = browser("rtn"), "/desk/season/2026-27/rules/divisions.4"
    invalid = soup(rtn.submit(url, {"divisions-4-entry_fee": "lots"}))
    assert invalid.select_one("[aria-invalid]")["value"] == "lots"
    shown = soup(rtn.submit(url, {"divisions-4-entry_fee": "32,50"}))
    assert "Aster owes €5.00 more" in text_of(shown)
    for _tap in range(2):
        saved = text_of(rtn.submit(url, form="#preview", page=shown))
        assert "Entry fee 32.50" in saved
        assert "History: 1 change" in saved


@pytest.mark.slow
def test_a_running_season_can_correct_the_reserve_cap_that_it_pinned(app, browser):
    text = (paths.RULEBOOKS / "frbe-2026.toml").read_text(encoding="utf-8")
    pinned = PinnedRulebook(text.replace("limit = 1600", "limit = 1700"))
    season = small_season("Later", tuple(day.replace(year=2027) for day in DATES))
    with app.app_context():
        import_season(SYSTEM, replace(season, pinned=pinned))
    rtn, url = browser("rtn"), "/desk/season/Later/rules/divisions.6"
    shown = soup(rtn.submit(url, {"divisions-6-eligibility-reserve-cap-limit": "1600"}))
    assert "Highest rating of a reserve 1600" in text_of(rtn.submit(url, form="#preview", page=shown))
    with app.app_context():
        assert (season_named("Later").rulebook.rules_in(6)["reserve-cap"].limit, verify()) == (1600, [])
