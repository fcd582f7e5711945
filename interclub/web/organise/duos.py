"""The lot of a bughouse night, and its reserves. Both forms are on the page of the entrants."""

from flask import flash, redirect, request, url_for
from werkzeug import Response

from interclub.language import _, ngettext
from interclub.services.events import duos
from interclub.web.access import current_actor
from interclub.web.forms import tried
from interclub.web.organise.blueprint import blueprint, for_organisers


@blueprint.post("/<int:event_id>/duos")
@for_organisers
def draw_duos(event_id: int) -> Response:
    volunteers, seen = (request.form.getlist(name, type=int) for name in ("reserve", "seen"))

    def draw() -> None:
        if count := duos.draw(current_actor(), event_id, volunteers, seen=seen):
            flash(ngettext("%(num)d duo was drawn.", "%(num)d duos were drawn.", count), "success")

    tried(draw)
    return redirect(url_for("organise.entries", event_id=event_id))


@blueprint.post("/<int:event_id>/duos/substitute")
@for_organisers
def substitute(event_id: int) -> Response:
    leaver, reserve = (request.form.get(name, 0, type=int) for name in ("leaver", "reserve"))
    tried(lambda: duos.substitute(current_actor(), event_id, leaver, reserve), _("The reserve has joined the duo."))
    return redirect(url_for("organise.entries", event_id=event_id))
