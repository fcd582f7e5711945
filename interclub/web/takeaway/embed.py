"""The table that a club shows on its own site, and the page that hands it out."""

from flask import render_template, request

from interclub.errors import UserError
from interclub.language import _
from interclub.store.seasons import SeriesRow, club_names, season_named, series_named
from interclub.web.access import anyone
from interclub.web.takeaway.blueprint import blueprint

#: In pixels, as embed.css lays it out. A frame cannot take its height from its content without a script.
ROW_HEIGHT, SURROUND_HEIGHT = 36, 130


@blueprint.get("/embed/seasons/<season>/series/<code>")
@anyone
def embedded(season: str, code: str) -> str:
    series, club_id = series_named(season_named(season), code), _chosen_club()
    marked = {team.name for team in series.teams if team.club_id == club_id}
    return render_template("takeaway/embedded.html", series=series, marked=marked)


@blueprint.get("/seasons/<season>/series/<code>/embed")
@anyone
def snippet(season: str, code: str) -> str:
    series = series_named(season_named(season), code)
    height = SURROUND_HEIGHT + ROW_HEIGHT * len(series.standings)
    context = {"series": series, "clubs": _clubs_in(series), "club_id": _chosen_club(), "height": height}
    return render_template("takeaway/snippet.html", **context)


def _chosen_club() -> int | None:
    club_id = request.args.get("club", type=int)
    if club_id is None and request.args.get("club"):
        raise UserError(_("Give the club by its number."))
    return club_id


def _clubs_in(series: SeriesRow) -> dict[int, str]:
    names = club_names(series.season)
    return {team.club_id: names[team.club_id] for team in series.teams}
