"""What the captains note in the hall."""

from collections.abc import Collection

from sqlalchemy import ForeignKey, select
from sqlalchemy.orm import Mapped, mapped_column, relationship

from interclub.core.database import Base, JSONRecord, db
from interclub.league.models.matches import MatchRow
from interclub.rules.league.hall import Presence


class HallRow(Base):
    __tablename__ = "match_hall"

    match_id: Mapped[int] = mapped_column(ForeignKey("match.id", ondelete="CASCADE"), primary_key=True)
    arbiter_absent: Mapped[bool] = mapped_column(default=False)
    agreed: Mapped[str] = mapped_column(default="")
    visiting_captain: Mapped[bool | None]
    #: At which a visually impaired player asked for an analogue clock. That is about health, and so not public.
    analogue_boards: Mapped[tuple[int, ...]] = mapped_column(JSONRecord(tuple[int, ...]), default=())
    match: Mapped[MatchRow] = relationship()

    @property
    def presence(self) -> Presence:
        return Presence(self.arbiter_absent, self.agreed, self.visiting_captain)


def hall_rows(match_ids: Collection[int]) -> dict[int, HallRow]:
    return {row.match_id: row for row in db.session.scalars(select(HallRow).where(HallRow.match_id.in_(match_ids)))}


def hall_rows_in(season_id: int) -> list[HallRow]:
    return list(db.session.scalars(select(HallRow).join(MatchRow).where(MatchRow.season_id == season_id)))
