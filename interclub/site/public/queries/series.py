"""Many series at once, with their teams and titulars, in a few queries."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any, NamedTuple

from sqlalchemy import bindparam, select
from sqlalchemy.orm import defer

from interclub.core.database import db, rows_of
from interclub.league.models.listed import IS_PUBLIC, Listed
from interclub.seasons.models import SeriesRow, TeamRow


class Team(NamedTuple):
    id: int
    name: str
    club_id: int
    pairing_number: int
    excluded_in: int | None


_TEAMS = (
    select(TeamRow.series_id, *(getattr(TeamRow, name) for name in Team._fields))
    .where(TeamRow.series_id.in_(bindparam("series", expanding=True)))
    .order_by(TeamRow.pairing_number)
)
_TITULARS = (
    select(Listed.titular_of, Listed.player_id)
    .where(Listed.season_id == bindparam("season"), Listed.club_id.in_(bindparam("clubs", expanding=True)))
    .where(Listed.titular_of.is_not(None), IS_PUBLIC)
    .order_by(Listed.club_id, Listed.place)
)


def series_by_ids(ids: Sequence[int], *, with_tables: bool = True) -> list[SeriesRow]:
    """In the order given."""
    query = select(SeriesRow).where(SeriesRow.id.in_(ids))
    rows = db.session.scalars(query if with_tables else query.options(defer(SeriesRow.standings)))
    found = {row.id: row for row in rows}
    return [found[one] for one in ids]


def teams_in(series: Sequence[SeriesRow]) -> dict[int, list[Team]]:
    """By the id of the series."""
    found: dict[int, list[Team]] = {one.id: [] for one in series}
    for series_id, *team in rows_of(_TEAMS, series=list(found)):
        found[series_id].append(Team(*team))
    return found


def published_titulars(season_id: int, clubs: Collection[int]) -> Iterable[Any]:
    """A team's name and a player's id, in the order of each club's list."""
    return db.session.connection().execute(_TITULARS, {"season": season_id, "clubs": list(clubs)})
