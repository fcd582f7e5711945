"""Answers that are saved as a file."""

from collections.abc import Iterable, Sequence
from io import BytesIO, StringIO

from flask import Response, send_file
from werkzeug.utils import secure_filename

from interclub.formats.csv_out import write_rows

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def attachment(content: bytes, mimetype: str, filename: str) -> Response:
    return send_file(BytesIO(content), mimetype, as_attachment=True, download_name=secure_filename(filename))


def csv_attachment(rows: Iterable[Sequence[object]], filename: str) -> Response:
    text = StringIO(newline="")
    write_rows(text, rows)
    # Without the byte-order mark, Excel garbles the accents.
    return attachment(text.getvalue().encode("utf-8-sig"), "text/csv", filename)
