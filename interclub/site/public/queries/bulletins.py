"""The results and tables of a common round, series by series."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, partial

from sqlalchemy import select

from interclub.core.database import db
from interclub.league.loading import load_season, with_play_offs
from interclub.league.models.matches import MatchRow, matches_where
from interclub.league.models.tasks import published_tables
from interclub.rules.league.ranking import table
from interclub.rules.league.rounds import own_rounds
from interclub.rules.league.season import Season
from interclub.rules.league.tables import Standing
from interclub.seasons.models import SeasonRow, SeriesRow, TeamRow


@dataclass(frozen=True)
class BulletinSection:
    series: SeriesRow
    matches: Sequence[MatchRow]
    standings: Sequence[Standing]
    published: bool
    #: The series' own numbers for this round; none if it skips it.
    rounds: Sequence[int]


def bulletin_sections(row: SeasonRow, number: int) -> list[BulletinSection]:
    matches = matches_where(MatchRow.season_id == row.id)
    season, published = with_play_offs(row, load_season(row, ()).season), cache(partial(published_tables, row.id))
    excluded = db.session.scalars(select(TeamRow).where(TeamRow.season_id == row.id, TeamRow.excluded_in > 0)).all()
    sections = []
    for series in row.series:
        rounds = own_rounds(season.common_dates, series.dates, number)
        earlier = (one for one in range(1, len(series.dates) + 1) if series.common_round(one) < number)
        last = max(rounds or earlier, default=0)
        own = [match for match in matches if match.series_id == series.id and match.round <= last]
        out = published(last).get(series.id)
        standings = out or _table(season, series, last, own, excluded)
        sections.append(BulletinSection(series, [m for m in own if m.round in rounds], standings, bool(out), rounds))
    return sections


def _table(
    season: Season, series: SeriesRow, number: int, matches: Sequence[MatchRow], excluded: Sequence[TeamRow]
) -> list[Standing]:
    """A team that is excluded in a later round is still in this table."""
    teams = (team for team in excluded if team.series_id == series.id)
    out = {team.name: team.excluded_in for team in teams if team.excluded_in and team.excluded_in <= number}
    return table(season, season.series[series.code], [match.outcome for match in matches if match.outcome], out)
