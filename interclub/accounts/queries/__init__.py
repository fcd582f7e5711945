"""Finding accounts, and who may see and manage them."""

from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Any

from sqlalchemy import Select, bindparam, or_, select
from sqlalchemy.orm import lazyload, selectinload

from interclub.core import outbox
from interclub.core.actor import VISITOR, Actor
from interclub.core.database import db
from interclub.core.language import _
from interclub.core.models import Mail, demo_folder
from interclub.core.users import CLUB_ROLES, GIVEN_BY_CLUBS, ClubRow, Grant, Role, User, users_with
from interclub.errors import ForbiddenError, NotFoundError
from interclub.rules.common.ids import shown_club
from interclub.seasons.models import TeamRow

MANAGERS = (Role.ADMIN, Role.RTN, Role.CLUB)
MAIL_FILTERS = {"unsent": outbox.UNSENT, "failed": outbox.FAILED}
#: A list of accounts names the club of each role.
_WITH_CLUBS = selectinload(User.grants).joinedload(Grant.club)
_PEOPLE: Select[Any, Role, User] = (
    select(Grant.club_id, Grant.role, User)
    .join(User)
    .where(User.active, Grant.role.in_(CLUB_ROLES), Grant.club_id.in_(bindparam("clubs", expanding=True)))
    .options(lazyload(User.grants))
    .order_by(User.id)
)


def may_grant(actor: Actor, role: Role, club_id: int | None) -> bool:
    if actor.has(Role.ADMIN):
        return True
    of_a_club = role in CLUB_ROLES or (role in GIVEN_BY_CLUBS and club_id is not None)
    return of_a_club and (actor.has(Role.RTN) or club_id in actor.clubs(Role.CLUB))


def require_grant(actor: Actor, role: Role, club_id: int | None) -> None:
    if not may_grant(actor, role, club_id):
        raise ForbiddenError(_("Your account may not give or take away that role."))


def grants_managed(actor: Actor, user: User) -> list[Grant]:
    return [grant for grant in user.grants if may_grant(actor, grant.role, grant.club_id)]


def sees(actor: Actor, user: User) -> bool:
    return actor.has(Role.ADMIN) or bool(grants_managed(actor, user))


def gives_unasked(actor: Actor, user: User | None) -> bool:
    """Whether a role from the actor needs no acceptance; None is an address without an account.

    A club's manager always makes an offer to a stranger, or the difference would tell who has an account.
    """
    return actor.has(Role.ADMIN, Role.RTN) if user is None else sees(actor, user)


def controls(actor: Actor, user: User) -> bool:
    """The account as a whole is in the hands of whoever manages every one of its roles."""
    return sees(actor, user) and len(grants_managed(actor, user)) == len(user.grants)


def require_control(actor: Actor, user: User) -> None:
    if not controls(actor, user):
        raise ForbiddenError(_("This account has roles that you do not manage. Ask the administrator."))


def account_for(actor: Actor, user_id: int) -> User:
    user = db.session.get(User, user_id)
    if user is None:
        raise NotFoundError(_("There is no such account."))
    if not sees(actor, user):
        raise ForbiddenError(_("This account has no role that you manage."))
    return user


def account_at(email: str) -> User | None:
    return db.session.scalar(select(User).where(User.email == email))


def clubs_managed(actor: Actor) -> Sequence[ClubRow]:
    query = select(ClubRow).order_by(ClubRow.name, ClubRow.id)
    if not actor.has(Role.ADMIN, Role.RTN):
        query = query.where(ClubRow.id.in_(actor.clubs(Role.CLUB)))
    return db.session.scalars(query).all()


