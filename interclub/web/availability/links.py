"""Making, sharing and revoking personal links."""

from urllib.parse import urljoin

from flask import flash, redirect, render_template, request, url_for
from sqlalchemy import select
from werkzeug import Response

from interclub.errors import NotFoundError
from interclub.language import _, ngettext
from interclub.services.availability import links as service
from interclub.services.availability.dates import roster
from interclub.services.links import link
from interclub.store.availability import PersonalLink, links_of
from interclub.store.database import db
from interclub.store.people import Person
from interclub.store.seasons import season_named
from interclub.web.access import current_actor, for_captains, own_club
from interclub.web.availability.blueprint import blueprint
from interclub.web.qr import qr_code

PATH = "/me/clubs/<int:club_id>/availability/<season>/links"


def personal_address(token: str) -> str:
    """With no base address set, the one that the captain or organiser is using will do: only they see it."""
    return urljoin(request.host_url, link("availability.own", personal_token=token))


@blueprint.get(PATH)
@for_captains
def links(club_id: int, season: str) -> str:
    club, row = own_club(club_id), season_named(season)
    players, made = roster(row, club_id), links_of(club_id)
    others = made.keys() - {player.id for player in players}
    unlisted = db.session.scalars(select(Person).where(Person.id.in_(others)).order_by(Person.last_name)).all()
    addresses = {player: personal_address(one.token) for player, one in made.items()}
    values = {"club": club, "season": row, "players": players, "unlisted": unlisted, "addresses": addresses}
    return render_template("availability/links.html", **values)


@blueprint.get(f"{PATH}/of/<path:link_holder>")
@for_captains
def share(club_id: int, season: str, link_holder: str) -> str:
    club, row = own_club(club_id), season_named(season)
    made = db.session.get(PersonalLink, (club_id, link_holder))
    if made is None:
        raise NotFoundError(_("That player has no link."))
    code = qr_code(address := personal_address(made.token))
    values = {"club": club, "season": row, "made": made, "address": address, "code": code}
    return render_template("availability/share.html", player=db.session.get_one(Person, link_holder), **values)


@blueprint.post(f"{PATH}/make")
@for_captains
def make(club_id: int, season: str) -> Response:
    club, player = own_club(club_id), request.form.get("player")
    count = service.make_links(current_actor(), season_named(season), club.id, player)
    if player:
        return redirect(url_for(".share", club_id=club_id, season=season, link_holder=player))
    flash(ngettext("%(num)d link was made.", "%(num)d links were made.", count), "success")
    return redirect(url_for(".links", club_id=club_id, season=season))


@blueprint.post(f"{PATH}/of/<path:link_holder>/replace")
@for_captains
def replace(club_id: int, season: str, link_holder: str) -> Response:
    service.replace_link(current_actor(), own_club(club_id).id, link_holder, request.form.get("seen", ""))
    flash(_("The old link no longer works. Send the player this new one."), "success")
    return redirect(url_for(".share", club_id=club_id, season=season, link_holder=link_holder))


@blueprint.post(f"{PATH}/revoke")
@for_captains
def revoke(club_id: int, season: str) -> Response:
    count = service.revoke_links(current_actor(), own_club(club_id).id, request.form.get("player"))
    flash(ngettext("%(num)d link was revoked.", "%(num)d links were revoked.", count), "success")
    return redirect(url_for(".links", club_id=club_id, season=season))
