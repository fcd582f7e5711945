"""The dated records of a person's club, ratings, lapses and suspensions."""

from datetime import date
from enum import StrEnum

from sqlalchemy import ForeignKey, Index, false
from sqlalchemy.orm import Mapped, mapped_column

from interclub.core.database import Base, EnumText
from interclub.core.users import CLUB_ID
from interclub.rules.common.bars import Bar, BarKind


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
    """A lapse or a suspension. One by ruling has no row here: the ruling is its record."""

    __tablename__ = "bar"

    id: Mapped[int] = mapped_column(primary_key=True)
    person_id: Mapped[str] = mapped_column(ForeignKey("person.id"), index=True)
    kind: Mapped[BarKind] = mapped_column(EnumText(BarKind))
    first_day: Mapped[date | None]
    last_day: Mapped[date | None]
    source_id: Mapped[int | None] = mapped_column(ForeignKey("season.id"))

    @property
    def record(self) -> Bar:
        return Bar(self.kind, self.first_day, self.last_day)
