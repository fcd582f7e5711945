"""The captain's overview of who can play, and the pages that hand out personal links."""

from collections import Counter
from collections.abc import Sequence
from datetime import date

from flask import Blueprint, Flask, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from interclub.core import clock
from interclub.core.language import _, ngettext
from interclub.core.web.access import current_actor, for_captains, own_club
from interclub.core.web.forms import Attempt, attempt, notify, seen, sent_value
from interclub.core.web.responses import qr_code
from interclub.errors import NotFoundError
from interclub.league.availability import operations
from interclub.league.availability.forms import changed_marks
from interclub.league.availability.models import answers_where
from interclub.league.availability.operations import OvertakenError, fill_in
from interclub.league.availability.queries import live_seasons, people_by_name, play_date, play_dates, roster
from interclub.people.models.people import Member
from interclub.people.personal_links import holder_of, keep_private, links_of, personal_address
from interclub.seasons.models import SeasonRow, season_named

blueprint = Blueprint("availability", __name__)
blueprint.after_request(keep_private)


PATH = "/me/clubs/<club:club_id>/availability/<season>/links"


@blueprint.get("/me/clubs/<club:club_id>/availability")
@blueprint.get("/me/clubs/<club:club_id>/availability/<season>")
@for_captains
def club(club_id: int, season: str | None = None) -> str:
    """By default the first season in which the club still has to play."""
    row, now, live = own_club(club_id), clock.now(), live_seasons()
    seasons = [one for one in live if one.last_day >= one.rulebook.day_of(now)]
    for shown in [season_named(season)] if season else reversed(live):
        if dates := [one for one in play_dates(shown, club_id) if one.is_open(now)]:
            players = roster(shown, club_id)
            values = {"season": shown, "dates": dates, "players": players, "links": links_of(club_id)}
            values |= _answers(shown, club_id, players)
            return render_template("availability/club.html", club=row, seasons=seasons, **values)
    return render_template("availability/club.html", club=row, seasons=seasons, season=next(iter(live), None))


@blueprint.route("/me/clubs/<club:club_id>/availability/<season>/<date:day>", methods=["GET", "POST"])
@for_captains
def day(club_id: int, season: str, day: date) -> ResponseReturnValue:
    row, shown = own_club(club_id), season_named(season)
    when, players = play_date(shown, club_id, day), roster(shown, club_id)
    marks, result = changed_marks(players), Attempt[None]()
    if request.method == "POST":
        result = attempt(lambda: fill_in(current_actor(), shown, club_id, day, marks), only=OvertakenError)
    if result:
        notify(_("The answers are saved."))
        return redirect(url_for(".club", club_id=club_id, season=season))
    values = {"club": row, "season": shown, "when": when, "players": players, "marks": marks, "conflict": result.error}
    values |= _answers(shown, club_id, players, day=day)
    return render_template("availability/day.html", **values), 409 if result.error else 200


def _answers(season: SeasonRow, club_id: int, players: Sequence[Member], **which: date) -> dict[str, object]:
    """Somebody who has left the list no longer counts."""
    ids = {player.id for player in players}
    given = {key: row for key, row in answers_where(season.id, club_id, **which).items() if row.person_id in ids}
    return {"given": given, "counts": Counter((row.day, row.available) for row in given.values())}


@blueprint.get(PATH)
@for_captains
def links(club_id: int, season: str) -> str:
    club, row = own_club(club_id), season_named(season)
    players, made = roster(row, club_id), links_of(club_id)
    others = made.keys() - {player.id for player in players}
    unlisted = people_by_name(others)
    addresses = {player: personal_address(one.token) for player, one in made.items()}
    values = {"club": club, "season": row, "players": players, "unlisted": unlisted, "addresses": addresses}
    return render_template("availability/links.html", **values)


@blueprint.get(f"{PATH}/of/<path:link_holder>")
@for_captains
def share(club_id: int, season: str, link_holder: str) -> str:
    club, row = own_club(club_id), season_named(season)
    made = links_of(club_id).get(link_holder)
    if made is None:
        raise NotFoundError(_("That player has no link."))
    code = qr_code(address := personal_address(made.token))
    values = {"club": club, "season": row, "made": made, "address": address, "code": code}
    return render_template("availability/share.html", player=holder_of(made.token).person, **values)


@blueprint.post(f"{PATH}/make")
@for_captains
def make(club_id: int, season: str) -> Response:
    club, player = own_club(club_id), sent_value("player", str)
    count = operations.make_links(current_actor(), season_named(season), club.id, player)
    if player:
        return redirect(url_for(".share", club_id=club_id, season=season, link_holder=player))
    notify(ngettext("%(num)d link was made.", "%(num)d links were made.", count))
    return redirect(url_for(".links", club_id=club_id, season=season))


@blueprint.post(f"{PATH}/of/<path:link_holder>/replace")
@for_captains
def replace(club_id: int, season: str, link_holder: str) -> Response:
    operations.replace_link(current_actor(), own_club(club_id).id, link_holder, seen())
    notify(_("The old link no longer works. Send the player this new one."))
    return redirect(url_for(".share", club_id=club_id, season=season, link_holder=link_holder))


@blueprint.post(f"{PATH}/revoke")
@for_captains
def revoke(club_id: int, season: str) -> Response:
    count = operations.revoke_links(current_actor(), own_club(club_id).id, sent_value("player", str))
    notify(ngettext("%(num)d link was revoked.", "%(num)d links were revoked.", count))
    return redirect(url_for(".links", club_id=club_id, season=season))


def install(app: Flask) -> None:
    app.register_blueprint(blueprint)
