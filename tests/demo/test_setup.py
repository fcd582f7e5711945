import pytest
from flask_security.utils import verify_password

from interclub.core import clock
from interclub.core.database import db
from interclub.core.models import Mail
from interclub.core.users import Role, User
from interclub.demo.featured import showcase
from interclub.demo.setup import PASSWORD, set_up
from interclub.events.models import EventRow
from interclub.league.closing.queries import Closing
from interclub.league.season_folder.operations.seasons import stored_season, verify
from interclub.seasons.models import all_seasons, latest_season, teams_of


@pytest.mark.slow
def test_the_demo_has_a_login_per_role_and_a_captain_to_reach_per_team(empty_app):
    with empty_app.app_context():
        logins = set_up(clock.now())
        users = {user.email: user for user in db.session.query(User)}
        featured, teams = showcase(stored_season()), list(teams_of(latest_season()).values())

        def grants(user):
            return [(grant.role, grant.club_id) for grant in user.grants]

        assert {role for login in logins for role, _ in grants(users[login.email])} == set(Role)
        assert grants(users["club@example.org"]) == [(Role.CLUB, featured.club_id)]
        assert grants(users["captain@example.org"]) == [(Role.CAPTAIN, featured.club_id)]
        assert grants(users["opponent@example.org"]) == [(Role.CAPTAIN, featured.opponent_club_id)]
        (password,) = {user.password for user in users.values()}
        assert verify_password(PASSWORD, password)

        assert all(team.captain.name and grants(team.captain) == [(Role.CAPTAIN, team.club_id)] for team in teams)
        assert len({team.captain.phone for team in teams}) == len(teams)
        assert all(email.endswith("@example.org") for email in users)
        assert {mail.recipient for mail in db.session.query(Mail)} <= users.keys()
        assert verify() == []
        events = db.session.query(EventRow).all()
        assert len({row.preset_name for row in events}) == 8
        assert {bool(row.finished_at) for row in events} == {False, True}
        assert [row.club_id for row in events if row.preset_name == "keizer"] == [featured.club_id]

        running, earlier = all_seasons()
        waiting = Closing.load(earlier, clock.now())
        (level,) = waiting.preview.levels
        assert (running.name, earlier.archived, level.due) == (stored_season().name, False, True)
        assert {waiting.season.teams[team].club_id for team in level.teams} == {
            featured.club_id,
            featured.opponent_club_id,
        }
        assert not waiting.preview.unplayed
        assert not waiting.judgement.findings
