"""The pages of clubs and their teams."""

from flask import redirect, render_template, url_for
from werkzeug import Response

from interclub import clock
from interclub.errors import NotFoundError
from interclub.language import _
from interclub.services.public import clubs as directory
from interclub.services.public import games, matches, teams
from interclub.store.database import db
from interclub.store.seasons import SeasonRow, TeamRow, club_names, latest_season, season_named
from interclub.web.access import anyone
from interclub.web.public.blueprint import blueprint
from interclub.web.public.choices import my_club, remember


@blueprint.get("/clubs")
@anyone
def latest_clubs() -> str:
    season = latest_season()
    return clubs(season.name) if season else render_template("public/empty.html")


@blueprint.get("/seasons/<season>/clubs")
@anyone
def clubs(season: str) -> str:
    row = season_named(season)
    return render_template("public/clubs.html", season=row, clubs=directory.clubs(row))


@blueprint.get("/clubs/<int:club_id>")
@anyone
def latest_club(club_id: int) -> str:
    return club(_last_season_of(club_id).name, club_id)


@blueprint.get("/seasons/<season>/clubs/<int:club_id>")
@anyone
def club(season: str, club_id: int) -> str:
    row = season_named(season)
    return render_template(
        "public/club.html",
        season=row,
        profile=directory.club(row, club_id),
        around=matches.around(matches.of_club(row, club_id), clock.now()),
        seasons=directory.seasons_of(club_id),
        club_names=club_names(row),
        is_mine=my_club() == club_id,
    )


@blueprint.get("/clubs/<int:club_id>/remember")
@anyone
def remember_club(club_id: int) -> Response:
    """A link, since a form would need a token and so a session. It changes nothing but the visitor's cookie."""
    _last_season_of(club_id)
    return remember(redirect(url_for(".latest_club", club_id=club_id)), club_id)


@blueprint.get("/clubs/forget")
@anyone
def forget_club() -> Response:
    return remember(redirect(url_for(".home")), None)


@blueprint.get("/teams/<int:team_id>")
@anyone
def team(team_id: int) -> str:
    placed, fixtures = teams.team(team_id), matches.of_team(team_id)
    row, squad = db.session.get_one(TeamRow, team_id), games.appearances(team_id, fixtures)
    return render_template(
        "public/team.html",
        team=row,
        standing=placed.standing,
        club_name=club_names(row.series.season)[row.club_id],
        fixtures=fixtures,
        next_match=matches.around(fixtures, clock.now()).coming.get(team_id),
        squad=squad,
        usual=games.usual_lineup(squad),
        line=teams.line_of(team_id),
    )


def _last_season_of(club_id: int) -> SeasonRow:
    seasons = directory.seasons_of(club_id)
    if not seasons:
        raise NotFoundError(_("There is no such club."))
    return seasons[0]
