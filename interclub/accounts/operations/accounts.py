"""Making accounts, giving and taking roles, and disabling."""

from sqlalchemy import delete, select

from interclub.accounts import queries
from interclub.accounts.operations import invitations, profiles
from interclub.accounts.queries import why_account_stays, why_role_stays
from interclub.accounts.queries.invitations import check_first_admin_link
from interclub.core import text
from interclub.core.actor import SYSTEM, Actor
from interclub.core.database import db
from interclub.core.language import _
from interclub.core.language.catalogue import SOURCE
from interclub.core.users import CLUB_ROLES, GIVEN_BY_CLUBS, ClubRow, Grant, Role, RoleOffer, User
from interclub.core.write import Write, writing
from interclub.errors import ForbiddenError, NotFoundError, UserError
from interclub.people.models.people import Person
from interclub.people.queries.search import stored_id
from interclub.people.queries.standing import ever_in
from interclub.rules.common.ids import shown_club
from interclub.seasons.models import TeamRow


def add_user(
    actor: Actor,
    email: str,
    role: Role,
    club_id: int | None = None,
    *,
    password: str | None = None,
    name: str = "",
    phone: str = "",
    member: str = "",
    language: str = SOURCE,
) -> User:
    """For whoever gives roles unasked; `role_offers.invite` is for every manager."""
    hashed = None if password is None else text.password_hash(password)
    with writing(actor) as write:
        return add(write, email, Role(role), club_id, hashed, name=name, phone=phone, member=member, language=language)


def add_first_admin(token: str, email: str, name: str, phone: str, password: str) -> User:
    hashed = text.password_hash(password)
    with writing(SYSTEM) as write:
        check_first_admin_link(token)
        return add(write, email, Role.ADMIN, None, hashed, name=name, phone=phone)


def edit_user(actor: Actor, user_id: int, *, email: str, name: str, phone: str, member: str) -> None:
    with writing(actor) as write:
        user = queries.account_for(actor, user_id)
        queries.require_control(actor, user)
        person_id = user.person_id if member.strip() == user.person_id else checked_member(actor, member)
        profiles.change(write, user, name=text.line(name), phone=text.phone(phone), person_id=person_id)
        _readdress(write, user, text.address(email))


def link_member(actor: Actor, user_id: int, member: str) -> None:
    """Refuses an account that has become another member's since the page was shown."""
    with writing(actor) as write:
        user = queries.account_for(actor, user_id)
        queries.require_control(actor, user)
        _link(write, user, checked_member(actor, member))


def add_role(actor: Actor, user_id: int, role: Role, club_id: int | None) -> None:
    with writing(actor) as write:
        user = queries.account_for(actor, user_id)
        check_role(actor, role, club_id)
        grant(write, user, role, club_id)


def remove_role(actor: Actor, user_id: int, grant_id: int) -> None:
    """No login is ended: each request reads the roles afresh."""
    with writing(actor) as write:
        user = queries.account_for(actor, user_id)
        held = next((held for held in user.grants if held.id == grant_id), None)
        if held is None:
            raise NotFoundError(_("This account does not have that role."))
        queries.require_grant(actor, held.role, held.club_id)
        if reason := why_role_stays(actor, user, held):
            raise UserError(reason)
        _audit_role(write, user, held, "removed")
        user.grants.remove(held)
        release_teams(write, user)


def set_active(actor: Actor, user_id: int, active: bool) -> None:
    with writing(actor) as write:
        user = queries.account_for(actor, user_id)
        queries.require_control(actor, user)
        if user.active == active:
            return
        if reason := why_account_stays(actor, user):
            raise UserError(reason)
        user.active = active
        profiles.end_sessions(user)
        write.audit(queries.account_subject(user), "account.enabled" if active else "account.disabled")
        release_teams(write, user)


def add(
    write: Write,
    email: str,
    role: Role,
    club_id: int | None,
    hashed: str | None = None,
    *,
    name: str = "",
    phone: str = "",
    member: str = "",
    language: str = SOURCE,
) -> User:
    """Adds the role if the account exists, and invites its holder if it has no password. A new one gets `language`."""
    check_role(write.actor, role, club_id)
    email, person_id = text.address(email), checked_member(write.actor, member)
    values = {key: value for key, value in {"name": text.line(name), "phone": text.phone(phone)}.items() if value}
    user = queries.account_at(email)
    if not queries.gives_unasked(write.actor, user):
        raise ForbiddenError(_("Your account may not give or take away that role."))
    if user is None:
        user = create(write, email, text.language(language), **values)
    elif hashed:
        # Whoever knows the password holds every role that the account is given later.
        write.actor.require(Role.ADMIN)
        profiles.change(write, user, **values)
    grant(write, user, role, club_id)
    if person_id not in (None, user.person_id):
        queries.require_control(write.actor, user)
        _link(write, user, person_id)
    if hashed:
        profiles.set_password(write, user, hashed)
    elif not user.password:
        invitations.invite(write, user)
    return user


