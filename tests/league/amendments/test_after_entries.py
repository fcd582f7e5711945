"""A season whose teams come from entries and from last season's tables."""

import pytest

from interclub.core.database import db
from interclub.finance.models import EntryRow, balances, entries_where
from interclub.league.amendments.operations.seasons import delete_season
from interclub.league.amendments.operations.stages import reopen_entries
from interclub.league.amendments.operations.teams import add_team, move_team, withdraw_team
from interclub.league.amendments.queries.seasons import reasons_to_keep
from interclub.league.closing.models import decisions_of
from interclub.league.entries.models import wishes_of
from interclub.league.entries.operations.closing import close_entries
from interclub.league.entries.operations.wishes import add_wish
from interclub.league.members.operations.clubs import edit_club
from interclub.league.season_setup.operations import change_numbers
from interclub.rules.league.decision import is_final, published
from interclub.rules.league.site import Wish, WishKind
from interclub.seasons.models import season_named, teams_of
from tests.league.amendments.test_teams import preview
from tests.league.entries.entering import JULY, all_return, next_season, outlook, send
from tests.support import ended
from tests.support.league import ASTER, BIRCH, CEDAR, DUNE, actor, user


@pytest.fixture
def season(league, at):
    ended.add_ended(level=frozenset())
    ended.close()
    at(JULY)
    return next_season(ended.NAME)


def seats(season):
    return {team.line: (name, team.series.division) for name, team in teams_of(season).items()}


def movements():
    decisions = decisions_of(season_named(ended.NAME))
    return {one.team: one.to_division for one in published(decisions).placings}, is_final(decisions)


def test_fees_are_charged_with_the_entry_and_follow_each_change_by_offsetting_entries(league, at):
    at(JULY)
    season = next_season(None)

    def posted():
        return [(row.record.team, row.amount) for row in entries_where(EntryRow.season_id == season.id)]

    send(season, ASTER, new=[1, 5])
    assert posted() == [("Aster 1", 30500), ("Aster 2", 3000)]
    send(season, ASTER, new=[1])
    assert posted()[2:] == [("Aster 2", -3000)]
    change_numbers(actor("rtn"), season, {"divisions.1.entry_fee": "300"})
    assert posted()[3:] == [("Aster 1", -500)]
    close_entries(actor("rtn"), season)
    assert len(posted()) == 4


def test_closing_warns_of_a_provisional_name_and_of_a_team_that_is_alone(league, at):
    at(JULY)
    season = next_season(None)
    edit_club(actor("rtn"), season.name, ASTER, "Club 101")
    send(season, ASTER, new=[1, 5])
    send(season, BIRCH, new=[5])
    assert outlook(season).warnings == [
        "Club 101 has no real name yet, and its teams are named after it. Rename the club first.",
        "Club 101 1 is alone in division I, and has nobody to play.",
    ]


@pytest.mark.slow
def test_a_late_withdrawal_ends_as_a_timely_one_would_and_adding_the_team_undoes_it(season):
    all_return(season)
    close_entries(actor("rtn"), season)
    before = seats(season), balances(), movements()
    withdraw_team(actor("rtn"), season, teams_of(season)["Aster 1"].id)
    late = seats(season), balances(), movements()
    assert late[0]["101-2"] == ("Aster 1", 1)

    assert preview(reopen_entries, season).teams == []
    reopen_entries(actor("rtn"), season)
    assert movements() == (before[2][0], False)
    close_entries(actor("rtn"), season)
    assert (seats(season), balances(), movements()) == late

    add_team(actor("rtn"), season, ASTER, 1)
    assert (seats(season), balances(), movements()) == before


def test_a_vacancy_can_be_left_open(season):
    all_return(season)
    close_entries(actor("rtn"), season)
    shown = preview(withdraw_team, season, teams_of(season)["Cedar 1"].id, fill=False)
    assert (len(shown.teams), shown.movements, shown.divisions) == (1, [], {1: (2, 4)})


@pytest.mark.slow
def test_what_changed_after_closing_outlives_a_reopening(season):
    all_return(season)
    close_entries(actor("rtn"), season)
    add_team(actor("rtn"), season, CEDAR, 5)
    move_team(actor("rtn"), season, teams_of(season)["Aster 3"].id, 4)
    add_wish(actor("rtn"), season, CEDAR, Wish(WishKind.IN_TURN, ("Cedar 1", "Cedar 2")))
    before = seats(season), balances(), wishes_of(season)
    reopen_entries(actor("rtn"), season)
    close_entries(actor("rtn"), season)
    assert (seats(season), balances(), wishes_of(season)) == before


def test_deleting_the_season_gives_last_seasons_teams_their_places_back(season):
    before = movements()
    all_return(season)
    send(season, DUNE)
    close_entries(actor("rtn"), season)
    assert movements()[0]["Dune 1"] is None
    delete_season(actor("rtn"), season.name)
    assert movements() == before


def test_a_season_stays_while_the_next_entries_rest_on_it(season):
    all_return(season)
    assert "The entries of season 2027-28 rest on its tables." in reasons_to_keep(season_named(ended.NAME))


def test_the_captains_outlast_a_reopening(season):
    all_return(season)
    close_entries(actor("rtn"), season)
    teams_of(season)["Aster 2"].captain = user("aster-captain")
    db.session.commit()
    reopen_entries(actor("rtn"), season)
    close_entries(actor("rtn"), season)
    assert {name: one.captain for name, one in teams_of(season).items() if one.captain} == {
        "Aster 2": user("aster-captain")
    }
