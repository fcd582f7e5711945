"""What the scheduled tasks have done and planned, and the tables and forecasts that they store."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import ForeignKey, Select, func, select
from sqlalchemy.orm import Mapped, mapped_column

from interclub.core.database import Base, EnumText, JSONRecord, db
from interclub.core.models import AuditEntry
from interclub.league.models.review import FindingRow
from interclub.rules.league.finding import Finding, Status
from interclub.rules.league.stakes.forecast import TeamStakes
from interclub.rules.league.stakes.positions import Positions
from interclub.rules.league.tables import Edition, Publication, Standing
from interclub.seasons.models import SeriesRow

#: Well under any database's limit on the values in one statement.
KEYS_PER_QUERY = 500


class Job(StrEnum):
    REASSESS = "reassess"
    WINDOWS = "windows"
    IMPORT = "import"
    PLAN = "plan"
    FINDINGS = "findings"
    PRESS = "press"
    TABLES = "tables"
    DATE = "date"
    UNPLAYED = "unplayed"
    LINEUP = "lineup"
    RECHECK = "recheck"
    FORFEIT = "forfeit"
    SCORE = "score"
    CARD = "card"
    SIGNATURE = "signature"
    CONFIRMATION = "confirmation"
    GAMES = "games"
    PLEA = "plea"
    LAPSE = "lapse"
    RETURNS = "returns"
    STAKES = "stakes"
    EVENT_REPORT = "event-report"
    BACKUP = "backup"
    PULL = "pull"
    REGISTRATIONS = "registrations"
    UNCONFIRMED = "unconfirmed"
    CASES = "cases"
    SELECTIONS = "selections"


class Claim(Base):
    """One thing that is done. It is stored with its effects, and its key lets that happen once."""

    __tablename__ = "job_claim"

    key: Mapped[str] = mapped_column(primary_key=True)
    job: Mapped[Job] = mapped_column(EnumText(Job))
    due_at: Mapped[datetime]
    done_at: Mapped[datetime] = mapped_column(index=True)
    #: Whether a mail about it was queued for anybody.
    mailed: Mapped[bool] = mapped_column(default=False)


class Failure(Base):
    """An item that keeps its row until it succeeds, or is no longer due."""

    __tablename__ = "job_failure"

    key: Mapped[str] = mapped_column(primary_key=True)
    job: Mapped[Job] = mapped_column(EnumText(Job))
    #: The season or the clubs that it concerns.
    about: Mapped[str]
    first_at: Mapped[datetime]
    attempts: Mapped[int]
    retry_at: Mapped[datetime]
    error: Mapped[str]


class TaskPlan(Base):
    """Derived: a season needs no look before `next_at`, as long as its `stamp` is the same."""

    __tablename__ = "job_plan"

    season_id: Mapped[int] = mapped_column(ForeignKey("season.id"), primary_key=True)
    stamp: Mapped[str]
    made_at: Mapped[datetime]
    next_at: Mapped[datetime | None]


class PublishedTable(Base):
    """A fact: later cards and rulings leave it as it is."""

    __tablename__ = "published_table"

    series_id: Mapped[int] = mapped_column(ForeignKey("series.id"), primary_key=True)
    round: Mapped[int] = mapped_column(primary_key=True)
    edition: Mapped[Edition] = mapped_column(EnumText(Edition), primary_key=True)
    as_of: Mapped[datetime]
    published_at: Mapped[datetime]
    content: Mapped[Publication] = mapped_column(JSONRecord(Publication))


def finding_key(team_id: int, finding: Finding, status: Status) -> str:
    """The claim on telling a club that a finding, with this evidence, has that status. One that arises anew is news."""
    key = f"finding:{team_id}:{finding.round}:{finding.board or 0}:{finding.code}:{finding.fingerprint}:{status}"
    return f"{key}:{int(finding.arose_at.timestamp())}" if finding.arose_at else key


def claimed(keys: Iterable[str], *conditions: Any) -> dict[str, datetime]:
    """Those of the keys that are done, and when."""
    wanted, found = list(keys), {}
    for start in range(0, len(wanted), KEYS_PER_QUERY):
        query = select(Claim.key, Claim.done_at).where(Claim.key.in_(wanted[start : start + KEYS_PER_QUERY]))
        found.update(dict(db.session.execute(query.where(*conditions)).all()))
    return found


def invited_at(finding_rows: Iterable[FindingRow]) -> dict[int, datetime]:
    """By id, when the club was invited by mail to answer the finding as it now stands.

    One that came with an import, or whose club had nobody to write to, is left out.
    """
    ids = {finding_key(row.team_id, row.record, Status.OPEN): row.id for row in finding_rows}
    return {ids[key]: at for key, at in claimed(ids, Claim.mailed).items()}


def published_tables(season_id: int, round: int) -> dict[int, tuple[Standing, ...]]:  # noqa: A002
    """By series, the round's full table if it is out. The press's is left out: it may count more than the boards."""
    query = select(PublishedTable).join(SeriesRow).where(SeriesRow.season_id == season_id)
    query = query.where(PublishedTable.round == round, PublishedTable.edition == Edition.FULL)
    return {row.series_id: row.content.standings for row in db.session.scalars(query)}


def published_in(series_id: int) -> Sequence[PublishedTable]:
    """By round, and within one the latest first."""
    query = select(PublishedTable).where(PublishedTable.series_id == series_id)
    return db.session.scalars(query.order_by(PublishedTable.round, PublishedTable.as_of.desc())).all()


def imported_at(season_id: int) -> datetime | None:
    entry = (AuditEntry.subject == f"season:{season_id}", AuditEntry.action == "season-imported")
    return db.session.scalar(select(AuditEntry.at).where(*entry))


def failures() -> Sequence[Failure]:
    return db.session.scalars(select(Failure).order_by(Failure.first_at, Failure.key)).all()


def ticks() -> Select[datetime]:
    """The times of the ticks that did something, latest first."""
    return select(Claim.done_at).distinct().order_by(Claim.done_at.desc())


def runs(times: Sequence[datetime]) -> Sequence[Any]:
    """Per tick and job: `done_at`, `job`, how many `items`, and `due_at` of the oldest. Latest first."""
    totals = (func.count().label("items"), func.min(Claim.due_at).label("due_at"))
    query = select(Claim.done_at, Claim.job, *totals).where(Claim.done_at.in_(times))
    return db.session.execute(query.group_by(Claim.done_at, Claim.job).order_by(Claim.done_at.desc(), Claim.job)).all()


class StakesRow(Base):
    """Derived."""

    __tablename__ = "stakes"

    series_id: Mapped[int] = mapped_column(ForeignKey("series.id", ondelete="CASCADE"), primary_key=True)
    #: Of the table that it goes with. Beside any other table it is not shown.
    table_stamp: Mapped[str]
    #: Of the stored rows that it is made from. While that stays the same it is not worked out again.
    input_stamp: Mapped[str]
    computed_at: Mapped[datetime]
    teams: Mapped[tuple[TeamStakes, ...]] = mapped_column(JSONRecord(tuple[TeamStakes, ...]))
    positions: Mapped[Positions] = mapped_column(JSONRecord(Positions))
