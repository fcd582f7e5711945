"""An event's terms of registration, and who has registered."""

from datetime import date, datetime
from enum import StrEnum

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from interclub.core.database import Base, EnumText, JSONRecord
from interclub.finance.models import BillRow
from interclub.rules.events.registration import EventFees


class RegistrationTerms(Base):
    """An event without this row has no form."""

    __tablename__ = "event_registration_terms"

    event_id: Mapped[int] = mapped_column(ForeignKey("event.id"), primary_key=True)
    is_open: Mapped[bool]
    #: The last day to register, and to pay.
    closes_on: Mapped[date]
    #: None for as many as the event takes.
    places: Mapped[int | None]
    needs_approval: Mapped[bool]
    youth_form: Mapped[bool]
    fees: Mapped[EventFees] = mapped_column(JSONRecord(EventFees))
    paid_to_organiser: Mapped[bool]
    holder: Mapped[str]
    iban: Mapped[str]
    #: The youth director's address, and when the field went there.
    director_email: Mapped[str]
    field_sent_at: Mapped[datetime | None]


class RegistrationState(StrEnum):
    UNCONFIRMED = "unconfirmed"
    TO_APPROVE = "to-approve"
    WAITING = "waiting"
    PLACED = "placed"
    WITHDRAWN = "withdrawn"
    REFUSED = "refused"
    #: A reserve for whom no place came.
    UNUSED = "unused"


#: Those that may still get a place.
RESERVES = (RegistrationState.TO_APPROVE, RegistrationState.WAITING)
LIVE = (*RESERVES, RegistrationState.PLACED)


class RegisteredPlayer(Base):
    """As the form was filled in. Of a member it holds no name, and nothing that was taken from the member list."""

    __tablename__ = "event_registration_player"
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: Mapped[int] = mapped_column(primary_key=True)
    event_id: Mapped[int] = mapped_column(ForeignKey("event.id"), index=True)
    registration_id: Mapped[int] = mapped_column(ForeignKey("event_registration.id"), index=True)
    position: Mapped[int]
    person_id: Mapped[str | None] = mapped_column(ForeignKey("person.id"), index=True)
    last_name: Mapped[str]
    first_name: Mapped[str]
    club: Mapped[str]
    sex: Mapped[str]
    nationality: Mapped[str]
    birth_date: Mapped[date | None]
    fide_id: Mapped[int | None]
    fide_rating: Mapped[int | None]
    #: Empty for the one that their age gives.
    category: Mapped[str]
    #: A guest's wish to be shown by initials.
    initials: Mapped[bool]
    #: Set while they are checked in.
    player_id: Mapped[int | None] = mapped_column(ForeignKey("event_player.id", ondelete="SET NULL"), index=True)


class RegistrationRow(Base):
    """Of one player, or of one team. It holds a place; checking in makes an entrant of it."""

    __tablename__ = "event_registration"
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: Mapped[int] = mapped_column(primary_key=True)
    event_id: Mapped[int] = mapped_column(ForeignKey("event.id"), index=True)
    state: Mapped[RegistrationState] = mapped_column(EnumText(RegistrationState), index=True)
    sent_at: Mapped[datetime]
    #: It orders the waiting list.
    queued_at: Mapped[datetime]
    #: Of the personal link; None once the contact is erased.
    token: Mapped[str | None] = mapped_column(unique=True)
    #: Empty for somebody whom the organiser registered without one.
    email: Mapped[str]
    language: Mapped[str]
    phone: Mapped[str]
    address: Mapped[str]
    club_email: Mapped[str]
    team_name: Mapped[str]
    #: As they were announced when it was sent, so that no later surcharge reaches it.
    fees: Mapped[EventFees] = mapped_column(JSONRecord(EventFees))
    late: Mapped[bool]
    #: The names of the reductions that were ticked.
    claims: Mapped[tuple[str, ...]] = mapped_column(JSONRecord(tuple[str, ...]))
    #: The organiser's word on the fee, which replaces the announced one.
    set_fee: Mapped[int | None]
    #: Why it was refused.
    reason: Mapped[str]
    bill_id: Mapped[int | None] = mapped_column(ForeignKey("bill.id"))
    bill: Mapped[BillRow | None] = relationship(lazy="selectin")
    players: Mapped[list[RegisteredPlayer]] = relationship(
        lazy="selectin", order_by=RegisteredPlayer.position, cascade="all, delete-orphan"
    )

    @property
    def subject(self) -> str:
        """Its name in the audit log."""
        return f"registration:{self.id}"

    @property
    def is_live(self) -> bool:
        return self.state in LIVE
