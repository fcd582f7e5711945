"""An arbiter's duty at one match, and the reports that stay when a match is played again."""

from datetime import datetime
from typing import Any

from sqlalchemy import ForeignKey, select
from sqlalchemy.orm import Mapped, contains_eager, declared_attr, joinedload, mapped_column, relationship

from interclub.core.database import Base, db
from interclub.core.users import User
from interclub.league.models.matches import WITH_HOST, WITH_TEAMS, MatchRow
from interclub.rules.league.arrangement import ArbiterDuty, EarlierReport


class ArbiterAtMatch:
    #: None for an import, which brings only a name.
    user_id: Mapped[int | None] = mapped_column(ForeignKey("account.id"), index=True)
    imported_name: Mapped[str] = mapped_column(default="")
    report: Mapped[str] = mapped_column(default="")
    kilometres: Mapped[int] = mapped_column(default=0)

    @declared_attr
    def match(cls) -> Mapped[MatchRow]:  # noqa: N805
        return relationship(MatchRow)

    @declared_attr
    def user(cls) -> Mapped[User | None]:  # noqa: N805
        return relationship(User)

    @property
    def name(self) -> str:
        """It is public, so it never falls back on the mail address."""
        return self.user.name if self.user else self.imported_name

    @property
    def label(self) -> str:
        return self.user.label if self.user else self.imported_name

    @property
    def arbiter_key(self) -> tuple[int, str]:
        """The same for all duties of one arbiter."""
        return self.user_id or 0, self.imported_name

    @property
    def subject(self) -> str:
        """Apart from the match's, whose history the clubs may read."""
        return f"arbiter-report:{self.match.id}"

    @property
    def recipients(self) -> list[User]:
        return [self.user] if self.user and self.user.active else []


class DutyRow(ArbiterAtMatch, Base):
    __tablename__ = "arbiter_duty"

    match_id: Mapped[int] = mapped_column(ForeignKey("match.id"), primary_key=True)
    reported_at: Mapped[datetime | None]

    @property
    def record(self) -> ArbiterDuty:
        return ArbiterDuty(self.name, self.reported_at, self.report, self.kilometres)


class EarlierReportRow(ArbiterAtMatch, Base):
    __tablename__ = "arbiter_earlier_report"

    id: Mapped[int] = mapped_column(primary_key=True)
    match_id: Mapped[int] = mapped_column(ForeignKey("match.id"), index=True)
    reported_at: Mapped[datetime]
    starts_at: Mapped[datetime]
    venue: Mapped[str]

    @property
    def record(self) -> EarlierReport:
        return EarlierReport(self.name, self.starts_at, self.venue, self.reported_at, self.report, self.kilometres)


def duty_of(match: MatchRow) -> DutyRow | None:
    return db.session.get(DutyRow, match.id)


def duties_where(*conditions: Any) -> list[DutyRow]:
    """In the order of play."""
    query = select(DutyRow).join(MatchRow).options(joinedload(DutyRow.user))
    query = query.options(contains_eager(DutyRow.match).options(*WITH_TEAMS, WITH_HOST))
    return list(db.session.scalars(query.where(*conditions).order_by(MatchRow.starts_at, MatchRow.id)))


def earlier_reports_where(*conditions: Any) -> list[EarlierReportRow]:
    query = select(EarlierReportRow).join(MatchRow).options(joinedload(EarlierReportRow.user))
    query = query.options(contains_eager(EarlierReportRow.match).options(*WITH_TEAMS))
    return list(db.session.scalars(query.where(*conditions).order_by(EarlierReportRow.id)))