def create(write: Write, email: str, language: str, **values: str) -> User:
    user = User(email=email, language=language, **values)
    db.session.add(user)
    db.session.flush()
    write.audit(queries.account_subject(user), "account.created", after={"email": email, **values}, personal=True)
    return user


def check_role(actor: Actor, role: Role, club_id: int | None) -> None:
    queries.require_grant(actor, role, club_id)
    if club_id is None:
        if role in CLUB_ROLES:
            raise UserError(_("The role %(role)s needs a club.", role=role))
    elif role not in GIVEN_BY_CLUBS:
        raise UserError(_("The role %(role)s is for the whole league, so it takes no club.", role=role))
    elif club_id not in db.session.scalars(select(ClubRow.id)).all():
        raise UserError(_("There is no club %(club)s.", club=shown_club(club_id)))


def grant(write: Write, user: User, role: Role, club_id: int | None, *, tell: bool = True) -> None:
    """It settles an offer of that role too."""
    if not user.active:
        raise UserError(_("The account %(email)s is disabled. It must be enabled first.", email=user.email))
    db.session.execute(delete(RoleOffer).filter_by(email=user.email, role=role, club_id=club_id))
    if (role, club_id) in Actor.of(user).grants:
        return
    added = Grant(role=role, club_id=club_id)
    user.grants.append(added)
    _audit_role(write, user, added, "added")
    if user.password and tell:
        write.mail([user], "role_added", grant=added)


def _audit_role(write: Write, user: User, held: Grant, verb: str) -> None:
    """On the account, and on the club whose role it is."""
    role = {"role": held.role.value, "club": held.club_id}
    entries = {queries.account_subject(user): role}
    if held.club_id is not None:
        entries[queries.club_subject(held.club_id)] = {"account": user.id, **role}
    for subject, values in entries.items():
        before, after = (None, values) if verb == "added" else (values, None)
        write.audit(subject, f"account.role-{verb}", before, after)


def keep_an_admin(leaving: User) -> None:
    if reason := why_account_stays(SYSTEM, leaving):
        raise UserError(reason)


def _link(write: Write, user: User, person_id: str | None) -> None:
    if user.person_id not in (None, person_id):
        raise UserError(
            _("The account %(email)s is that of member %(number)s.", email=user.email, number=user.person_id)
        )
    profiles.change(write, user, person_id=person_id)


def checked_member(actor: Actor, typed: str) -> str | None:
    """The member number, if the actor may link an account to it; None for an empty field."""
    if not (person_id := stored_id(typed)):
        return None
    if db.session.get(Person, person_id) is None:
        raise UserError(_("There is no member %(number)s.", number=person_id))
    if not actor.has(Role.ADMIN, Role.RTN) and person_id not in ever_in(actor.clubs(Role.CLUB)):
        raise UserError(_("Member %(number)s is not of your club.", number=person_id))
    return person_id


def _readdress(write: Write, user: User, email: str) -> None:
    """Whoever chooses the address can reset the password, so only the administrator may."""
    if email == user.email:
        return
    if not write.actor.has(Role.ADMIN):
        raise ForbiddenError(_("Only the administrator can change an account's address."))
    if queries.account_at(email):
        raise UserError(_("Another account has the address %(email)s.", email=email))
    profiles.change(write, user, email=email)
    profiles.end_sessions(user)
    if user.active and not user.password:
        invitations.invite(write, user)


def release_teams(write: Write, user: User) -> None:
    """Opponents must not be sent to somebody who has left the club."""
    left = select(TeamRow).where(TeamRow.captain_id == user.id, TeamRow.club_id.not_in(Actor.of(user).clubs()))
    for team in db.session.scalars(left).all():
        set_contact(write, team, None)


def set_contact(write: Write, team: TeamRow, user_id: int | None) -> None:
    if user_id != team.captain_id:
        before, after = ({"team": team.name, "account": value} for value in (team.captain_id, user_id))
        write.audit(queries.club_subject(team.club_id), "club.contact", before, after)
        team.captain_id = user_id
