"""The draw of a season, while it is made and before it is published."""

from datetime import datetime, timedelta

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from interclub.rules.league.draw.grid import Grid
from interclub.rules.league.draw.layout import Layout
from interclub.store.database import BUSY_SECONDS, Base, Record, db
from interclub.store.seasons import SeasonRow

#: A run that is silent for longer has died. One that lives may have to wait its turn to write.
SILENCE = timedelta(seconds=BUSY_SECONDS + 10)


class DrawRow(Base):
    __tablename__ = "draw"

    season_id: Mapped[int] = mapped_column(ForeignKey("season.id"), primary_key=True)
    #: Rises with each change, which ties a form to what was shown and a run to its start.
    revision: Mapped[int]
    layout: Mapped[Layout] = mapped_column(Record(Layout))
    #: Of the run that gave the layout; None if it came from a grid.
    seed: Mapped[int | None]
    #: Uploaded, and not accepted yet.
    grid: Mapped[Grid] = mapped_column(Record(Grid))
    #: How far the run is, and when it last said so; None with no run.
    percent: Mapped[int | None]
    heard_at: Mapped[datetime | None]

    @property
    def subject(self) -> str:
        return f"draw:{self.season_id}"

    def is_running(self, now: datetime) -> bool:
        return self.heard_at is not None and now - self.heard_at <= SILENCE

    def has_died(self, now: datetime) -> bool:
        return self.percent is not None and not self.is_running(now)

    def revise(self) -> None:
        """Ends any run, too: it would overwrite the change."""
        self.revision, self.percent, self.heard_at = self.revision + 1, None, None


def draw_of(season: SeasonRow) -> DrawRow:
    """For a season that has none, a blank one that is not stored."""
    return db.session.get(DrawRow, season.id) or DrawRow(season_id=season.id, revision=0, layout=(), grid=())
