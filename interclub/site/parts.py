"""Which parts of the rulebook are on, for an address."""

from collections.abc import Mapping, Sequence
from typing import Any

from flask import Flask
from sqlalchemy import exists, select

from interclub.core.database import db
from interclub.core.users import Role, users_with
from interclub.core.web.parts import part_is_on
from interclub.finance.models import EntryRow
from interclub.league.models.matches import MatchRow
from interclub.people.models.ratings import rating_lists
from interclub.rules.league.rulebook import Part
from interclub.seasons.models import SeasonRow, every_season


def install(app: Flask) -> None:
    part_is_on.register(app, _is_on)


def _is_on(part: str, values: Mapping[str, Any]) -> bool:
    """Money that was once owed stays within reach, whatever the rules have become."""
    seasons = every_season()
    if len({_has(season, part) for season in seasons}) > 1:
        seasons = _named(seasons, values) or seasons
    if not seasons and part == Part.NATIONAL_RATING:
        return bool(rating_lists() or users_with([Role.RATINGS]))
    if not seasons or any(_has(season, part) for season in seasons):
        return True
    return part == Part.MONEY and bool(db.session.scalar(select(exists().select_from(EntryRow))))


def _has(season: SeasonRow, part: str) -> bool:
    """A competition has the arbiters of its season."""
    return (season.main if part == Part.ARBITERS else season).rulebook.has(part)


def _named(seasons: Sequence[SeasonRow], values: Mapping[str, Any]) -> list[SeasonRow]:
    if match := values.get("match_id") and db.session.get(MatchRow, values["match_id"]):
        return [match.season]
    return [season for season in seasons if season.name == values.get("season", values.get("season_name"))]
