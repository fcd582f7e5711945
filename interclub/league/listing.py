"""Keeps what a series with listed fixtures stores of its calendar in line with its matches."""

from interclub.core.database import db
from interclub.league.loading import load_matches, load_teams
from interclub.league.models.matches import MatchRow
from interclub.rules.league.knockout import cup_series
from interclub.rules.league.listing import series_of
from interclub.rules.league.match import MatchKind
from interclub.rules.league.season import Series
from interclub.seasons.models import SeriesRow


def store_calendar(row: SeriesRow, series: Series) -> None:
    row.size, row.legs, row.dates, row.listing = series.size, series.legs, series.dates, series.listing


def follow_matches(row: SeriesRow) -> None:
    """Inside a write that adds, removes or first dates a match, or adds a team, and before it reassesses."""
    if row.listing is None:
        return
    db.session.flush()
    season, teams = row.season, list(load_teams(row).values())
    matches = load_matches(season, MatchRow.series_id == row.id, MatchRow.kind == MatchKind.LEAGUE).values()
    if cup := season.knockout:
        last_number = max((match.round for match in matches), default=0)
        store_calendar(row, cup_series(cup, last_number))
    else:
        store_calendar(row, series_of(season.rulebook, teams, matches, row.first_day, has_rounds=row.has_rounds))
    season.first_day = min(series.first_day for series in season.series)
