"""The published lists (art. 31.e)."""

from flask import render_template

from interclub.core.language import _
from interclub.core.web.access import anyone
from interclub.errors import NotFoundError
from interclub.league.models.lists import published_lists
from interclub.league.strength_lists.queries.new_places import as_ruled
from interclub.league.strength_lists.views import blueprint
from interclub.league.visibility import public_players
from interclub.seasons.models import any_season_named, club_names


@blueprint.get("/seasons/<season_name>/lists")
@anyone
def published(season_name: str) -> str:
    season = any_season_named(season_name)
    return render_template(
        "strength_lists/published.html", season=season, lists=published_lists(season.id), clubs=club_names(season)
    )


@blueprint.get("/seasons/<season_name>/lists/<club:club_id>")
@anyone
def published_club(season_name: str, club_id: int) -> str:
    season = any_season_named(season_name)
    entries = published_lists(season.id).get(club_id)
    if entries is None:
        raise NotFoundError(_("No such strength list has been published for season %(name)s.", name=season.name))
    people = public_players(season.id, (entry.player_id for entry in entries))
    ruled, places = as_ruled(season, entries)
    values = {"entries": ruled, "places": places, "people": people, "clubs": club_names(season), "club_id": club_id}
    return render_template("strength_lists/published_club.html", season=season, **values)
