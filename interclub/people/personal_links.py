"""Personal links: whoever holds one speaks for one person to one club, without an account."""

import secrets
from dataclasses import dataclass
from datetime import datetime
from typing import Protocol, TypeVar
from urllib.parse import urljoin

from flask import request
from sqlalchemy import ForeignKey, delete, select
from sqlalchemy.orm import Mapped, mapped_column
from werkzeug import Response

from interclub.core.database import Base, db
from interclub.core.language import _
from interclub.core.links import link
from interclub.core.models import Mail
from interclub.core.users import ClubRow
from interclub.errors import NotFoundError
from interclub.people.models.people import Person

TOKEN_BYTES = 18
Linked = TypeVar("Linked", bound=Base)


class PersonalLink(Base):
    """Lets a person answer to one club without an account. It outlives the season."""

    __tablename__ = "personal_link"

    club_id: Mapped[int] = mapped_column(ForeignKey("club.id"), primary_key=True)
    person_id: Mapped[str] = mapped_column(ForeignKey("person.id"), primary_key=True)
    #: Kept as it is, so that a captain can send the same link again.
    token: Mapped[str] = mapped_column(unique=True)
    made_at: Mapped[datetime]


def links_of(club_id: int) -> dict[str, PersonalLink]:
    return {row.person_id: row for row in db.session.scalars(select(PersonalLink).filter_by(club_id=club_id))}


@dataclass(frozen=True)
class Holder:
    person: Person
    club: ClubRow


def holder_of(token: str) -> Holder:
    """A link that was revoked cannot be told from one that never existed."""
    query = select(Person, ClubRow).select_from(PersonalLink).join(Person).join(ClubRow)
    row = db.session.execute(query.where(PersonalLink.token == token)).first() if token.isascii() else None
    if row is None:
        raise NotFoundError(_("This link does not work, or not any more. Ask your captain for a new one."))
    return Holder(*row)


def new_token() -> str:
    """Hexadecimal, because messaging apps cut a link that ends in a dash or read underscores as italics."""
    return secrets.token_hex(TOKEN_BYTES)


def opened_by(model: type[Linked], token: str) -> Linked:
    """The row that has this `token`."""
    row = db.session.scalar(select(model).filter_by(token=token))
    if row is None:
        raise NotFoundError(_("This link does not work, or not any more."))
    return row


class LinkedRow(Protocol):
    """A row whose link is mailed to its own address only. One that changes its address gets a new link."""

    @property
    def token(self) -> str | None: ...

    @property
    def email(self) -> str: ...


def forget_mail(row: LinkedRow) -> None:
    """Deletes the mail that carries the row's link, and with it the address, when the link goes."""
    if row.token:
        db.session.execute(delete(Mail).where(Mail.recipient == row.email, Mail.body.contains(row.token)))


def forget(row: LinkedRow) -> None:
    forget_mail(row)
    db.session.delete(row)


def keep_private(response: Response) -> Response:
    """Keep a page out of caches and search engines: its links stand in for a password."""
    response.headers.update({"Cache-Control": "no-store", "X-Robots-Tag": "noindex, nofollow"})
    return response


def personal_address(token: str) -> str:
    """With no base address set, the one that the captain or organiser is using will do: only they see it."""
    return urljoin(request.host_url, link("personal.own", personal_token=token))
