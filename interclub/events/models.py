"""Events: their entrants, rounds and results."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import fields
from datetime import date, datetime
from enum import StrEnum
from typing import Any, TypeVar

from sqlalchemy import ForeignKey, func, select
from sqlalchemy.orm import Mapped, mapped_column, relationship
from sqlalchemy.orm.attributes import set_committed_value

from interclub.core.database import Base, EnumText, JSONRecord, db
from interclub.core.language import _
from interclub.core.users import User
from interclub.errors import NotFoundError
from interclub.rules.events.championships import Championship, EventLevel
from interclub.rules.events.event import (
    Absence,
    AbsenceKind,
    Entrant,
    Event,
    EventNote,
    EventPlan,
    EventPlayer,
    Pairing,
    Round,
)
from interclub.rules.events.preset import Preset
from interclub.rules.events.table import EventOutcome

T = TypeVar("T")


class EventRow(Base):
    __tablename__ = "event"
    # A new event must not get the id, and with it the history, of a deleted one.
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: Mapped[int] = mapped_column(primary_key=True)
    #: None for an event of the federation.
    club_id: Mapped[int | None] = mapped_column(ForeignKey("club.id"), index=True)
    name: Mapped[str]
    place: Mapped[str] = mapped_column(default="")
    preset_name: Mapped[str]
    preset: Mapped[Preset] = mapped_column(JSONRecord(Preset))
    dates: Mapped[tuple[date, ...]] = mapped_column(JSONRecord(tuple[date, ...]))
    first_day: Mapped[date] = mapped_column(index=True)
    seed: Mapped[str]
    arranged: Mapped[tuple[tuple[int, Pairing], ...]] = mapped_column(
        JSONRecord(tuple[tuple[int, Pairing], ...]), default=()
    )
    #: Raised by every change, so that a pairing that was worked out meanwhile is not stored.
    revision: Mapped[int] = mapped_column(default=0)
    finished_at: Mapped[datetime | None]
    #: Set while it is finished.
    outcome: Mapped[EventOutcome | None] = mapped_column(JSONRecord(EventOutcome))
    #: Whether the ratings officer lets its games count; None until they decide.
    accepted: Mapped[bool | None]
    federation: Mapped[str] = mapped_column(server_default="")
    house_rules: Mapped[str] = mapped_column(server_default="")
    championship: Mapped[Championship | None] = mapped_column(EnumText(Championship))
    #: The regional federation whose qualifier it is.
    region: Mapped[str] = mapped_column(server_default="")
    level: Mapped[EventLevel] = mapped_column(EnumText(EventLevel), server_default=EventLevel.LOCAL.value)
    #: The chief first.
    arbiters: Mapped[list["EventArbiterRow"]] = relationship(
        order_by=lambda: (EventArbiterRow.is_chief.desc(), EventArbiterRow.id), viewonly=True
    )

    @property
    def subject(self) -> str:
        """Its name in the audit log."""
        return f"event:{self.id}"

    @property
    def is_official(self) -> bool:
        """Whether it is held in the federation's name or on its behalf (art. 14)."""
        return self.club_id is None or self.championship is not None

    @property
    def asks_report(self) -> bool:
        return self.is_official and bool(self.preset.report.days)

    @property
    def arbiter(self) -> str:
        """The chief's name; empty without one."""
        return next((one.name for one in self.arbiters if one.is_chief), "")

    @property
    def deputies(self) -> tuple[str, ...]:
        return tuple(one.name for one in self.arbiters if one.name and not one.is_chief)


class EventArbiterRow(Base):
    """An account, or a typed name."""

    __tablename__ = "event_arbiter"
    # A button on an old page must not remove whoever came after.
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: Mapped[int] = mapped_column(primary_key=True)
    event_id: Mapped[int] = mapped_column(ForeignKey("event.id"), index=True)
    user_id: Mapped[int | None] = mapped_column(ForeignKey("account.id"), index=True)
    typed_name: Mapped[str] = mapped_column(default="")
    is_chief: Mapped[bool] = mapped_column(default=False)
    user: Mapped[User | None] = relationship(lazy="joined")

    @property
    def name(self) -> str:
        return self.user.name if self.user else self.typed_name


class EntrantRow(Base):
    __tablename__ = "event_entrant"

    id: Mapped[int] = mapped_column(primary_key=True)
    event_id: Mapped[int] = mapped_column(ForeignKey("event.id"), index=True)
    team_name: Mapped[str] = mapped_column(default="")
    number: Mapped[int | None]
    category: Mapped[str] = mapped_column(default="")
    first_round: Mapped[int] = mapped_column(default=1)
    withdrawn_from: Mapped[int | None]
    first_group: Mapped[int | None]
    earlier_orders: Mapped[tuple[tuple[int, tuple[int, ...]], ...]] = mapped_column(
        JSONRecord(tuple[tuple[int, tuple[int, ...]], ...]), default=()
    )
    hidden: Mapped[bool] = mapped_column(default=False)
    certified: Mapped[bool] = mapped_column(default=False)
    linked_school: Mapped[str] = mapped_column(default="")
    #: Of the personal link with which they report absences to this ladder alone.
    token: Mapped[str | None] = mapped_column(unique=True)


