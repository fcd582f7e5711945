"""Where the steps that prepare a season meet each other, and the rest of the league."""

from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest

from interclub.core.actor import SYSTEM
from interclub.core.database import db
from interclub.errors import UserError
from interclub.finance.queries.ledgers import season_of
from interclub.league.draw import operations as draw_operations
from interclub.league.entries.operations import teams
from interclub.league.members.operations import players
from interclub.league.members.queries.progress import managed_clubs
from interclub.league.season_setup import operations as season_setup_operations
from interclub.league.strength_lists.operations import filing, loans
from interclub.league.strength_lists.queries import editing
from interclub.league.strength_lists.queries.club_list import ClubList
from interclub.rules.league.entry import new_teams
from interclub.seasons.models import Stage, latest_season, teams_of
from tests.support.league import ASTER, BIRCH, CEDAR, CLUBS, actor, prepare

GRID = (Path(__file__).parent / "draw" / "sample-grid.csv").read_bytes()


def accept_grid(season):
    draw_operations.upload(SYSTEM, season.name, GRID, "grid.csv")
    draw_operations.accept(SYSTEM, season.name)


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
    draw_operations.work(draw_operations.start(SYSTEM, season.name, seed=1))
    at("2027-09-26T14:00")
    with pytest.raises(UserError, match="new dates first"):
        draw_operations.publish(SYSTEM, season.name)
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
    with pytest.raises(UserError, match="No club is asking"):
        loans.agree(actor("aster-club"), season, ASTER, "10121")
    assert not loans.ask(actor("birch-club"), season, BIRCH, "10121").agreed
    loans.agree(actor("cedar-club"), season, CEDAR, "10121")


def test_an_earlier_last_day_fines_no_club_that_filed_in_time(league, at):
    season = prepare(with_teams=True)
    at("2027-09-10T12:00")
    roll = ClubList(season, ASTER)
    filing.file_list(actor("aster-club"), season, ASTER, editing.starting_lines(roll), roll.state.version)
    with pytest.raises(UserError, match="in time"):
        season_setup_operations.change_dates(
            SYSTEM, season, replace(season_setup_operations.setup_of(season), lists_due=date(2027, 9, 9))
        )
    season_setup_operations.change_dates(
        SYSTEM, season, replace(season_setup_operations.setup_of(season), lists_due=date(2027, 9, 10))
    )
    assert season.lists_due == date(2027, 9, 10)
