"""Who can log in, in which role, and for which club."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from uuid import uuid4

from flask_security.core import UserMixin
from sqlalchemy import BigInteger, ForeignKey, Integer, UniqueConstraint, bindparam, false, select
from sqlalchemy.orm import Mapped, joinedload, mapped_column, relationship

from interclub.core.database import Base, EnumText, JSONRecord, db


class Role(StrEnum):
    ADMIN = "admin"
    RTN = "rtn"
    TREASURER = "treasurer"
    RATINGS = "ratings"
    ARBITER = "arbiter"
    ORGANISER = "organiser"
    CLUB = "club"
    CAPTAIN = "captain"


#: The roles that are held for one club.
CLUB_ROLES = (Role.CLUB, Role.CAPTAIN)
#: The roles that a club can give. Its organiser runs its events, and has no part in its league matters.
GIVEN_BY_CLUBS = (*CLUB_ROLES, Role.ORGANISER)


#: See `rules.common.ids`.
CLUB_ID = BigInteger().with_variant(Integer, "sqlite")


class ClubRow(Base):
    __tablename__ = "club"

    id: Mapped[int] = mapped_column(CLUB_ID, primary_key=True, autoincrement=False)
    #: As its latest season has it.
    name: Mapped[str]


class Grant(Base):
    __tablename__ = "role_grant"

    id: Mapped[int] = mapped_column(primary_key=True)
    user_id: Mapped[int] = mapped_column(ForeignKey("account.id"), index=True)
    role: Mapped[Role] = mapped_column(EnumText(Role))
    club_id: Mapped[int | None] = mapped_column(ForeignKey("club.id"), index=True)
    club: Mapped[ClubRow | None] = relationship(viewonly=True)


class RoleOffer(Base):
    """A club's role that waits to be accepted. It goes by the address, whether or not that has an account."""

    __tablename__ = "role_offer"
    __table_args__ = (UniqueConstraint("email", "role", "club_id"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    email: Mapped[str]
    role: Mapped[Role] = mapped_column(EnumText(Role))
    club_id: Mapped[int] = mapped_column(ForeignKey("club.id"))
    #: These three are as the giver typed them.
    name: Mapped[str]
    language: Mapped[str]
    person_id: Mapped[str | None] = mapped_column(ForeignKey("person.id"))
    #: In the link of its mail.
    token: Mapped[str] = mapped_column(unique=True)
    sent_at: Mapped[datetime]
    club: Mapped[ClubRow] = relationship(viewonly=True)


@dataclass(frozen=True, repr=False)
class SecondFactor:
    """What an account shares with its holder's authenticator app."""

    secret: str
    #: The half minute of the latest code that was taken. Only a later one is taken next.
    used_step: int
    #: Hashes of the recovery codes that are left.
    recovery: tuple[str, ...]


class User(Base, UserMixin):
    __tablename__ = "account"

    id: Mapped[int] = mapped_column(primary_key=True)
    #: In lower case.
    email: Mapped[str] = mapped_column(unique=True)
    #: None until the invitation is accepted.
    password: Mapped[str | None]
    active: Mapped[bool] = mapped_column(default=True)
    fs_uniquifier: Mapped[str] = mapped_column(unique=True, default=lambda: uuid4().hex)
    name: Mapped[str] = mapped_column(default="")
    phone: Mapped[str] = mapped_column(default="")
    language: Mapped[str] = mapped_column(default="en")
    #: Until then, `language` is that of the invitation, or of the browser at the latest login.
    language_chosen: Mapped[bool] = mapped_column(default=False, server_default=false())
    person_id: Mapped[str | None] = mapped_column(ForeignKey("person.id"))
    invited_at: Mapped[datetime | None]
    second_factor: Mapped[SecondFactor | None] = mapped_column(JSONRecord(SecondFactor))
    grants: Mapped[list[Grant]] = relationship(cascade="all, delete-orphan", lazy="selectin")

    @property
    def roles(self) -> list[object]:  # type: ignore[override]
        """Flask-Security's roles cannot be held for one club, so `grants` takes their place."""
        return []

    @property
    def label(self) -> str:
        return self.name or self.email


_LOGGED_IN = select(User).where(User.fs_uniquifier == bindparam("login")).options(joinedload(User.grants))
_HOLDERS = select(Grant.user_id).where(
    Grant.role.in_(bindparam("roles", expanding=True)), Grant.club_id.is_not_distinct_from(bindparam("club"))
)
_USERS_WITH = select(User).where(User.active, User.id.in_(_HOLDERS)).order_by(User.id)


def user_of_login(uniquifier: str) -> User | None:
    return db.session.scalars(_LOGGED_IN, {"login": uniquifier}).unique().one_or_none()


def users_with(roles: Iterable[Role], club_id: int | None = None) -> Sequence[User]:
    return db.session.scalars(_USERS_WITH, {"roles": list(roles), "club": club_id}).all()
