"""Lists in the order that a club files, and lists for each team."""

from interclub.core.actor import SYSTEM
from interclub.core.database import db
from interclub.core.write import writing
from interclub.league.models.lists import current_lists
from interclub.league.season_setup.operations import create_teams
from interclub.seasons.models import any_season_named
from tests.support.league import ASTER, player, prepare
from tests.support.other_league import SHAPE, other_season
from tests.support.pages import soup, text_of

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
