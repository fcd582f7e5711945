"""A club's page of contacts, before its first season runs."""

from interclub.core.actor import SYSTEM
from interclub.core.write import writing
from interclub.league.members.operations.clubs import add_club
from interclub.league.season_setup.operations import create_teams
from interclub.rules.league.season import Team
from interclub.seasons.models import any_season_named
from tests.support.league import prepare
from tests.support.pages import text_of


def test_a_new_club_has_its_venue_and_then_its_contacts_while_the_season_is_prepared(app, browser):
    with app.app_context():
        prepare()
        add_club(SYSTEM, "2027-28", 105, "Elm")
    rtn = browser("rtn")
    page = rtn.page("/manage/clubs/105")
    assert "Season 2027-28 is being prepared" in text_of(page)
    assert "2027-28" in page.select_one("#venues a")["href"]
    with app.app_context(), writing(SYSTEM) as write:
        write.housekeeping()
        create_teams(write, any_season_named("2027-28"), [Team("Elm 1", 105, 5, "A", 1)])
    assert "Contact for Elm 1 Nobody yet" in text_of(rtn.page("/manage/clubs/105"))
    assert "The contacts are saved" in text_of(rtn.submit("/manage/clubs/105"))
