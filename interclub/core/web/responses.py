"""Parts of an answer: downloads, notes on an upload, the waiting page, safe redirects and QR codes."""

import re
from collections.abc import Iterable, Sequence
from io import BytesIO, StringIO

from flask import Response, make_response, render_template, request, send_file, url_for
from werkzeug.utils import secure_filename

from interclub.core.files.writing import write_rows
from interclub.core.language import _
from interclub.core.web.forms import Category, notify

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
#: Flashed messages travel in the session's cookie, which holds 4 kB.
MAX_FLASHED_NOTES = 5
MAX_NOTE_LENGTH = 300
REFRESH_SECONDS = 2
LOCAL_PATH = re.compile(r"(/(?![/\\])[^\x00-\x1f]*)?")


def attachment(content: bytes, mimetype: str, filename: str) -> Response:
    return send_file(BytesIO(content), mimetype, as_attachment=True, download_name=secure_filename(filename))


def csv_attachment(rows: Iterable[Sequence[object]], filename: str) -> Response:
    text = StringIO(newline="")
    write_rows(text, rows)
    # Without the byte-order mark, Excel garbles the accents.
    response = Response(text.getvalue().encode("utf-8-sig"), mimetype="text/csv")
    # No `send_file`: what it streams is never compressed with gzip.
    response.headers.set("Content-Disposition", "attachment", filename=secure_filename(filename))
    return response


def flash_notes(notes: Sequence[str], category: Category = "warning") -> None:
    """Shows a list at the top of the next page, such as what was not read in a file that has no preview."""
    for note in notes[:MAX_FLASHED_NOTES]:
        notify(note[:MAX_NOTE_LENGTH] + "…" * (len(note) > MAX_NOTE_LENGTH), category)
    if (more := len(notes) - MAX_FLASHED_NOTES) > 0:
        notify(_("… and %(number)s more.", number=more), category)


def waiting_page(
    title: str, text: str, *, percent: int | None = None, address: str = "", silent: bool = False
) -> Response:
    """Answers with a page that reloads itself, or opens `address`, until the view has something else to show."""
    address = address or url_for(str(request.endpoint), **request.view_args or {})
    page = render_template("waiting.html", title=title, text=text, percent=percent, address=address, silent=silent)
    return make_response(page, 202, {"Refresh": f"{REFRESH_SECONDS}; url={address}"})


def local_path(target: str | None) -> str | None:
    """Gives where a visitor asks to go next, but only if that is on this site."""
    return target if target and LOCAL_PATH.fullmatch(target) else None


def qr_code(text: str) -> str:
    """As the address of a picture. It has a white ground of its own, which a camera needs in the dark theme."""
    import segno

    return segno.make(text, micro=False).svg_data_uri(scale=6, light="white")
