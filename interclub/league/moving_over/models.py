"""Where a rehearsal comes from, and what its pulls have brought."""

from datetime import datetime

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from interclub.core.database import Base, JSONRecord, db
from interclub.league.moving_over.formats.records import PullLog, SourceState
from interclub.seasons.models import SeasonRow


class PullRow(Base):
    """It goes when the season is taken over."""

    __tablename__ = "pull"

    season_id: Mapped[int] = mapped_column(ForeignKey("season.id"), primary_key=True)
    address: Mapped[str]
    #: The hours between the scheduler's pulls; None for none.
    every_hours: Mapped[int | None]
    #: When a pull was last started, and when one last succeeded.
    tried_at: Mapped[datetime]
    pulled_at: Mapped[datetime]
    state: Mapped[SourceState] = mapped_column(JSONRecord(SourceState), deferred=True)
    #: The latest pulls that changed something, latest first.
    logs: Mapped[tuple[PullLog, ...]] = mapped_column(JSONRecord(tuple[PullLog, ...]), deferred=True)


def pull_of(season: SeasonRow) -> PullRow | None:
    """None too for a rehearsal that came from a folder."""
    return db.session.get(PullRow, season.id)


def task_key(name: str) -> str:
    """By name, since the first pull has no season yet."""
    return f"pull:{name}"
