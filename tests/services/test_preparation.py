"""Where the steps that prepare a season meet each other, and the rest of the league."""

from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest

from interclub.errors import ForbiddenError, UserError
from interclub.rules.league.entry import new_teams
from interclub.services.actor import SYSTEM
from interclub.services.draw import grids, publishing, running
from interclub.services.entries import teams
from interclub.services.lists import editing, filing, loans
from interclub.services.lists.roll import Roll
from interclub.services.members import players
from interclub.services.members.progress import managed_clubs
from interclub.services.money.ledger import season_of
from interclub.services.planning import changing
from interclub.store.database import db
from interclub.store.draw import draw_of
from interclub.store.people import Member
from interclub.store.seasons import Stage, latest_season, teams_of
from tests.league import ASTER, BIRCH, CEDAR, CLUBS, actor, prepare

GRID = (Path(__file__).parents[1] / "draw" / "sample-grid.csv").read_bytes()


def accept_grid(season):
    grids.accept(SYSTEM, season.name, grids.upload(SYSTEM, season.name, GRID, "grid.csv"))


def test_clubs_with_a_manager_are_counted(league):
    assert managed_clubs() == set(CLUBS)


def test_the_ledger_page_shows_the_fees_of_a_season_in_preparation(app, browser):
    with app.app_context():
        prepare("2028-29")
        assert season_of(ASTER).name == "2026-27"
        prepare(with_teams=True)
    assert "Entries of 2027-28" in browser("treasurer").get("/money/clubs/101").text


def test_fixtures_whose_first_round_has_passed_are_not_published(league, at):
    season = prepare(with_teams=True)
    running.work(running.start(SYSTEM, season.name, seed=1))
    at("2027-09-26T14:00")
    with pytest.raises(UserError, match="new dates first"):
        publishing.publish(SYSTEM, season.name, draw_of(season).revision)
    assert (season.stage, len(season.series)) == (Stage.DRAW, 2)


def test_a_grid_continues_last_seasons_teams(league):
    teams_of(latest_season())["Aster 2"].line = "the old line"
    db.session.commit()
    season = prepare()
    accept_grid(season)
    assert teams_of(season)["Aster 2"].line == "the old line"


def test_a_grid_does_not_replace_what_clubs_have_entered(league):
    season = prepare()
    teams.enter(SYSTEM, season, ASTER, new_teams([5]))
    with pytest.raises(UserError, match="Close the entries first"):
        accept_grid(season)


def test_a_club_cannot_lend_a_player_who_has_left_it(league, at):
    season = prepare(with_teams=True)
    at("2027-08-10T12:00")
    loans.ask(actor("birch-club"), season, BIRCH, "10121")
    players.transfer(actor("rtn"), season.name, "10121", CEDAR, "Moved house.")
    with pytest.raises(ForbiddenError):
        loans.agree(actor("aster-club"), season, ASTER, "10121")


def test_a_suspension_reaches_the_season_that_is_being_prepared(league):
    season = prepare()
    players.set_standing(SYSTEM, "2026-27", "10101", suspended_from=date(2027, 1, 1), suspended_until=date(2028, 3, 1))
    assert db.session.get(Member, (season.id, "10101")).suspended_until == date(2028, 3, 1)


def test_an_earlier_last_day_fines_no_club_that_filed_in_time(league, at):
    season = prepare(with_teams=True)
    at("2027-09-10T12:00")
    roll = Roll(season, ASTER)
    filing.file_list(actor("aster-club"), season, ASTER, editing.starting_lines(roll), roll.state.version)
    with pytest.raises(UserError, match="in time"):
        changing.change_dates(SYSTEM, season, replace(changing.setup_of(season), lists_due=date(2027, 9, 9)))
    changing.change_dates(SYSTEM, season, replace(changing.setup_of(season), lists_due=date(2027, 9, 10)))
    assert season.lists_due == date(2027, 9, 10)
