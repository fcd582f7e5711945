"""What the register keeps of an arbiter's account. The norms are derived."""

from datetime import date
from enum import StrEnum

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from interclub.core.database import Base, EnumText
from interclub.rules.league.grades import ArbiterGrade, GradeStep


class OfArbiter:
    # A button on an old page must not remove a later row.
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: Mapped[int] = mapped_column(primary_key=True)
    user_id: Mapped[int] = mapped_column(ForeignKey("account.id"), index=True)


class GradeRow(OfArbiter, Base):
    """A grade that a regional federation or FIDE gave, or that was held before the register was kept."""

    __tablename__ = "arbiter_grade"

    grade: Mapped[ArbiterGrade] = mapped_column(EnumText(ArbiterGrade))
    since: Mapped[date]
    note: Mapped[str]


class GradeStepRow(OfArbiter, Base):
    """One step of an application."""

    __tablename__ = "arbiter_step"

    grade: Mapped[ArbiterGrade] = mapped_column(EnumText(ArbiterGrade))
    step: Mapped[GradeStep] = mapped_column(EnumText(GradeStep))
    day: Mapped[date]
    reason: Mapped[str]


class OutsideKind(StrEnum):
    LOCAL = "local"
    #: Or international.
    NATIONAL = "national"
    CHAMPIONSHIP = "championship"
    #: Matches of one season of the league.
    LEAGUE = "league"


class OutsideRow(OfArbiter, Base):
    """An event or league matches for which the arbiter was not appointed here."""

    __tablename__ = "arbiter_outside"

    kind: Mapped[OutsideKind] = mapped_column(EnumText(OutsideKind))
    name: Mapped[str]
    first_day: Mapped[date]
    last_day: Mapped[date]
    place: Mapped[str]
    organiser: Mapped[str]
    chief: Mapped[bool]
    time_control: Mapped[str]
    nationally_rated: Mapped[bool]
    fide_rated: Mapped[bool]
    #: The players, or for the league the trouble-free matches.
    size: Mapped[int]
    fide_average: Mapped[int | None]
    winners: Mapped[str]
    appeals: Mapped[str]


class ArbiterAddress(OfArbiter, Base):
    """For the dossier only."""

    __tablename__ = "arbiter_address"

    address: Mapped[str]


REGISTER_TABLES = (GradeRow, GradeStepRow, OutsideRow, ArbiterAddress)


def register_subject(user_id: int) -> str:
    """The name of an arbiter's file in the audit log."""
    return f"arbiter:{user_id}"
