"""Making, sharing and revoking the links with which a ladder's players report an absence."""

from flask import flash, redirect, request, url_for
from werkzeug import Response

from interclub.errors import NotFoundError
from interclub.language import _, lazy_gettext, ngettext
from interclub.services.events.entries import entrant_in
from interclub.services.events.ladder import links
from interclub.web.access import current_actor
from interclub.web.availability.links import personal_address
from interclub.web.history import labelled, register
from interclub.web.organise.blueprint import blueprint, for_organisers, page
from interclub.web.organise.keizer import PATH, opened_ladder
from interclub.web.qr import qr_code

_named = labelled(name=lazy_gettext("Name"), count=lazy_gettext("Number"))
register("event.links-made", lazy_gettext("Players' links made"), _named)
register("event.link-replaced", lazy_gettext("Player's link replaced"), _named)
register("event.link-revoked", lazy_gettext("Player's link revoked"), _named)


@blueprint.route(f"{PATH}/links", methods=["GET", "POST"])
@for_organisers
def ladder_links(event_id: int) -> str | Response:
    row, event = opened_ladder(event_id)
    if request.method == "POST":
        count = links.make_links(current_actor(), event_id)
        flash(ngettext("%(num)d link was made.", "%(num)d links were made.", count), "success")
        return redirect(url_for(".ladder_links", event_id=event_id))
    addresses = {one: personal_address(token) for one, token in links.tokens_of(event_id).items()}
    return _private(page("keizer/links", row, event, addresses=addresses))


@blueprint.route(f"{PATH}/links/<int:entrant_id>", methods=["GET", "POST"])
@for_organisers
def ladder_link(event_id: int, entrant_id: int) -> Response:
    row, event = opened_ladder(event_id)
    entrant = entrant_in(event, entrant_id)
    if request.method == "POST":
        seen, renew = request.form.get("seen", ""), bool(request.form.get("renew"))
        links.end_link(current_actor(), event_id, entrant_id, seen, renew=renew)
        flash(_("The old link no longer works."), "success")
        return redirect(request.path if renew else url_for(".ladder_links", event_id=event_id))
    if (token := links.tokens_of(event_id).get(entrant_id)) is None:
        raise NotFoundError(_("That player has no link."))
    code = qr_code(address := personal_address(token))
    return _private(page("keizer/link", row, event, entrant=entrant, token=token, address=address, code=code))


def _private(html: str) -> Response:
    """The links stand in for a password."""
    return Response(html, mimetype="text/html", headers={"Cache-Control": "no-store"})
