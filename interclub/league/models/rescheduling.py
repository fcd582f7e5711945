"""Changes of the calendar, and the games of a match."""

from dataclasses import fields
from datetime import date, datetime
from typing import Any

from sqlalchemy import ForeignKey, bindparam, select
from sqlalchemy.orm import Mapped, contains_eager, mapped_column, relationship

from interclub.core.database import Base, EnumText, JSONRecord, db
from interclub.core.language import _
from interclub.errors import NotFoundError
from interclub.league.models.matches import WITH_HOST, WITH_TEAMS, MatchRow
from interclub.rules.common.results import Side
from interclub.rules.league.arrangement import ChangeKind, ChangeState, MatchChange
from interclub.rules.league.rulebook_sections import Moving
from interclub.seasons.models import TeamRow


class ChangeRow(Base):
    __tablename__ = "calendar_change"

    id: Mapped[int] = mapped_column(primary_key=True)
    match_id: Mapped[int] = mapped_column(ForeignKey("match.id"), index=True)
    kind: Mapped[ChangeKind] = mapped_column(EnumText(ChangeKind))
    state: Mapped[ChangeState] = mapped_column(EnumText(ChangeState))
    side: Mapped[Side | None] = mapped_column(EnumText(Side))
    at: Mapped[datetime]
    old_start: Mapped[datetime]
    old_venue: Mapped[str]
    new_start: Mapped[datetime | None]
    new_venue: Mapped[str] = mapped_column(default="")
    note: Mapped[str] = mapped_column(default="")
    players: Mapped[tuple[str, ...]] = mapped_column(JSONRecord(tuple[str, ...]), default=())
    entered_on: Mapped[date | None]
    answered_at: Mapped[datetime | None]
    objected_at: Mapped[datetime | None]
    reason: Mapped[str] = mapped_column(default="")
    match: Mapped[MatchRow] = relationship()

    @property
    def record(self) -> MatchChange:
        return MatchChange(**{field.name: getattr(self, field.name) for field in fields(MatchChange)})

    @property
    def asker(self) -> TeamRow:
        """The home team, for a change that the RTN made."""
        return self.match.teams[self.side or Side.HOME]

    @property
    def opponent(self) -> TeamRow:
        return self.match.home if self.side is Side.AWAY else self.match.away

    @property
    def moving(self) -> Moving:
        """It reads the season's series, which one query gives for all changes."""
        return next(one for one in self.match.season.series if one.id == self.match.series_id).rules.moving

    @property
    def answerer(self) -> TeamRow | None:
        """None if the director decides."""
        return self.opponent if self.kind is ChangeKind.AGREEMENT and self.moving.consent == "opponent" else None

    @property
    def in_force(self) -> bool:
        """Accepted, and the match has not been moved since."""
        place = (self.match.starts_at, self.match.venue)
        return self.state is ChangeState.ACCEPTED and place == (self.new_start, self.new_venue)


class GamesRow(Base):
    __tablename__ = "match_games"

    match_id: Mapped[int] = mapped_column(ForeignKey("match.id"), primary_key=True)
    #: Each as PGN.
    games: Mapped[tuple[str, ...]] = mapped_column(JSONRecord(tuple[str, ...]))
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


def games_of(match: MatchRow) -> tuple[str, ...]:
    row = db.session.get(GamesRow, match.id)
    return row.games if row else ()


def games_where(*conditions: Any) -> list[GamesRow]:
    query = select(GamesRow).join(MatchRow).where(*conditions)
    return list(db.session.scalars(query.order_by(MatchRow.series_id, MatchRow.id)))


def matches_with_games(season_id: int) -> set[int]:
    return set(db.session.scalars(select(GamesRow.match_id).join(MatchRow).where(MatchRow.season_id == season_id)))
