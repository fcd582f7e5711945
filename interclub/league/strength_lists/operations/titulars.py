"""Keeping the lists' titulars in step with teams that come, go, move or get another name."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from sqlalchemy import select

from interclub.core.database import db
from interclub.core.write import Write
from interclub.league.models.lists import ListState, current_lists
from interclub.league.strength_lists.operations.revisions import store, touch
from interclub.league.strength_lists.queries.club_list import ClubList
from interclub.seasons.models import SeasonRow


def clubs_with_lists(season_id: int) -> list[int]:
    """Filed, or only drafted."""
    return sorted(
        {*current_lists(season_id), *db.session.scalars(select(ListState.club_id).filter_by(season_id=season_id))}
    )


def follow_teams(
    write: Write, season: SeasonRow, clubs: Iterable[int], names: Mapping[str, str | None], *, refit: bool = True
) -> None:
    """Marks take their teams' new `names`. With `refit`, the titulars are then made legal. The caller reassesses."""
    db.session.flush()
    for club_id in clubs:
        own = ClubList(season, club_id)

        def marked(team: str | None, own: ClubList = own) -> str | None:
            name = team and names.get(team, team)
            return name if name in own.teams else None

        if own.state.draft:
            own.state.draft = tuple(replace(one, titular_of=marked(one.titular_of) or "") for one in own.state.draft)
            touch(own)
        if own.filed:
            entries = tuple(replace(entry, titular_of=marked(entry.titular_of)) for entry in own.filed)
            entries = own.titulars(entries) if refit else entries
            if set(entries) != set(own.filed):
                store(write, own, entries, "list.teams-changed")
