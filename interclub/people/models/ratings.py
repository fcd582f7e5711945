"""The published rating lists. Names stay in `person`."""

from collections.abc import Sequence
from datetime import date, datetime
from typing import Any

from sqlalchemy import ForeignKey, Index, select
from sqlalchemy.orm import Mapped, mapped_column, relationship

from interclub.core.database import Base, EnumText, db
from interclub.core.language import _
from interclub.core.users import CLUB_ID
from interclub.errors import NotFoundError
from interclub.people.models.people import Person
from interclub.rules.rating.player import Method
from interclub.rules.rating.settings import RatingRules


class RatingList(Base):
    __tablename__ = "rating_list"

    day: Mapped[date] = mapped_column(primary_key=True)
    settings: Mapped[dict[str, Any]]
    published_at: Mapped[datetime]

    @property
    def rules(self) -> RatingRules:
        return RatingRules.model_validate(self.settings)


class RatingEntry(Base):
    """See `rules.rating.lists.Entry`."""

    __tablename__ = "rating_entry"
    __table_args__ = (Index(None, "list_day", "place"),)

    list_day: Mapped[date] = mapped_column(ForeignKey("rating_list.day"), primary_key=True)
    person_id: Mapped[str] = mapped_column(ForeignKey("person.id"), primary_key=True, index=True)
    rating: Mapped[int | None]
    games: Mapped[int]
    opponents: Mapped[int]
    halves: Mapped[int]
    category: Mapped[str]
    affiliated: Mapped[bool]
    club_id: Mapped[int | None] = mapped_column(CLUB_ID)
    method: Mapped[Method] = mapped_column(EnumText(Method))
    previous: Mapped[int | None]
    played: Mapped[int]
    k: Mapped[int | None]
    calculated: Mapped[int | None]
    place: Mapped[int | None]
    corrected: Mapped[int | None]
    person: Mapped[Person] = relationship(lazy="joined", innerjoin=True)


def rating_lists() -> Sequence[RatingList]:
    """Latest first."""
    return db.session.scalars(select(RatingList).order_by(RatingList.day.desc())).all()


def rating_list(day: date) -> RatingList:
    found = next((one for one in rating_lists() if one.day == day), None)
    if found is None:
        raise NotFoundError(_("No rating list has been published for that day."))
    return found
