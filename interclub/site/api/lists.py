"""The published strength lists (art. 31.e)."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any

from marshmallow import Schema

from interclub.core.language import _
from interclub.errors import NotFoundError
from interclub.league.models.lists import published_lists
from interclub.league.visibility import public_players
from interclub.rules.league.season import ListEntry
from interclub.seasons.models import SeasonRow, any_season_named
from interclub.site.api.blueprint import resource
from interclub.site.api.fields import club_field, day, integer, listing, one, text
from interclub.site.api.paging import Paged, PageQuery, page_schema, paged
from interclub.site.api.schemas import PlayerRef

TOPIC = "Strength lists"
#: The club, the place on its list, and the entry.
Line = tuple[int, int, ListEntry]


class Listed(Schema):
    club_id = club_field()
    place = integer()
    player = one(PlayerRef)
    adjusted_rating = integer("Null where clubs file their own order.", null=True)
    national_rating = integer(null=True)
    fide_rating = integer(null=True)
    titular_of = text("A team's name.", null=True)
    lent_by = club_field("A club's number.", null=True)
    added_on = day("For an addition during the season.", null=True)


@resource("/seasons/<season>/lists", TOPIC, page_schema("Lists", "entries", Listed), PageQuery)
def lists(season: str, page: int, per_page: int) -> Paged:
    """Every published list, club by club."""
    row = any_season_named(season)
    return paged("entries", _lines(published_lists(row.id)), page, per_page, lambda lines: _listed(row, lines))


@resource("/seasons/<season>/clubs/<club:club_id>/list", TOPIC, listing("List", "entries", Listed))
def club_list(season: str, club_id: int) -> dict[str, Any]:
    """A club's published list."""
    row = any_season_named(season)
    published = published_lists(row.id, [club_id])
    if not published:
        raise NotFoundError(_("No such strength list has been published for season %(name)s.", name=row.name))
    return {"entries": _listed(row, _lines(published))}


def _lines(published: dict[int, tuple[ListEntry, ...]]) -> list[Line]:
    return [(club, place, entry) for club in sorted(published) for place, entry in enumerate(published[club], 1)]


def _listed(season: SeasonRow, lines: Sequence[Line]) -> Iterator[dict[str, Any]]:
    people = public_players(season.id, (entry.player_id for *_, entry in lines))
    for club_id, place, entry in lines:
        values = asdict(entry) | {"club_id": club_id, "place": place, "player": people[entry.player_id]}
        yield values if season.rulebook.lists.adjusts else values | {"adjusted_rating": None}
