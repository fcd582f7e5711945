"""What a page reads for all its rows at once is what the services read for one."""

import pytest

from interclub.accounts import queries as accounts_queries
from interclub.accounts.operations.accounts import add_user
from interclub.core.actor import SYSTEM
from interclub.core.database import db
from interclub.core.users import CLUB_ROLES, Role, users_with
from interclub.league.assessment import with_linked
from interclub.league.entries.operations import contacts
from interclub.league.models.matches import Fielded, matches_where
from interclub.league.rulings.queries import review
from interclub.seasons.models import latest_season
from tests.support.league import ASTER, BIRCH, CLUBS, match_of, player

pytestmark = pytest.mark.usefixtures("league")


def test_a_teams_contact_is_its_captain_or_else_the_people_of_its_club():
    match, captain = match_of("Aster 1"), add_user(SYSTEM, "first@example.org", Role.CAPTAIN, ASTER)
    contacts.set_contacts(SYSTEM, ASTER, {match.home_id: captain.id})
    teams = {team for one in matches_where() for team in one.teams}
    found = accounts_queries.contacts_of(teams)
    assert found.pop(match.home_id) == [captain]
    assert found == {team.id: list(users_with(CLUB_ROLES, team.club_id)) for team in teams - {match.home}}


def test_the_queue_judges_clubs_together_that_are_linked_by_a_chain_of_players():
    season, (third, fourth) = latest_season(), sorted(set(CLUBS) - {ASTER, BIRCH})
    for place, sharing in enumerate([(ASTER, third), (third, BIRCH)], 1):
        db.session.add_all(Fielded(season_id=season.id, person_id=player(ASTER, place), club_id=one) for one in sharing)
    circles = review._circles(season, {ASTER, fourth})
    assert circles == {frozenset({ASTER, BIRCH, third}), frozenset({fourth})}
    assert circles == {frozenset(with_linked(season, {club})) for club in (ASTER, fourth)}
