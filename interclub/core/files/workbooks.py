"""The cells of an .xlsx workbook, as text."""

import io
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING

from interclub.core.files.reading import MEGABYTE, UnreadableError, check_packing, check_rows
from interclub.core.language import _, figures, lazy_gettext

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

MAX_UNPACKED_BYTES = 50 * MEGABYTE
MAX_CELLS = 5_000_000
MAX_TEXT_BYTES = 500 * MEGABYTE
#: What reading a damaged zip file may raise.
ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)

_NUMBERED_ROW_OR_CELL = re.compile(rb"""\sr\s*=\s*["']([A-Za-z]*)([0-9]+)["']""")
_UNNUMBERED_ROW = re.compile(rb"<(?:\w+:)?row\b(?![^<>]*\sr\s*=)")
_UNNUMBERED_CELL = re.compile(rb"<(?:\w+:)?c\b(?![^<>]*\sr\s*=)")
#: From a row's first value to its end.
_FILLED_ROW = re.compile(rb"</(?<!></)(?:\w+:)?[vt]>.*?(?:row>|\Z)", re.DOTALL)
_DAMAGED = lazy_gettext("is not an .xlsx workbook, or is damaged; save it again as .xlsx or CSV")


def is_workbook(data: bytes) -> bool:
    """Refuses a kind of workbook that cannot be read."""
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise UnreadableError(_("is an old .xls workbook, or has a password; save it as plain .xlsx or CSV"))
    return data.startswith(b"PK\x03\x04")


def sheets(data: bytes) -> Iterator[Callable[[], Iterator[list[str]]]]:
    """For each sheet, what gives its rows, one at a time. A row's position is its number in the spreadsheet."""
    from python_calamine import CalamineWorkbook

    with _reading():
        workbook = CalamineWorkbook.from_filelike(_repacked(data))
        for name in workbook.sheet_names:
            yield partial(_rows, workbook.get_sheet_by_name(name))


def _rows(sheet: "CalamineSheet") -> Iterator[list[str]]:
    if sheet.start is None:
        return
    margin = [""] * sheet.start[1]
    with _reading():
        for row in sheet.iter_rows():
            yield margin + ([""] * len(row) if row.count("") == len(row) else list(map(_text, row)))


@contextmanager
def _reading() -> Iterator[None]:
    from python_calamine import CalamineError

    try:
        yield
    except (CalamineError, *ZIP_ERRORS) as error:
        raise UnreadableError(str(_DAMAGED)) from error
    except BaseException as error:
        # Calamine panics on a date far outside the calendar, with an exception that cannot be imported.
        if isinstance(error, OverflowError) or type(error).__name__ == "PanicException":
            raise UnreadableError(_("has a cell that is formatted as a date but holds none")) from error
        raise


def _repacked(data: bytes) -> io.BytesIO:
    """Calamine has no limits of its own, so it only gets to see parts that were unpacked and measured here."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = [member for member in archive.infolist() if member.filename.endswith((".xml", ".rels"))]
        check_packing(len(data), sum(member.file_size for member in members), MAX_UNPACKED_BYTES)
        parts = {member.filename: unpacked(archive, member) for member in members}
    if "xl/workbook.xml" not in parts:
        raise UnreadableError(str(_DAMAGED))
    for part in parts.values():
        # The first is the header.
        check_rows(islice(_FILLED_ROW.finditer(part), 1, None))
    _check_extent(parts)
    repacked = io.BytesIO()
    with zipfile.ZipFile(repacked, "w") as copy:
        for name, part in parts.items():
            # Calamine would read an error such as #N/A as an empty cell.
            copy.writestr(name, re.sub(rb'(<c [^<>]{0,80})t="e"', rb'\1t="str"', part))
    repacked.seek(0)
    return repacked


def unpacked(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise UnreadableError(str(_DAMAGED))
    with archive.open(member) as stream:
        return stream.read(member.file_size)


def _check_extent(parts: dict[str, bytes]) -> None:
    """A sheet is laid out in full up to its last cell, and a shared text is copied into each cell that uses it."""
    shared = b"".join(part for name, part in parts.items() if name.lower().endswith("sharedstrings.xml"))
    longest = max(map(len, re.split(rb"<(?:\w+:)?si>", shared)))
    area = sum(map(_area, parts.values()))
    if area > MAX_CELLS or longest * sum(part.count(b't="s"') for part in parts.values()) > MAX_TEXT_BYTES:
        raise UnreadableError(
            _(
                "is too large: its sheets may span %(most)s cells; delete what is not the table",
                most=figures.number(MAX_CELLS),
            )
        )


def _area(sheet: bytes) -> int:
    rows = columns = 0
    for place in _NUMBERED_ROW_OR_CELL.finditer(sheet):
        rows = max(rows, int(place[2][:12]))
        columns = max(columns, _column_number(place[1]))
    # A row or cell without a number follows the one before it.
    rows += len(_UNNUMBERED_ROW.findall(sheet))
    columns += max(len(_UNNUMBERED_CELL.findall(row)) for row in sheet.split(b"row>"))
    return rows * columns


def _column_number(letters: bytes) -> int:
    number = 0
    for letter in letters[:8].upper():
        number = number * 26 + letter - ord("A") + 1
    return number


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime):
        # A spreadsheet keeps a time as a fraction of a day, which may fall just short of the second.
        return (value + timedelta(milliseconds=500)).isoformat(timespec="seconds")
    return str(value)
