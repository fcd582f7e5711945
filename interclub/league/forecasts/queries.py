"""What is at stake, for pages and the API. It only reads what the job has stored."""

from interclub.core.database import db
from interclub.league.models.tasks import StakesRow
from interclub.rules.common.digest import digest
from interclub.rules.league.stakes.forecast import TeamStakes
from interclub.rules.league.stakes.situation import can_forecast
from interclub.seasons.models import SeriesRow


def stakes_of(series: SeriesRow) -> tuple[TeamStakes, ...] | None:
    """In the order of the table. Empty if the season is over or cannot be forecast; None while it is recomputed."""
    if not series.season.is_open:
        return ()
    row = current(series)
    return row.teams if row else None


def current(series: SeriesRow) -> StakesRow | None:
    """None if the table has changed since the job last ran."""
    row = db.session.get(StakesRow, series.id)
    return row if row and row.table_stamp == table_stamp(series) else None


def table_stamp(series: SeriesRow) -> str:
    rules, season = series.rules, series.season
    shape = (series.size, series.legs, rules.boards, rules.promoted, rules.relegated)
    extra = (rules.extra_promoted, rules.extra_relegated)
    return digest(
        (series.standings, shape, extra, rules.tables, can_forecast(rules, series.standings), season.archived)
    )
