"""A club's current teams, and who may be their contacts."""

from collections.abc import Sequence

from sqlalchemy import select
from sqlalchemy.orm import contains_eager

from interclub.accounts import queries as accounts_queries
from interclub.core.actor import Actor
from interclub.core.database import db
from interclub.core.users import User
from interclub.seasons.models import (
    SeasonClub,
    SeasonRow,
    SeriesRow,
    Stage,
    TeamRow,
    latest_season,
    main_seasons,
)


def entry_of(club_id: int) -> SeasonClub | None:
    """The club in the current season, or else in one that is being prepared."""
    prepared = [season for season in main_seasons() if season.stage is not Stage.RUNNING]
    found = (db.session.get(SeasonClub, (season.id, club_id)) for season in (latest_season(), *prepared) if season)
    return next(filter(None, found), None)


def season_of(club: SeasonClub) -> SeasonRow:
    return db.session.get_one(SeasonRow, club.season_id)


def teams_of(club: SeasonClub) -> Sequence[TeamRow]:
    query = select(TeamRow).join(SeriesRow).where(TeamRow.season_id == club.season_id, TeamRow.club_id == club.id)
    query = query.options(contains_eager(TeamRow.series))
    return db.session.scalars(query.order_by(SeriesRow.division, TeamRow.name)).all()


def possible_contacts(club_id: int) -> list[User]:
    return [user for user in accounts_queries.accounts_of(club_id) if club_id in Actor.of(user).clubs()]
