"""The draw of a season, while it is made and before it is published."""

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from interclub.core.database import Base, JSONRecord, db
from interclub.rules.league.draw.layout import Layout
from interclub.seasons.models import SeasonRow


class DrawRow(Base):
    __tablename__ = "draw"

    season_id: Mapped[int] = mapped_column(ForeignKey("season.id"), primary_key=True)
    layout: Mapped[Layout] = mapped_column(JSONRecord(Layout))
    #: Of the run that gave the layout; None if it came from a grid.
    seed: Mapped[int | None]

    @property
    def subject(self) -> str:
        """Names the draw in the audit log, and its task and uploaded grid."""
        return f"draw:{self.season_id}"


def draw_of(season: SeasonRow) -> DrawRow:
    """For a season that has none, a blank one that is not stored."""
    return db.session.get(DrawRow, season.id) or DrawRow(season_id=season.id, layout=())
