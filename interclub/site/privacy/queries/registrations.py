"""A person's registrations for events: those for them as a player, and those that they sent."""

from collections.abc import Collection, Sequence
from typing import Any

from sqlalchemy import ColumnElement, select

from interclub.core.database import db
from interclub.events.registration.models import RegisteredPlayer, RegistrationRow
from interclub.finance.models import BankLineRow
from interclub.site.privacy.queries.subjects import Subject


def registered_as(subject: Subject) -> Sequence[RegisteredPlayer]:
    own: ColumnElement[bool] = RegisteredPlayer.person_id.in_(subject.person_ids)
    own |= RegisteredPlayer.player_id.in_([one.id for one in subject.event_players()])
    own |= RegisteredPlayer.id.in_([subject.registered.id] if subject.registered else [])
    return db.session.scalars(select(RegisteredPlayer).where(own).order_by(RegisteredPlayer.id)).all()


def registrations_of(subject: Subject, addresses: Collection[str]) -> Sequence[RegistrationRow]:
    """A team's contact is not its players' own."""
    own = RegistrationRow.id.in_([one.registration_id for one in registered_as(subject)])
    which = (own & (RegistrationRow.team_name == "")) | RegistrationRow.email.in_(addresses)
    return db.session.scalars(select(RegistrationRow).where(which).order_by(RegistrationRow.id)).all()


def paid_by(registrations: Sequence[RegistrationRow]) -> list[BankLineRow]:
    """The payer is often a parent, whose name no other record has."""
    return [one.line for row in registrations if row.bill for one in row.bill.receipts if one.line]


def typed_details(subject: Subject) -> list[dict[str, Any]]:
    """The names under which they were registered, or the address from which they registered others."""
    names = [
        {name: getattr(one, name) for name in ("last_name", "first_name", "fide_id")} for one in registered_as(subject)
    ]
    return names + ([{"email": subject.sent.email, "phone": subject.sent.phone}] if subject.sent else [])
