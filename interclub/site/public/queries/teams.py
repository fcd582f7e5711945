"""Teams, and a team's line through the seasons."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlalchemy import ColumnElement, func, select
from sqlalchemy.orm import aliased, defer

from interclub.core.database import db, rows_of
from interclub.core.dependencies import depend_on
from interclub.core.language import _
from interclub.errors import NotFoundError
from interclub.league import changes
from interclub.league.public_records import Placed, PublicTeam
from interclub.rules.league.tables import Standing
from interclub.seasons.models import SeasonRow, SeriesRow, Stage, TeamRow


class InTable(NamedTuple):
    series_id: int
    row: Standing | None


def teams_where(*conditions: ColumnElement[bool]) -> dict[int, PublicTeam]:
    """By id, the latest season and the highest division first. A team is public once its fixtures are."""
    columns = (TeamRow.id, TeamRow.name, TeamRow.club_id, SeasonRow.name, SeriesRow.division, SeriesRow.letter)
    query = select(*columns).select_from(TeamRow).join(SeriesRow).join(SeasonRow, SeasonRow.id == TeamRow.season_id)
    query = query.where(SeasonRow.stage == Stage.RUNNING, *conditions)
    order = (SeasonRow.first_day.desc(), SeriesRow.division, func.length(TeamRow.name), TeamRow.name)
    return {
        team_id: PublicTeam(team_id, name, club_id, season, division, f"{division}{letter}")
        for team_id, name, club_id, season, division, letter in db.session.execute(query.order_by(*order))
    }


def series_of(team_ids: Collection[int]) -> dict[int, SeriesRow]:
    """By team, to name them: their tables are not read."""
    query = select(TeamRow.id, SeriesRow).join(SeriesRow).where(TeamRow.id.in_(team_ids))
    return dict(db.session.execute(query.options(defer(SeriesRow.standings))).all())


def standings_of(team_ids: Collection[int]) -> dict[int, InTable]:
    """By team."""
    query = select(TeamRow.id, TeamRow.name, TeamRow.series_id, SeriesRow.standings).join(SeriesRow)
    rows = rows_of(query.where(TeamRow.id.in_(team_ids)))
    depend_on(changes.of_series(row.series_id for row in rows))
    return {
        team_id: InTable(series_id, next((row for row in table if row.team == name), None))
        for team_id, name, series_id, table in rows
    }


def placed(teams: Sequence[PublicTeam]) -> list[Placed]:
    found = standings_of([one.id for one in teams])
    return [Placed(one, found[one.id].row) for one in teams]


def of_season(season: SeasonRow) -> list[PublicTeam]:
    return list(teams_where(TeamRow.season_id == season.id).values())


def of_club(club_id: int) -> list[PublicTeam]:
    """In all seasons, the latest first."""
    return list(teams_where(TeamRow.club_id == club_id).values())


def of_club_in(season: SeasonRow, club_id: int) -> list[PublicTeam]:
    return list(teams_where(TeamRow.season_id == season.id, TeamRow.club_id == club_id).values())


def team_row(team_id: int) -> TeamRow:
    return db.session.get_one(TeamRow, team_id)


def team_ids(season: SeasonRow) -> dict[str, int]:
    """By name, which is all that a table knows of a team."""
    query = select(TeamRow.name, TeamRow.id).where(TeamRow.season_id == season.id)
    return {row.name: row.id for row in db.session.execute(query)}


def team(team_id: int) -> PublicTeam:
    found = teams_where(TeamRow.id == team_id)
    if not found:
        raise NotFoundError(_("There is no such team."))
    return found[team_id]


def line_of(team_id: int) -> list[PublicTeam]:
    """The same team in each season, whatever it was called, latest first."""
    own = aliased(TeamRow)
    return list(teams_where(TeamRow.line == select(own.line).where(own.id == team_id).scalar_subquery()).values())
