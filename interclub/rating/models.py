"""The games that the rating lists counted, and the tournaments that are registered or sent in."""

from datetime import date, datetime

from sqlalchemy import ForeignKey, ForeignKeyConstraint, true
from sqlalchemy.orm import Mapped, mapped_column, relationship

from interclub.core.database import Base, EnumText, JSONRecord
from interclub.core.users import ClubRow
from interclub.events.models import EventRow
from interclub.rules.common.time_control import TimeControl
from interclub.rules.rating.lists import Basis

#: The round, its day, the starting numbers of White and Black, and their scores in halves.
Pairing = tuple[int, date, int, int, int, int]


class RatedGame(Base):
    """See `rules.rating.games.Game`. It stays as its list counted it; a `RatingCorrection` changes it."""

    __tablename__ = "rated_game"

    key: Mapped[str] = mapped_column(primary_key=True)
    list_day: Mapped[date] = mapped_column(ForeignKey("rating_list.day"), primary_key=True)
    group: Mapped[str] = mapped_column(index=True)
    day: Mapped[date] = mapped_column(index=True)
    event: Mapped[str]
    white_id: Mapped[str | None] = mapped_column(ForeignKey("person.id"), index=True)
    black_id: Mapped[str | None] = mapped_column(ForeignKey("person.id"), index=True)
    white_halves: Mapped[int]
    black_halves: Mapped[int]
    white_rating: Mapped[int | None]
    black_rating: Mapped[int | None]


class RatingCorrection(Base):
    """See `rules.rating.games.Correction`."""

    __tablename__ = "rating_correction"
    __table_args__ = (ForeignKeyConstraint(["key", "counted_in"], ["rated_game.key", "rated_game.list_day"]),)

    #: Of the list that carries it.
    list_day: Mapped[date] = mapped_column(ForeignKey("rating_list.day"), primary_key=True)
    key: Mapped[str] = mapped_column(primary_key=True)
    counted_in: Mapped[date] = mapped_column(primary_key=True)
    old_halves: Mapped[tuple[int, int]] = mapped_column(JSONRecord(tuple[int, int]))
    halves: Mapped[tuple[int, int] | None] = mapped_column(JSONRecord(tuple[int, int]))


class RatingBasis(Base):
    __tablename__ = "rating_basis"

    person_id: Mapped[str] = mapped_column(ForeignKey("person.id"), primary_key=True)
    basis: Mapped[Basis] = mapped_column(EnumText(Basis))


class RatingUpload(Base):
    __tablename__ = "rating_upload"

    #: Made from the games, so that a second copy has the same, or else from the id of its registration.
    id: Mapped[str] = mapped_column(primary_key=True)
    name: Mapped[str]
    first_day: Mapped[date]
    last_day: Mapped[date]
    uploaded_at: Mapped[datetime]
    pairings: Mapped[tuple[Pairing, ...]] = mapped_column(JSONRecord(tuple[Pairing, ...]))
    #: False while a club's file waits for the ratings officer.
    accepted: Mapped[bool] = mapped_column(server_default=true())
    players: Mapped[list["RatingEntrant"]] = relationship(
        cascade="all, delete-orphan", lazy="selectin", order_by=lambda: RatingEntrant.number
    )

    @property
    def group(self) -> str:
        return f"upload:{self.id}"

    @property
    def unmatched(self) -> list["RatingEntrant"]:
        return [player for player in self.players if not player.person_id and not player.outsider]


class RatingEntrant(Base):
    __tablename__ = "rating_entrant"

    upload_id: Mapped[str] = mapped_column(ForeignKey("rating_upload.id"), primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)
    #: As the file has them.
    name: Mapped[str]
    rating: Mapped[int | None]
    written_id: Mapped[str] = mapped_column(server_default="")
    person_id: Mapped[str | None] = mapped_column(ForeignKey("person.id"))
    #: Whoever sent the file has confirmed that this is no member.
    outsider: Mapped[bool]


class RatingReturn(Base):
    """A tournament that is registered for the rating, and whose results are therefore due."""

    __tablename__ = "rating_return"
    # The audit log and the reminders name it by id.
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: Mapped[int] = mapped_column(primary_key=True)
    #: None for a tournament of the federation.
    club_id: Mapped[int | None] = mapped_column(ForeignKey("club.id"), index=True)
    event_id: Mapped[int | None] = mapped_column(ForeignKey("event.id"), unique=True)
    upload_id: Mapped[str | None] = mapped_column(ForeignKey("rating_upload.id"), unique=True)
    responsible: Mapped[str]
    fide_rated: Mapped[bool]
    #: These five are empty for an event that is run here, which has its own.
    name: Mapped[str] = mapped_column(default="")
    days: Mapped[tuple[date, ...]] = mapped_column(JSONRecord(tuple[date, ...]), default=())
    arbiter: Mapped[str] = mapped_column(default="")
    time_control: Mapped[TimeControl | None] = mapped_column(JSONRecord(TimeControl))
    youth: Mapped[bool] = mapped_column(default=False)
    registered_at: Mapped[datetime]
    #: When the results were first complete.
    received_at: Mapped[datetime | None]
    cancelled_at: Mapped[datetime | None]
    cancelled_by_officer: Mapped[bool] = mapped_column(default=False)
    #: Whether the organisers were told that the event cannot count as it stands.
    warned: Mapped[bool] = mapped_column(default=False)
    club: Mapped[ClubRow | None] = relationship(lazy="joined")
    event: Mapped[EventRow | None] = relationship(lazy="selectin")
    upload: Mapped[RatingUpload | None] = relationship()

    @property
    def subject(self) -> str:
        """Its name in the audit log."""
        return f"return:{self.id}"


class ExemptEvent(Base):
    """An event from before art. 12.a was checked. It is rated on its organiser's word, until it is registered."""

    __tablename__ = "rating_exempt_event"

    event_id: Mapped[int] = mapped_column(ForeignKey("event.id"), primary_key=True, autoincrement=False)
