"""The way from an event's sections to its cases."""

from flask import redirect, url_for
from flask.typing import ResponseReturnValue

from interclub.core.web.access import current_actor
from interclub.core.web.parts import needs
from interclub.events.queries.access import own_event
from interclub.events.views.organise import blueprint, for_organisers
from interclub.rules.league.rulebook import Part


@blueprint.get("/<int:event_id>/complaints")
@for_organisers
@needs(Part.DISPUTES)
def complaints(event_id: int) -> ResponseReturnValue:
    return redirect(url_for("cases.forum", about=own_event(current_actor(), event_id).subject))
