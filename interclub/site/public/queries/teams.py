"""Teams, and a team's line through the seasons."""

from sqlalchemy import ColumnElement, func, select
from sqlalchemy.orm import aliased

from interclub.core.database import db
from interclub.core.dependencies import depend_on
from interclub.core.language import _
from interclub.errors import NotFoundError
from interclub.league import changes
from interclub.league.public_records import Placed, PublicTeam
from interclub.seasons.models import SeasonRow, SeriesRow, Stage, TeamRow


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


def placed_where(*conditions: ColumnElement[bool]) -> tuple[Placed, ...]:
    teams = teams_where(*conditions)
    query = select(TeamRow.id, TeamRow.series_id, SeriesRow.standings).join(SeriesRow).where(TeamRow.id.in_(teams))
    rows = db.session.execute(query).all()
    depend_on(changes.of_series(row.series_id for row in rows))
    tables = {row.id: row.standings for row in rows}
    return tuple(
        Placed(one, next((row for row in tables[one.id] if row.team == one.name), None)) for one in teams.values()
    )


def of_season(season: SeasonRow) -> list[PublicTeam]:
    return list(teams_where(TeamRow.season_id == season.id).values())


def of_club(club_id: int) -> list[PublicTeam]:
    """In all seasons, the latest first."""
    return list(teams_where(TeamRow.club_id == club_id).values())


def team_row(team_id: int) -> TeamRow:
    return db.session.get_one(TeamRow, team_id)


def team_ids(season: SeasonRow) -> dict[str, int]:
    """By name, which is all that a table knows of a team."""
    query = select(TeamRow.name, TeamRow.id).where(TeamRow.season_id == season.id)
    return {row.name: row.id for row in db.session.execute(query)}


def team(team_id: int) -> Placed:
    found = placed_where(TeamRow.id == team_id)
    if not found:
        raise NotFoundError(_("There is no such team."))
    return found[0]


def line_of(team_id: int) -> tuple[Placed, ...]:
    """The same team in each season, whatever it was called, latest first."""
    own = aliased(TeamRow)
    return placed_where(TeamRow.line == select(own.line).where(own.id == team_id).scalar_subquery())
