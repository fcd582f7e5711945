"""Next season, with its entries open."""

from datetime import datetime, timedelta

from interclub.core.actor import SYSTEM
from interclub.league.season_setup.operations import create
from interclub.league.season_setup.queries.proposals import from_season
from interclub.seasons.models import SeasonRow


def add_to(row: SeasonRow, now: datetime) -> None:
    setup, today = from_season(row), row.rulebook.day_of(now)
    entries = (today - timedelta(weeks=1), today + timedelta(weeks=4))
    create(SYSTEM, setup.with_windows(*entries, *setup.windows[2:]), row)
