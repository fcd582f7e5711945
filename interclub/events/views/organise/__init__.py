"""The pages with which an organiser runs an event."""

from typing import Any

from flask import Blueprint, Flask, render_template

from interclub.core.users import Role
from interclub.core.web.access import current_actor, roles
from interclub.core.web.pages import import_pages
from interclub.events.models import EventRow, load_event
from interclub.events.queries.access import own_event
from interclub.events.systems.base import system_of
from interclub.rules.events.event import Event

blueprint = Blueprint("organise", __name__, url_prefix="/organise")
for_organisers = roles(Role.ORGANISER, Role.CLUB, Role.RTN)


def opened(event_id: int) -> tuple[EventRow, Event]:
    """An event that the actor runs, with its draft round."""
    row = own_event(current_actor(), event_id)
    return row, load_event(row)


def page(template: str, row: EventRow, event: Event, **context: Any) -> str:
    return render_template(
        f"events/organise/{template}.html", row=row, event=event, system=system_of(event.preset), **context
    )


def install(app: Flask) -> None:
    import_pages(__name__)
    app.register_blueprint(blueprint)
