"""The links and offers by which somebody gets an account or a role."""

from collections.abc import Sequence
from datetime import timedelta

from sqlalchemy import select
from sqlalchemy.orm import joinedload

from interclub.accounts import queries
from interclub.core import clock, links
from interclub.core.actor import Actor
from interclub.core.database import db
from interclub.core.language import _
from interclub.core.users import Role, RoleOffer, User, users_with
from interclub.errors import NotFoundError

FIRST_ADMIN = "first-admin"
LIFETIME = timedelta(days=14)
PURPOSE = "invitation"


def invitation_link(user: User) -> str:
    return links.link("accounts.accept", token=links.sign(PURPOSE, user.fs_uniquifier))


def invited(token: str) -> User:
    key = links.signed_value(PURPOSE, token, LIFETIME)
    user = db.session.scalar(select(User).where(User.fs_uniquifier == key, User.active, User.password.is_(None)))
    if user is None:
        raise NotFoundError(_("This invitation has expired or was used already. Log in, or ask for a new one."))
    return user


def offer_with_token(token: str) -> RoleOffer | None:
    offer = db.session.scalar(select(RoleOffer).filter_by(token=token))
    return None if offer is None or has_expired(offer) else offer


def has_expired(offer: RoleOffer) -> bool:
    return clock.now() - offer.sent_at > LIFETIME


def offered_to(user: User) -> list[RoleOffer]:
    offers = db.session.scalars(select(RoleOffer).filter_by(email=user.email).order_by(RoleOffer.id))
    return [offer for offer in offers if not has_expired(offer)]


def awaited_by(actor: Actor, search: str = "", club_id: int | None = None) -> Sequence[RoleOffer]:
    """Of the clubs that the actor manages, or of one of them, with the words of `search` in their address or name."""
    managed = [club.id for club in queries.clubs_managed(actor) if club_id in (None, club.id)]
    query = select(RoleOffer).where(RoleOffer.club_id.in_(managed)).options(joinedload(RoleOffer.club))
    for word in search.split():
        query = query.where(
            RoleOffer.email.icontains(word, autoescape=True) | RoleOffer.name.icontains(word, autoescape=True)
        )
    return db.session.scalars(query.order_by(RoleOffer.email, RoleOffer.id)).all()


def first_admin_link() -> str | None:
    if users_with([Role.ADMIN]):
        return None
    return links.link("accounts.setup", token=links.sign(FIRST_ADMIN, FIRST_ADMIN))


def check_first_admin_link(token: str) -> None:
    if not links.signed_value(FIRST_ADMIN, token, LIFETIME) or users_with([Role.ADMIN]):
        raise NotFoundError(_("This link has expired, or the league has an administrator already."))
