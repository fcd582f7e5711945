"""The published lists (art. 31.e)."""

from flask import render_template

from interclub.errors import NotFoundError
from interclub.language import _
from interclub.store.lists import published_lists
from interclub.store.people import members
from interclub.store.seasons import any_season_named, club_names
from interclub.web.access import anyone
from interclub.web.lists.blueprint import blueprint


@blueprint.get("/seasons/<coming>/lists")
@anyone
def published(coming: str) -> str:
    season = any_season_named(coming)
    return render_template(
        "lists/published.html", season=season, lists=published_lists(season.id), clubs=club_names(season)
    )


@blueprint.get("/seasons/<coming>/lists/<int:club_id>")
@anyone
def published_club(coming: str, club_id: int) -> str:
    season = any_season_named(coming)
    entries = published_lists(season.id).get(club_id)
    if entries is None:
        raise NotFoundError(_("No such strength list has been published for season %(name)s.", name=season.name))
    people = members(season.id, (entry.player_id for entry in entries))
    values = {"entries": entries, "people": people, "clubs": club_names(season), "club_id": club_id}
    return render_template("lists/published_club.html", season=season, **values)
