"""What anybody may see of an event."""

from typing import Any

from flask import Blueprint, Flask, render_template

from interclub.core.web.pages import import_pages
from interclub.events import labels
from interclub.events.models import EventRow
from interclub.events.systems.base import system_of
from interclub.rules.events.event import Event
from interclub.rules.events.groups import stages

blueprint = Blueprint("events", __name__, url_prefix="/events")
blueprint.add_app_template_filter(labels.sentence, "note_text")
blueprint.add_app_template_filter(labels.figure, "figure")
blueprint.add_app_template_filter(labels.patterns, "column_patterns")
blueprint.add_app_template_filter(labels.evening_text, "evening_text")
blueprint.add_app_template_filter(labels.phrase, "phrase")
blueprint.add_app_template_filter(labels.sides, "pairing_sides")
blueprint.add_app_template_filter(labels.signs, "pairing_signs")
blueprint.add_app_template_filter(labels.outsider_name, "outsider_name")
blueprint.add_app_template_filter(labels.absence_name, "absence_name")
blueprint.add_app_template_filter(stages.title, "group_title")
blueprint.add_app_template_global(system_of)


def facts(row: EventRow, event: Event) -> dict[str, Any]:
    """What every template of an event gets, and with it each system's own."""
    return {"row": row, "event": event, "system": system_of(event.preset)}


def page(template: str, row: EventRow, event: Event, **context: Any) -> str:
    return render_template(f"events/{template}.html", **facts(row, event), **context)


def install(app: Flask) -> None:
    import_pages(__name__)
    app.register_blueprint(blueprint)
