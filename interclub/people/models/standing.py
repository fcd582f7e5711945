"""The dated records of a person's club, ratings, lapses and suspensions."""

from datetime import date
from enum import StrEnum

from sqlalchemy import ForeignKey, Index, false
from sqlalchemy.orm import Mapped, mapped_column

from interclub.core.database import Base, EnumText
from interclub.core.users import CLUB_ID
from interclub.rules.common.bars import Authority, BanCause, Bar, BarKind, ClubBan


class Attribute(StrEnum):
    CLUB = "club_id"
    NATIONAL_RATING = "national_rating"
    FIDE_RATING = "fide_rating"
    FOREIGN_RATING = "foreign_rating"


RATINGS = (Attribute.NATIONAL_RATING, Attribute.FIDE_RATING, Attribute.FOREIGN_RATING)


class DatedValue(Base):
    """A person's club, or one of their ratings, from a day until the next record of it."""

    __tablename__ = "dated_value"
    __table_args__ = (Index(None, "person_id", "source_id"), Index(None, "attribute", "value"))

    id: Mapped[int] = mapped_column(primary_key=True)
    person_id: Mapped[str] = mapped_column(ForeignKey("person.id"))
    attribute: Mapped[Attribute] = mapped_column(EnumText(Attribute))
    since: Mapped[date]
    #: None for no club, or unrated.
    value: Mapped[int | None] = mapped_column(CLUB_ID)
    source_id: Mapped[int | None] = mapped_column(ForeignKey("season.id"), index=True)
    #: Whether a member list gave it, which does not say how old its ratings are.
    imported: Mapped[bool] = mapped_column(server_default=false())
    #: The FIDE list that gave it, if one did. It goes when that list is removed.
    fide_list_day: Mapped[date | None]


class BarRow(Base):
    """A lapse, a suspension or an officer's ban. One by ruling has no row here: the ruling is its record."""

    __tablename__ = "bar"

    id: Mapped[int] = mapped_column(primary_key=True)
    person_id: Mapped[str] = mapped_column(ForeignKey("person.id"), index=True)
    kind: Mapped[BarKind] = mapped_column(EnumText(BarKind))
    first_day: Mapped[date | None]
    last_day: Mapped[date | None]
    source_id: Mapped[int | None] = mapped_column(ForeignKey("season.id"))
    authority: Mapped[Authority] = mapped_column(EnumText(Authority), server_default="")
    scope: Mapped[str] = mapped_column(server_default="")
    #: With the first day, it names the `BanRow` that this one follows.
    club_id: Mapped[int | None] = mapped_column(CLUB_ID)
    #: For the league's officers alone. No folder carries it.
    reason: Mapped[str] = mapped_column(server_default="")

    @property
    def record(self) -> Bar:
        return Bar(self.kind, self.first_day, self.last_day, self.authority, self.scope, self.club_id)


class BanRow(Base):
    """One period of a club's ban."""

    __tablename__ = "ban"

    id: Mapped[int] = mapped_column(primary_key=True)
    club_id: Mapped[int] = mapped_column(ForeignKey("club.id"), index=True)
    cause: Mapped[BanCause] = mapped_column(EnumText(BanCause))
    first_day: Mapped[date]
    #: The day before the first, if it was paid before it began.
    last_day: Mapped[date | None]
    reason: Mapped[str] = mapped_column(default="")
    #: The day on which the ledger ended it. It comes back if what was overdue then turns out to be unpaid after all.
    settled_on: Mapped[date | None]

    @property
    def record(self) -> ClubBan:
        return ClubBan(self.club_id, self.cause, self.first_day, self.last_day)


class Residence(Base):
    """Since when a foreigner lives in the country (art. 19). No list says so: an officer does."""

    __tablename__ = "residence"

    person_id: Mapped[str] = mapped_column(ForeignKey("person.id"), primary_key=True)
    since: Mapped[date]
