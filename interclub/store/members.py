"""A club's officers, and the transfers between clubs."""

from collections.abc import Sequence
from datetime import datetime
from enum import StrEnum

from sqlalchemy import ForeignKey, func, select
from sqlalchemy.orm import Mapped, mapped_column

from interclub.store.database import Base, Word, db
from interclub.store.people import Member, SeasonClub


class Office(StrEnum):
    """The committee of art. 3.a, and whoever runs the club's teams."""

    PRESIDENT = "president"
    VICE_PRESIDENT = "vice-president"
    SECRETARY = "secretary"
    TREASURER = "treasurer"
    TOURNAMENT_DIRECTOR = "tournament-director"
    INTERCLUB = "interclub"


class Officer(Base):
    """Holds the office until replaced, whatever the season."""

    __tablename__ = "officer"

    club_id: Mapped[int] = mapped_column(ForeignKey("club.id"), primary_key=True)
    office: Mapped[Office] = mapped_column(Word(Office), primary_key=True)
    name: Mapped[str]
    email: Mapped[str]
    phone: Mapped[str]


class Transfer(Base):
    __tablename__ = "transfer"

    id: Mapped[int] = mapped_column(primary_key=True)
    #: The season from which the player belongs to the new club.
    season_id: Mapped[int] = mapped_column(ForeignKey("season.id"))
    person_id: Mapped[str] = mapped_column(ForeignKey("person.id"))
    from_club_id: Mapped[int | None] = mapped_column(ForeignKey("club.id"))
    to_club_id: Mapped[int] = mapped_column(ForeignKey("club.id"))
    at: Mapped[datetime]


def officers_of(club_id: int) -> dict[Office, Officer]:
    return {row.office: row for row in db.session.scalars(select(Officer).where(Officer.club_id == club_id))}


def transfers_in(season_id: int, club_id: int | None = None) -> Sequence[Transfer]:
    """Latest first; with a club, those from it and to it."""
    query = select(Transfer).where(Transfer.season_id == season_id).order_by(Transfer.id.desc())
    if club_id is not None:
        query = query.where((Transfer.from_club_id == club_id) | (Transfer.to_club_id == club_id))
    return db.session.scalars(query).all()


def clubs_in(season_id: int) -> dict[int, SeasonClub]:
    query = select(SeasonClub).where(SeasonClub.season_id == season_id).order_by(SeasonClub.id)
    return {club.id: club for club in db.session.scalars(query)}


def member_counts(season_id: int) -> dict[int | None, int]:
    """By club, affiliated or not."""
    query = select(Member.club_id, func.count()).where(Member.season_id == season_id).group_by(Member.club_id)
    return {row[0]: row[1] for row in db.session.execute(query)}
