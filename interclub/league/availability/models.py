"""Who can play when."""

from datetime import date, datetime

from sqlalchemy import ForeignKey, select
from sqlalchemy.orm import Mapped, mapped_column

from interclub.core.database import Base, db


class Answer(Base):
    """The latest word on a player and a day. A match that moves to another day is a new question."""

    __tablename__ = "availability"

    season_id: Mapped[int] = mapped_column(ForeignKey("season.id"), primary_key=True)
    club_id: Mapped[int] = mapped_column(ForeignKey("club.id"), primary_key=True)
    #: In the league's time zone.
    day: Mapped[date] = mapped_column(primary_key=True)
    person_id: Mapped[str] = mapped_column(ForeignKey("person.id"), primary_key=True)
    #: None once the answer is taken back.
    available: Mapped[bool | None]
    revision: Mapped[int]
    at: Mapped[datetime]
    #: Given through the player's own link, rather than by a captain.
    by_player: Mapped[bool]


def answers(season_id: int, club_id: int, day: date) -> dict[str, bool]:
    """By player id; whoever has not answered is absent. For a match that was moved, ask for the day it is played."""
    query = select(Answer.person_id, Answer.available).filter_by(season_id=season_id, club_id=club_id, day=day)
    return {player: available for player, available in db.session.execute(query) if available is not None}


def answers_where(season_id: int, club_id: int, **others: object) -> dict[tuple[date, str], Answer]:
    """By day and player, those taken back too."""
    query = select(Answer).filter_by(season_id=season_id, club_id=club_id, **others)
    return {(row.day, row.person_id): row for row in db.session.scalars(query)}
