"""A captain for each team of the invented league, and a login for each role."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from flask import current_app
from flask_security.utils import hash_password
from sqlalchemy import select

from interclub.core.actor import SYSTEM
from interclub.core.database import db
from interclub.core.models import DEMO_MARK
from interclub.core.text import DEMO_PASSWORD
from interclub.core.users import Grant, Role, User
from interclub.core.write import writing
from interclub.demo.featured import showcase
from interclub.rules.league.match import TeamName
from interclub.rules.league.season import Player, Season
from interclub.seasons.models import SeasonRow, TeamRow

MANAGER = "club@example.org"
#: No Belgian number starts with 000, so a tap on it rings nobody.
PHONE = "+32 000 00 {:02} {:02}"
OFFICIALS = {
    Role.RTN: "the national tournament director (RTN)",
    Role.ADMIN: "the administrator",
    Role.TREASURER: "the treasurer",
    Role.RATINGS: "the ratings officer",
    Role.ARBITER: "an arbiter",
    Role.ORGANISER: "an organiser",
}


@dataclass(frozen=True)
class Login:
    email: str
    about: str
    role: Role
    club_id: int | None = None
    #: The team of which it is the captain.
    team: TeamName | None = None


def logins_of(season: Season) -> Iterator[Login]:
    featured = showcase(season)
    home, away = next(match.teams for match in season.matches if match.key == featured.home_match)
    own, other = featured.club_id, featured.opponent_club_id
    yield Login("captain@example.org", f"the captain of {home}, at home today", Role.CAPTAIN, own, home)
    yield Login("opponent@example.org", f"the captain of {away}, the visitors", Role.CAPTAIN, other, away)
    yield Login(MANAGER, f"the manager of the club {season.clubs[own].name}", Role.CLUB, own)
    for role, about in OFFICIALS.items():
        yield Login(f"{role}@example.org", about, role)


def add_accounts(row: SeasonRow, captains: Mapping[TeamName, Player], logins: list[Login], phone: str = PHONE) -> None:
    """One write and one hash: one of each for every account would take most of a minute."""
    password = hash_password(DEMO_PASSWORD)
    emails = {login.team: login.email for login in logins if login.team}
    with writing(SYSTEM) as write:
        teams = [team for series in row.series for team in series.teams]
        users = [_official(login, password) for login in logins if not login.team]
        for team in teams:
            email = emails.get(team.name, f"team{team.id}@example.org")
            team.captain = _captain(team, captains[team.name], email, password, phone)
        db.session.add_all(users)
        write.audit("league", DEMO_MARK, after={"folder": str(current_app.config["SETTINGS"].data)})


def _official(login: Login, password: str) -> User:
    return User(email=login.email, password=password, grants=[Grant(role=login.role, club_id=login.club_id)])


def _captain(team: TeamRow, player: Player, email: str, password: str, phone: str) -> User:
    return User(
        email=email,
        password=password,
        name=f"{player.first_name} {player.last_name}",
        phone=phone.format(*divmod(team.id, 100)),
        person_id=player.id,
        grants=[Grant(role=Role.CAPTAIN, club_id=team.club_id)],
    )


def top_titulars(season: Season) -> dict[TeamName, Player]:
    entries = (entry for own in season.lists.values() for entry in reversed(own))
    return {entry.titular_of: season.players[entry.player_id] for entry in entries if entry.titular_of}


def featured_club() -> int:
    """Once the accounts are stored, this spares loading the season to ask `showcase`."""
    club_id = db.session.scalars(select(Grant.club_id).join(User).where(User.email == MANAGER)).one()
    assert club_id
    return club_id
