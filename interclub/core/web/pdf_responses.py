"""Answers a request with a PDF, or with a page that waits for it."""

from collections.abc import Callable
from datetime import timedelta
from io import BytesIO
from typing import Any
from urllib.parse import urlencode

from flask import current_app, make_response, render_template, request, send_file
from werkzeug import Response
from werkzeug.utils import secure_filename

from interclub.core.language import _
from interclub.core.links import sign, signed_value
from interclub.core.models import league
from interclub.core.pdf import PACKAGES, PangoMissingError
from interclub.core.render_queue import RenderQueue, key_of
from interclub.core.web.access import current_actor
from interclub.core.web.responses import waiting_page

#: A waiting reader gets the document as it was when they asked. Otherwise each result that came in on a Sunday night
#: would start the bulletin over. The ticket in the address names that version; each worker may add one.
TICKET_LIFETIME = timedelta(minutes=5)
MAX_TICKETS = 8


def pdf_response(template: str, filename: str, **context: Any) -> Response:
    """For a GET whose reader is already authorised. Keep the time of printing out of it, or no copy is used twice."""
    try:
        return _respond(lambda: render_template(template, **context), filename)
    except PangoMissingError:
        return make_response(render_template("paper/no_pango.html", packages=PACKAGES), 503)


def _respond(write_html: Callable[[], str], filename: str) -> Response:
    queue: RenderQueue = current_app.extensions["render_queue"]
    keys = _ticketed_keys()
    waiting = any(map(queue.is_rendering, keys))
    document = next(filter(None, map(queue.stored, keys)), None)
    if document is None and not waiting:
        html = write_html()
        keys.append(key_of(html))
        document = queue.order(html)
    if document is None:
        return _waiting_page(keys)
    return send_file(BytesIO(document), "application/pdf", download_name=secure_filename(filename))


def _purpose() -> str:
    """An erasure voids every ticket, since another node may still hold the document that it names."""
    return f"paper:{current_actor().user_id}:{request.path}:{league().erased_at}"


def _ticketed_keys() -> list[str]:
    tickets = request.args.getlist("ticket")[-MAX_TICKETS:]
    return [key for ticket in tickets if (key := signed_value(_purpose(), ticket, TICKET_LIFETIME))]


def _waiting_page(keys: list[str]) -> Response:
    query = request.args.to_dict(flat=False) | {"ticket": [sign(_purpose(), key) for key in dict.fromkeys(keys)]}
    text = _(
        "A long document can take a minute. This page reloads itself, and opens or downloads the PDF when it is ready."
    )
    return waiting_page(_("Your PDF is being made"), text, address=f"?{urlencode(query, doseq=True)}")
