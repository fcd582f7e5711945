"""Roles that are offered to an address. Until one is accepted, nothing tells its giver whether there is an account."""

import secrets

from sqlalchemy import delete, select

from interclub.accounts import queries
from interclub.accounts.operations import accounts, profiles
from interclub.accounts.queries.invitations import LIFETIME, offer_with_token
from interclub.core import links, text
from interclub.core.actor import VISITOR, Actor
from interclub.core.database import db
from interclub.core.language import _
from interclub.core.language.catalogue import SOURCE
from interclub.core.models import Mail
from interclub.core.users import Role, RoleOffer, User
from interclub.core.write import Write, writing
from interclub.errors import ForbiddenError, NotFoundError

OFFERED, WITHDRAWN, DECLINED = "club.role-offered", "club.offer-withdrawn", "club.offer-declined"


def invite(
    actor: Actor,
    email: str,
    role: Role,
    club_id: int | None,
    *,
    name: str = "",
    member: str = "",
    language: str = SOURCE,
) -> User | None:
    """Gives the role where the actor may do so unasked, and returns the account. Otherwise it offers the role."""
    with writing(actor) as write:
        return invite_within(write, email, role, club_id, name=name, member=member, language=language)


def invite_within(
    write: Write,
    email: str,
    role: Role,
    club_id: int | None,
    *,
    name: str = "",
    member: str = "",
    language: str = SOURCE,
) -> User | None:
    actor = write.actor
    accounts.check_role(actor, role, club_id)
    email = text.address(email)
    if club_id is None or queries.gives_unasked(actor, queries.account_at(email)):
        return accounts.add(write, email, role, club_id, name=name, member=member, language=language)
    key = {"email": email, "role": role, "club_id": club_id}
    offer = db.session.scalar(select(RoleOffer).filter_by(**key)) or RoleOffer(**key, token=secrets.token_urlsafe())
    offer.name, offer.language = text.line(name), text.language(language)
    offer.person_id = accounts.checked_member(actor, member)
    _send(write, offer)
    return None


def send_again(actor: Actor, offer_id: int) -> None:
    with writing(actor) as write:
        _send(write, _managed(actor, offer_id))


def withdraw(actor: Actor, offer_id: int) -> None:
    with writing(actor) as write:
        _drop(write, _managed(actor, offer_id), WITHDRAWN)


def decline(token: str) -> None:
    """In nobody's name, since the club reads its history."""
    with writing(VISITOR) as write:
        _drop(write, _open(token), DECLINED)


def accept(actor: Actor, token: str) -> None:
    """With the account that has the offer's address."""
    with writing(actor) as write:
        offer = _open(token)
        user = queries.account_at(offer.email)
        if user is None or user.id != actor.user_id:
            raise ForbiddenError(_("This invitation is for %(email)s. Log in with that address.", email=offer.email))
        _take(write, user, offer)


def accept_as_new(token: str, name: str, phone: str, password: str) -> User:
    """For an address that cannot log in yet. The link never sets the password of an account that has one."""
    hashed = text.password_hash(password)
    with writing(VISITOR) as write:
        offer = _open(token)
        user = queries.account_at(offer.email) or accounts.create(write, offer.email, offer.language)
        if user.password:
            raise ForbiddenError(_("This invitation is for %(email)s. Log in with that address.", email=offer.email))
        write.actor = Actor.of(user)
        _take(write, user, offer)
        profiles.change(write, user, name=text.line(name), phone=text.phone(phone))
        profiles.set_password(write, user, hashed)
    return user


def _open(token: str) -> RoleOffer:
    if (offer := offer_with_token(token)) is None:
        raise NotFoundError(_("This invitation has expired or was used already. Log in, or ask for a new one."))
    return offer


def _managed(actor: Actor, offer_id: int) -> RoleOffer:
    if (offer := db.session.get(RoleOffer, offer_id)) is None:
        raise NotFoundError(_("This invitation was answered or withdrawn already."))
    queries.require_grant(actor, offer.role, offer.club_id)
    return offer


def _send(write: Write, offer: RoleOffer) -> None:
    offer.sent_at = write.now
    db.session.add(offer)
    _audit(write, offer, OFFERED)
    reader = queries.account_at(offer.email) or User(email=offer.email, language=offer.language)
    address = links.link("accounts.accept", token=offer.token)
    write.mail([reader], "role_offered", offer=offer, address=address, days=LIFETIME.days)


def _take(write: Write, user: User, offer: RoleOffer) -> None:
    if offer.person_id and not user.person_id:
        profiles.change(write, user, person_id=offer.person_id)
    accounts.grant(write, user, offer.role, offer.club_id, tell=False)


def _drop(write: Write, offer: RoleOffer, action: str) -> None:
    """With its mail, so that nothing is kept of somebody who never took part."""
    _audit(write, offer, action)
    its_mail = (Mail.recipient == offer.email, Mail.body.contains(offer.token, autoescape=True))
    db.session.execute(delete(Mail).where(*its_mail))
    db.session.delete(offer)


def _audit(write: Write, offer: RoleOffer, action: str) -> None:
    write.audit(queries.club_subject(offer.club_id), action, after={"role": offer.role.value, "club": offer.club_id})
