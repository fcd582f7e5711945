"""What officers decided on the cases that the records bring up. Bans and suspensions are in `people`."""

from datetime import datetime

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from interclub.core.database import Base, JSONRecord
from interclub.rules.events.annulment import AnnulledGame


class AnnulmentRow(Base):
    """A member's results in one event are annulled (art. 3.e)."""

    __tablename__ = "annulment"

    player_id: Mapped[int] = mapped_column(ForeignKey("event_player.id", ondelete="CASCADE"), primary_key=True)
    event_id: Mapped[int] = mapped_column(ForeignKey("event.id"), index=True)
    person_id: Mapped[str] = mapped_column(ForeignKey("person.id"))
    at: Mapped[datetime]
    games: Mapped[tuple[AnnulledGame, ...]] = mapped_column(JSONRecord(tuple[AnnulledGame, ...]))


class DuesExemption(Base):
    """No dues are asked for this player in this season (art. 3.i). A charge has no row: the ledger is its record."""

    __tablename__ = "dues_exemption"

    season_id: Mapped[int] = mapped_column(ForeignKey("season.id"), primary_key=True)
    #: The origin that the charge would have had.
    origin: Mapped[str] = mapped_column(primary_key=True)
    #: None for an event's guest.
    person_id: Mapped[str | None] = mapped_column(ForeignKey("person.id"))
    foreign_licence: Mapped[bool]


class RatingAlert(Base):
    """The director was told that a player who is listed as unrated had a rating (art. 33.g)."""

    __tablename__ = "rating_alert"

    season_id: Mapped[int] = mapped_column(ForeignKey("season.id"), primary_key=True)
    person_id: Mapped[str] = mapped_column(ForeignKey("person.id"), primary_key=True)
    dismissed: Mapped[bool] = mapped_column(default=False)