class PlayerRow(Base):
    __tablename__ = "event_player"

    id: Mapped[int] = mapped_column(primary_key=True)
    event_id: Mapped[int] = mapped_column(ForeignKey("event.id"), index=True)
    #: None for the pool.
    entrant_id: Mapped[int | None] = mapped_column(ForeignKey("event_entrant.id"))
    #: The place in a team's board order.
    position: Mapped[int] = mapped_column(default=0)
    last_name: Mapped[str]
    first_name: Mapped[str] = mapped_column(default="")
    person_id: Mapped[str | None] = mapped_column(ForeignKey("person.id"), index=True)
    club: Mapped[str] = mapped_column(default="")
    national_rating: Mapped[int | None]
    fide_rating: Mapped[int | None]
    fide_id: Mapped[int | None]
    sex: Mapped[str] = mapped_column(default="")
    nationality: Mapped[str] = mapped_column(default="")
    birth_year: Mapped[int | None]
    birth_date: Mapped[date | None]
    eligible: Mapped[bool | None]
    plays_from: Mapped[int | None]


class AbsenceRow(Base):
    __tablename__ = "event_absence"

    entrant: Mapped[int] = mapped_column(ForeignKey("event_entrant.id"), primary_key=True)
    round: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    event_id: Mapped[int] = mapped_column(ForeignKey("event.id"), index=True)
    kind: Mapped[AbsenceKind] = mapped_column(EnumText(AbsenceKind))


class RoundRow(Base):
    """Earlier results are in the audit log."""

    __tablename__ = "event_round"

    event_id: Mapped[int] = mapped_column(ForeignKey("event.id"), primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    pairings: Mapped[tuple[Pairing, ...]] = mapped_column(JSONRecord(tuple[Pairing, ...]))
    published: Mapped[bool] = mapped_column(default=False)
    notes: Mapped[tuple[EventNote, ...]] = mapped_column(JSONRecord(tuple[EventNote, ...]), default=())
    plan: Mapped[EventPlan | None] = mapped_column(JSONRecord(EventPlan))


def event_by_id(event_id: int) -> EventRow:
    row = db.session.get(EventRow, event_id)
    if row is None:
        raise NotFoundError(_("There is no such event."))
    return row


def rounds_published(event_ids: list[int]) -> dict[int, int]:
    query = select(RoundRow.event_id, func.count()).where(RoundRow.published, RoundRow.event_id.in_(event_ids))
    return {row[0]: row[1] for row in db.session.execute(query.group_by(RoundRow.event_id))}


def load_event(row: EventRow) -> Event:
    """With the organiser's draft round, if there is one: the public gets `Event.after`."""
    return load_events([row])[row.id]


def load_events(rows: Sequence[EventRow]) -> dict[int, Event]:
    """By id, `load_event` of each, in as many queries as one takes."""

    def of_each(model: Any, *order: Any) -> dict[int, list[Any]]:
        found = defaultdict(list)
        query = select(model).where(model.event_id.in_([row.id for row in rows]))
        for one in db.session.scalars(query.order_by(*order)):
            found[one.event_id].append(one)
        return found

    players, entrants = of_each(PlayerRow, PlayerRow.position, PlayerRow.id), of_each(EntrantRow, EntrantRow.id)
    rounds, absences = of_each(RoundRow, RoundRow.number), of_each(AbsenceRow, AbsenceRow.round, AbsenceRow.entrant)
    arbiters = of_each(EventArbiterRow, EventArbiterRow.is_chief.desc(), EventArbiterRow.id)
    for row in rows:
        set_committed_value(row, "arbiters", arbiters[row.id])
    return {row.id: _event(row, players[row.id], entrants[row.id], rounds[row.id], absences[row.id]) for row in rows}


def _event(
    row: EventRow,
    players: list[PlayerRow],
    entrants: list[EntrantRow],
    rounds: list[RoundRow],
    absences: list[AbsenceRow],
) -> Event:
    by_entrant = defaultdict(list)
    for player in players:
        by_entrant[player.entrant_id].append(_record(EventPlayer, player))
    return _record(
        Event,
        row,
        entrants=tuple(_record(Entrant, one, players=tuple(by_entrant[one.id])) for one in entrants),
        rounds=tuple(_record(Round, one) for one in rounds),
        absences=tuple(_record(Absence, one) for one in absences),
        pool=tuple(by_entrant[None]),
    )


def _record(record: type[T], row: Base, **given: Any) -> T:
    names = (field.name for field in fields(record))  # type: ignore[arg-type]
    return record(**{name: given[name] if name in given else getattr(row, name) for name in names})


class CellPart(StrEnum):
    RESULT = "result"
    HOME = "home"
    AWAY = "away"
