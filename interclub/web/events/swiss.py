"""A Swiss event's report file, for anybody."""

from flask import Response
from werkzeug.utils import secure_filename

from interclub.rules.events.event import Event
from interclub.services.events.trf_export import export_trf
from interclub.store.events import EventRow, event_by_id, load_event
from interclub.web.access import anyone
from interclub.web.events.blueprint import blueprint
from interclub.web.files import attachment


def report_file(row: EventRow, event: Event, *, private: bool) -> Response:
    name = f"{secure_filename(event.name) or row.id}.trf"
    return attachment(export_trf(row, event, private=private), "text/plain", name)


@blueprint.get("/<int:event_id>/report.trf")
@anyone
def trf(event_id: int) -> Response:
    row = event_by_id(event_id)
    return report_file(row, load_event(row), private=False)
