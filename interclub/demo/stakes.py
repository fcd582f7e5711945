"""What is at stake, worked out before the first page is asked for."""

from datetime import datetime

from interclub.league.tasks.operations.forecasts import refresh
from interclub.seasons.models import SeasonRow

#: Fewer than the job's, for a quick start.
RUNS = 500


def add_to(row: SeasonRow, now: datetime) -> None:
    refresh(row, now, RUNS)
