"""Where a player stands on the list after a ruling on a hidden rating (art. 33.g)."""

from collections.abc import Sequence
from dataclasses import replace

from interclub.league.models.review import RulingRow, rows_in_force, rulings_of
from interclub.rules.league.ruling import RulingKind
from interclub.rules.league.season import ListEntry
from interclub.seasons.models import SeasonRow


def hidden_rating_rulings(season: SeasonRow) -> list[RulingRow]:
    """Those in force, oldest first."""
    rows = rulings_of(season, RulingRow.kind.in_((RulingKind.HIDDEN_RATING, RulingKind.REVERSE)))
    return [row for row in rows_in_force(rows) if row.kind is RulingKind.HIDDEN_RATING]


def as_ruled(season: SeasonRow, entries: Sequence[ListEntry]) -> tuple[list[ListEntry], dict[str, int | None]]:
    """The list with the ratings that rulings gave, and the new place of each such player; None for one put out."""
    listed = {entry.player_id for entry in entries}
    given = {row.player_id: row.rating for row in hidden_rating_rulings(season) if row.player_id in listed}
    ruled = [replace(one, adjusted_rating=given.get(one.player_id) or one.adjusted_rating) for one in entries]
    if any(given.values()):
        ruled.sort(key=lambda one: -one.adjusted_rating)
    places = ((one.player_id, place) for place, one in enumerate(ruled, 1) if one.player_id in given)
    return ruled, {player: place if given[player] else None for player, place in places}
