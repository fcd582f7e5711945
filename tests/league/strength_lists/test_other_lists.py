"""Lists in the order that a club files, and lists for each team."""

import re
from dataclasses import replace

import pytest

from interclub.core import clock
from interclub.core.actor import SYSTEM
from interclub.core.database import db
from interclub.core.files.problems import ValidationProblems
from interclub.core.write import writing
from interclub.league.models.lists import current_lists
from interclub.league.season_folder.operations.seasons import import_season
from interclub.league.season_setup.operations import create_teams
from interclub.league.strength_lists.formats import read_player_list
from interclub.league.strength_lists.queries.importing import compare
from interclub.rating.queries.reports import player_list
from interclub.rules.league.season import in_order
from interclub.seasons.models import any_season_named
from tests.support.apps import add_accounts
from tests.support.league import ASTER, DATES, enter, match_of, player, prepare
from tests.support.other_league import SHAPE, other_season
from tests.support.pages import client_of, soup, text_of

ADDRESS = f"/me/clubs/{ASTER}/lists/2027-28"


def season_with(app, at, lists):
    with app.app_context():
        last = other_season({"lists": lists})
        row = prepare(last=last)
        row.overrides = SHAPE | {"lists": lists}
        db.session.commit()
        with writing(SYSTEM) as write:
            create_teams(write, row, list(last.teams.values()))
            write.housekeeping()
    at("2027-08-10T20:00")


def filed(app):
    with app.app_context():
        return current_lists(any_season_named("2027-28").id)[ASTER]


def test_a_club_files_its_own_order_and_sees_only_real_ratings(app, browser, at):
    season_with(app, at, {"order": "filed", "additions": {"any_time": True, "at_the_end": True}})
    club, rtn = browser("aster-club"), browser("rtn")
    assert not any(words in text_of(club.page(ADDRESS)) for words in ("adjusted", "allowed:", "Fit the ratings"))
    moved = soup(club.submit(ADDRESS, {f"place-{player(ASTER, 20)}": "1", "action": "fit"}))
    moved.select_one(f'[name="listed-{player(ASTER, 2)}"]').decompose()
    moved = soup(club.submit(ADDRESS, {"action": "titulars"}, page=moved))
    assert "The list is filed." in text_of(club.submit(ADDRESS, {"action": "file"}, page=moved))
    assert (filed(app)[0].player_id, filed(app)[0].titular_of) == (player(ASTER, 20), "Aster 1")
    rtn.submit("/desk/lists/2027-28", form='form[action$="publish"]')
    shown = text_of(browser().page(f"/seasons/2027-28/lists/{ASTER}"))
    assert "Aster20 Titular of team 1 1800" in shown
    club.submit(f"{ADDRESS}/additions", form="#add")
    assert filed(app)[-1].player_id == player(ASTER, 2)


@pytest.fixture
def in_filed_order(empty_app):
    """Each list is upside down, and its numbers are the only ones from 7700 to 7799."""
    season = other_season({"lists": {"order": "filed"}})
    lists = {
        club: in_order(replace(entry, adjusted_rating=7700 + place) for place, entry in enumerate(entries))
        for club, entries in season.lists.items()
    }
    with empty_app.app_context():
        import_season(SYSTEM, replace(season, lists=lists))
        add_accounts()
    return empty_app


@pytest.mark.slow
def test_the_number_that_keeps_a_filed_order_is_shown_nowhere(in_filed_order, at, printed_as_text):
    app, club = in_filed_order, f"/seasons/2026-27/clubs/{ASTER}"
    at(f"{DATES[0]}T20:00")
    with app.app_context():
        enter("Aster 3", "====")
        match = match_of("Aster 3", 1).id
    lists = ["/seasons/2026-27/lists.csv", "/desk/lists/2026-27"]
    addresses = [*lists, club, f"{club}/list.pdf", f"/api/v1{club}/list", f"/players/{player(ASTER, 13)}"]
    addresses += [f"/matches/{match}", f"{club}/lineups/{DATES[1]}", f"/seasons/2026-27/lists/{ASTER}"]
    rtn = client_of(app, "rtn")
    for address in addresses:
        response = rtn.get(address, follow_redirects=True)
        shown = text_of(response) if response.mimetype == "text/html" else response.text
        assert (address, response.status_code, re.findall(r"\b77[0-2]\d\b", shown)) == (address, 200, [])


def test_the_workbook_of_a_filed_order_has_real_ratings_and_is_read_by_its_rows(in_filed_order):
    with in_filed_order.app_context():
        season = any_season_named("2026-27")
        data = player_list(season, current_lists(season.id), ASTER)
        lines = read_player_list(data, "lists.xlsx", ValidationProblems())
        assert [one.entry.adjusted_rating for one in lines] == [one.entry.national_rating for one in lines]
        assert compare(season, lines, "lists.xlsx", ValidationProblems(), clock.now()).clubs == {}
        lines.insert(0, lines.pop(5))
        moved = compare(season, lines, "lists.xlsx", ValidationProblems(), clock.now()).clubs[ASTER].entries
        assert [one.player_id for one in moved] == [one.entry.player_id for one in lines]


def test_with_team_lists_each_player_needs_a_team(app, browser, at):
    season_with(app, at, {"squad": "team", "size": 10, "additions": {"any_time": True}})
    club, last = browser("aster-club"), player(ASTER, 21)
    assert "needs a team" in text_of(club.submit(ADDRESS, {"action": "file"}))
    page = club.page(ADDRESS)
    page.select_one(f'[name="listed-{last}"]').decompose()
    spare = {f"titular-{player(ASTER, place)}": "Aster 3" for place in range(17, 21)}
    assert "The list is filed." in text_of(club.submit(ADDRESS, spare | {"action": "file"}, page=page))
    browser("rtn").submit("/desk/lists/2027-28", form='form[action$="publish"]')
    club.submit(f"{ADDRESS}/additions", {"rating": "1780", "team": "Aster 2"}, form="#add")
    assert (filed(app)[-1].player_id, filed(app)[-1].titular_of) == (last, "Aster 2")
