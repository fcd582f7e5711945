"""Reserves, complaints and appeals; the appeal windows that have run out; circulars."""

from collections.abc import Sequence
from dataclasses import fields
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, ForeignKey, Select, UniqueConstraint, select
from sqlalchemy.orm import Mapped, joinedload, mapped_column, relationship

from interclub.cases.models import CaseColumns
from interclub.core.database import Base, EnumText, JSONRecord, db
from interclub.core.deletion import unused_id
from interclub.core.language import _
from interclub.core.users import ClubRow, User
from interclub.errors import NotFoundError
from interclub.league.models.matches import WITH_TEAMS, MatchRow, of_clubs
from interclub.rules.common.deadline import Deadline
from interclub.rules.league.codes import Code
from interclub.rules.league.dispute import DECISIONS, Deposit, Dispute, DisputeKind, reserve_deadline
from interclub.seasons.models import SeasonRow, TeamRow


class DisputeRow(CaseColumns, Base):
    """See `Dispute`. Its texts may name people, so they are kept here and not in the audit log."""

    __tablename__ = "dispute"
    __table_args__ = (UniqueConstraint("season_id", "number"),)

    id: Mapped[int] = mapped_column(primary_key=True, default=unused_id("dispute"))
    season_id: Mapped[int] = mapped_column(ForeignKey("season.id"))
    number: Mapped[int]
    kind: Mapped[DisputeKind] = mapped_column(EnumText(DisputeKind))
    club_id: Mapped[int] = mapped_column(ForeignKey("club.id"), index=True)
    author_id: Mapped[int | None] = mapped_column(ForeignKey("account.id"))
    team_id: Mapped[int | None] = mapped_column(ForeignKey("team.id"))
    #: None if it is not the opponent's business.
    match_id: Mapped[int | None] = mapped_column(ForeignKey("match.id"), index=True)
    ruling: Mapped[int | None]
    against: Mapped[int | None]
    code: Mapped[str | None] = mapped_column(EnumText(Code, is_open=True))
    board: Mapped[int | None]
    deposit: Mapped[Deposit | None] = mapped_column(EnumText(Deposit))
    countersigned_at: Mapped[datetime | None]
    version: Mapped[str] = mapped_column(default="")
    applied: Mapped[tuple[int, ...]] = mapped_column(JSONRecord(tuple[int, ...]), default=())
    referred_at: Mapped[datetime | None]
    appeals_closed_at: Mapped[datetime | None]
    season: Mapped[SeasonRow] = relationship()
    club: Mapped[ClubRow] = relationship()
    author: Mapped[User | None] = relationship()
    team: Mapped[TeamRow | None] = relationship()
    match: Mapped[MatchRow | None] = relationship()

    @property
    def subject(self) -> str:
        return f"dispute:{self.id}"

    @property
    def clubs(self) -> set[int]:
        """Those that it concerns."""
        return self.match.clubs if self.match else {self.club_id}

    @property
    def opponent(self) -> TeamRow | None:
        return next(team for team in self.match.teams if team.id != self.team_id) if self.match else None

    @property
    def signature_deadline(self) -> Deadline | None:
        """None for all but a reserve."""
        if self.kind is not DisputeKind.RESERVE or self.match is None:
            return None
        return reserve_deadline(self.season.rulebook, self.match.starts_at)

    def awaits_signature(self, now: datetime) -> bool:
        deadline = self.signature_deadline
        return bool(deadline and deadline.met_by(now) and not self.countersigned_at and not self.outcome)

    @property
    def decided_by_rtn(self) -> bool:
        return self.kind is not DisputeKind.COMMISSION and self.outcome in DECISIONS

    @property
    def record(self) -> Dispute:
        place: dict[str, Any] = {"team": self.team and self.team.name, "round": self.match and self.match.round}
        return Dispute(**{f.name: getattr(self, f.name) for f in fields(Dispute) if f.name not in place}, **place)


class ClosedWindow(Base):
    """A ruling whose time to appeal is recorded as having run out."""

    __tablename__ = "closed_window"

    season_id: Mapped[int] = mapped_column(ForeignKey("season.id"), primary_key=True)
    ruling: Mapped[int] = mapped_column(primary_key=True)
    at: Mapped[datetime]


class Addressee(Base):
    __tablename__ = "circular_club"

    circular_id: Mapped[int] = mapped_column(ForeignKey("circular.id"), primary_key=True)
    club_id: Mapped[int] = mapped_column(ForeignKey("club.id"), primary_key=True, index=True)


class CircularRow(Base):
    __tablename__ = "circular"

    id: Mapped[int] = mapped_column(primary_key=True)
    at: Mapped[datetime]
    title: Mapped[str]
    body: Mapped[str]
    #: Their names; empty for all clubs.
    divisions: Mapped[tuple[str, ...]] = mapped_column(JSONRecord(tuple[str, ...]))
    #: How many people it was mailed to.
    recipients: Mapped[int]
    addressees: Mapped[list[Addressee]] = relationship()

    @property
    def subject(self) -> str:
        return f"circular:{self.id}"


def dispute_by_id(dispute_id: int) -> DisputeRow:
    row = db.session.get(DisputeRow, dispute_id)
    if row is None:
        raise NotFoundError(_("There is no such reserve, complaint or appeal."))
    return row


def dispute_numbered(season_id: int, number: int) -> DisputeRow:
    return db.session.scalars(select(DisputeRow).filter_by(season_id=season_id, number=number)).one()


def disputes_query(*conditions: Any) -> Select[DisputeRow]:
    """With the club, the team and the match of each."""
    match = joinedload(DisputeRow.match).options(*WITH_TEAMS)
    return (
        select(DisputeRow).where(*conditions).options(joinedload(DisputeRow.club), joinedload(DisputeRow.team), match)
    )


def disputes_where(*conditions: Any) -> Sequence[DisputeRow]:
    """In the order in which they were recorded."""
    return db.session.scalars(disputes_query(*conditions).order_by(DisputeRow.id)).all()


def appeals_against(season_id: int, *, ruling: int | None = None, dispute: int | None = None) -> Sequence[DisputeRow]:
    target = DisputeRow.ruling == ruling if ruling else DisputeRow.against == dispute
    return disputes_where(DisputeRow.season_id == season_id, DisputeRow.kind == DisputeKind.COMMISSION, target)


def concerning(club_id: int) -> ColumnElement[bool]:
    """A condition on disputes: the club filed it, or is the opponent."""
    return (DisputeRow.club_id == club_id) | DisputeRow.match_id.in_(select(MatchRow.id).where(of_clubs([club_id])))


def circulars(club_id: int | None = None) -> Select[CircularRow]:
    """Latest first: all, or those that went to the club."""
    query = select(CircularRow).order_by(CircularRow.id.desc())
    return query if club_id is None else query.join(Addressee).where(Addressee.club_id == club_id)


def circular_by_id(circular_id: int) -> CircularRow:
    row = db.session.get(CircularRow, circular_id)
    if row is None:
        raise NotFoundError(_("There is no such circular."))
    return row