def search(actor: Actor, text: str = "") -> Select[User]:
    """The accounts that the actor sees, with every word in their name, address, member number, role or club."""
    query = select(User).options(_WITH_CLUBS).order_by(User.email)
    managed = select(Grant.user_id).outerjoin(ClubRow)
    if not actor.has(Role.ADMIN):
        managed = managed.where(Grant.club_id.in_([club.id for club in clubs_managed(actor)]))
        query = query.where(User.id.in_(managed))
    for word in text.split():
        roles = [role for role in Role if role == word.lower()]
        holders = managed.where(ClubRow.name.icontains(word, autoescape=True) | Grant.role.in_(roles))
        own = (column.icontains(word, autoescape=True) for column in (User.name, User.email, User.person_id))
        query = query.where(or_(*own, User.id.in_(holders)))
    return query


def accounts_of(club_id: int) -> Sequence[User]:
    query = select(User).where(User.grants.any(club_id=club_id)).options(_WITH_CLUBS)
    return db.session.scalars(query.order_by(User.email)).all()


def contacts_of(teams: Collection[TeamRow]) -> dict[int, list[User]]:
    """By the team's id, whom an opponent should call: its captain, or else the club's people."""
    people = _people_of(teams)
    return {team.id: _contacts(team, people[team.club_id]) for team in teams}


def contacts_and_managers(teams: Collection[TeamRow]) -> list[User]:
    """Team by team, so somebody may come more than once."""
    people, found = _people_of(teams), []
    for team in teams:
        own = people[team.club_id]
        found += [*_contacts(team, own), *(user for user, roles in own.items() if Role.CLUB in roles)]
    return found


def _people_of(teams: Collection[TeamRow]) -> dict[int, dict[User, set[Role]]]:
    people: dict[int, dict[User, set[Role]]] = {team.club_id: {} for team in teams}
    for club_id, role, user in db.session.execute(_PEOPLE, {"clubs": list(people)}):
        people[club_id].setdefault(user, set()).add(role)
    return people


def _contacts(team: TeamRow, people: Collection[User]) -> list[User]:
    return [user for user in people if user.id == team.captain_id] or list(people)


def account_by_id(user_id: int) -> User:
    return db.session.get_one(User, user_id)


def club_by_id(club_id: int) -> ClubRow:
    club = db.session.get(ClubRow, club_id)
    if club is None:
        raise NotFoundError(_("There is no club %(club)s.", club=shown_club(club_id)))
    return club


def club_subject(club_id: int) -> str:
    """The audit subject of a club's roles and contacts."""
    return f"club:{club_id}"


def mail_to(text: str, show: str | None) -> Select[Mail]:
    """The mail with the text in its recipient's address, latest first. `show` may name one of `MAIL_FILTERS`."""
    query = select(Mail).where(Mail.recipient.icontains(text, autoescape=True)).order_by(Mail.id.desc())
    return query.where(MAIL_FILTERS[show]) if show in MAIL_FILTERS else query


def is_demo(folder: Path) -> bool:
    """Whether the database is a demo that was built in this data folder. A copy that is served elsewhere is not."""
    return demo_folder(db.session.connection()) == str(folder)


def account_subject(user: User) -> str:
    return f"account:{user.id}"


def why_role_stays(actor: Actor, user: User, held: Grant) -> str | None:
    """The league keeps an administrator, and a club does not leave itself without a manager."""
    if held.role is Role.ADMIN and _is_last(user, held):
        return _("This is the last administrator. Another one must have an account first.")
    if held.role is Role.CLUB and not actor.has(Role.ADMIN, Role.RTN) and _is_last(user, held):
        return _("This is the club's only manager. Another one must have accepted that role first.")
    return None


def why_account_stays(actor: Actor, user: User) -> str | None:
    """Whoever disables their own account cannot undo it, and so counts as having no office."""
    by = VISITOR if actor.user_id == user.id else actor
    return next(filter(None, (why_role_stays(by, user, held) for held in user.grants)), None)


def _is_last(user: User, held: Grant) -> bool:
    """Somebody who has only been invited may never turn up, and so does not count."""
    return user.active and not any(one.password for one in users_with([held.role], held.club_id) if one is not user)
