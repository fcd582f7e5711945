"""FIDE's monthly rating lists, as far as they name the members. Names stay in `person`."""

from datetime import date, datetime

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from interclub.core.database import Base


class FideListRow(Base):
    __tablename__ = "fide_list"

    #: The first of its month.
    day: Mapped[date] = mapped_column(primary_key=True)
    imported_at: Mapped[datetime]


class FideEntryRow(Base):
    """A person's line on a list."""

    __tablename__ = "fide_entry"

    list_day: Mapped[date] = mapped_column(ForeignKey("fide_list.day"), primary_key=True)
    person_id: Mapped[str] = mapped_column(ForeignKey("person.id"), primary_key=True, index=True)
    #: The id that the line was found by. It counts only while that is the person's.
    fide_id: Mapped[int]
    rating: Mapped[int | None]
    title: Mapped[str]
    federation: Mapped[str]
    active: Mapped[bool]
    #: Rated since the list before.
    games: Mapped[int]
