"""Changes of the calendar, arbiters' duties, and the games of a match."""

from dataclasses import fields
from datetime import date, datetime
from typing import Any

from sqlalchemy import ForeignKey, bindparam, select
from sqlalchemy.orm import Mapped, contains_eager, joinedload, mapped_column, relationship

from interclub.errors import NotFoundError
from interclub.language import _
from interclub.rules.common.results import Side
from interclub.rules.league.arrangement import Change, ChangeKind, ChangeState, Duty
from interclub.store.accounts import User
from interclub.store.database import Base, Record, Word, db
from interclub.store.matches import WITH_HOST, WITH_TEAMS, MatchRow
from interclub.store.seasons import TeamRow


class ChangeRow(Base):
    __tablename__ = "calendar_change"

    id: Mapped[int] = mapped_column(primary_key=True)
    match_id: Mapped[int] = mapped_column(ForeignKey("match.id"), index=True)
    kind: Mapped[ChangeKind] = mapped_column(Word(ChangeKind))
    state: Mapped[ChangeState] = mapped_column(Word(ChangeState))
    side: Mapped[Side | None] = mapped_column(Word(Side))
    at: Mapped[datetime]
    old_start: Mapped[datetime]
    old_venue: Mapped[str]
    new_start: Mapped[datetime | None]
    new_venue: Mapped[str] = mapped_column(default="")
    note: Mapped[str] = mapped_column(default="")
    players: Mapped[tuple[str, ...]] = mapped_column(Record(tuple[str, ...]), default=())
    entered_on: Mapped[date | None]
    answered_at: Mapped[datetime | None]
    objected_at: Mapped[datetime | None]
    reason: Mapped[str] = mapped_column(default="")
    match: Mapped[MatchRow] = relationship()

    @property
    def record(self) -> Change:
        return Change(**{field.name: getattr(self, field.name) for field in fields(Change)})

    @property
    def asker(self) -> TeamRow:
        """The home team, for a change that the RTN made."""
        return self.match.teams[self.side or Side.HOME]

    @property
    def opponent(self) -> TeamRow:
        return self.match.home if self.side is Side.AWAY else self.match.away

    @property
    def in_force(self) -> bool:
        """Accepted, and the match has not been moved since."""
        place = (self.match.starts_at, self.match.venue)
        return self.state is ChangeState.ACCEPTED and place == (self.new_start, self.new_venue)


class DutyRow(Base):
    __tablename__ = "arbiter_duty"

    match_id: Mapped[int] = mapped_column(ForeignKey("match.id"), primary_key=True)
    #: None for an import, which brings only a name.
    user_id: Mapped[int | None] = mapped_column(ForeignKey("account.id"), index=True)
    imported_name: Mapped[str] = mapped_column(default="")
    reported_at: Mapped[datetime | None]
    report: Mapped[str] = mapped_column(default="")
    kilometres: Mapped[int] = mapped_column(default=0)
    match: Mapped[MatchRow] = relationship()
    user: Mapped[User | None] = relationship()

    @property
    def name(self) -> str:
        """It is public, so it never falls back on the mail address."""
        return self.user.name if self.user else self.imported_name

    @property
    def label(self) -> str:
        return self.user.label if self.user else self.imported_name

    @property
    def record(self) -> Duty:
        return Duty(self.name, self.reported_at, self.report, self.kilometres)

    @property
    def subject(self) -> str:
        """Apart from the match's, whose history the clubs may read."""
        return f"arbiter-report:{self.match_id}"

    @property
    def to_tell(self) -> list[User]:
        return [self.user] if self.user and self.user.active and not self.match.season.archived else []


class GamesRow(Base):
    __tablename__ = "match_games"

    match_id: Mapped[int] = mapped_column(ForeignKey("match.id"), primary_key=True)
    #: Each as PGN.
    games: Mapped[tuple[str, ...]] = mapped_column(Record(tuple[str, ...]))
    match: Mapped[MatchRow] = relationship()


def change_by_id(change_id: int) -> ChangeRow:
    change = db.session.get(ChangeRow, change_id)
    if change is None:
        raise NotFoundError(_("There is no such proposal or request."))
    return change


_CHANGES = select(ChangeRow).join(MatchRow).options(contains_eager(ChangeRow.match).options(*WITH_TEAMS, WITH_HOST))
_CHANGES_TO = select(ChangeRow).where(ChangeRow.match_id == bindparam("match")).order_by(ChangeRow.id)


def changes_where(*conditions: Any) -> list[ChangeRow]:
    """Oldest first. Here and below, a condition may be on the match."""
    return list(db.session.scalars(_CHANGES.where(*conditions).order_by(ChangeRow.id)))


def all_changes_of(match: MatchRow) -> list[ChangeRow]:
    """Oldest first."""
    return list(db.session.scalars(_CHANGES_TO, {"match": match.id}))


def changes_of(match: MatchRow, kind: ChangeKind, state: ChangeState) -> list[ChangeRow]:
    return changes_where(ChangeRow.match_id == match.id, ChangeRow.kind == kind, ChangeRow.state == state)


def duty_of(match: MatchRow) -> DutyRow | None:
    return db.session.get(DutyRow, match.id)


def duties_where(*conditions: Any) -> list[DutyRow]:
    """In the order of play."""
    query = select(DutyRow).join(MatchRow).options(joinedload(DutyRow.user))
    query = query.options(contains_eager(DutyRow.match).options(*WITH_TEAMS, WITH_HOST))
    return list(db.session.scalars(query.where(*conditions).order_by(MatchRow.starts_at, MatchRow.id)))


def games_of(match: MatchRow) -> tuple[str, ...]:
    row = db.session.get(GamesRow, match.id)
    return row.games if row else ()


def games_where(*conditions: Any) -> list[GamesRow]:
    query = select(GamesRow).join(MatchRow).where(*conditions)
    return list(db.session.scalars(query.order_by(MatchRow.series_id, MatchRow.id)))


def matches_with_games(season_id: int) -> set[int]:
    return set(db.session.scalars(select(GamesRow.match_id).join(MatchRow).where(MatchRow.season_id == season_id)))
