"""Whatever time alone makes due. It may run late, twice, or in several workers at once."""

from datetime import datetime

from sqlalchemy import select

from interclub.services.actor import SYSTEM
from interclub.services.write import writing
from interclub.store.database import db
from interclub.store.matches import MatchRow
from interclub.store.operations import league
from interclub.store.seasons import SeasonRow


def tick(now: datetime) -> list[str]:
    """Gives the names of the seasons in which something was due."""
    with writing(SYSTEM, now) as write:
        seasons = _seasons_due(now)
        for season in seasons:
            write.reassess(season, ())
        league().last_tick_at = now
        write.housekeeping()
        return [season.name for season in seasons]


def _seasons_due(now: datetime) -> list[SeasonRow]:
    due = select(MatchRow.season_id).where(MatchRow.reassess_at <= now)
    return list(db.session.scalars(select(SeasonRow).where(SeasonRow.id.in_(due)).order_by(SeasonRow.first_day)))
