"""Writes CSV and workbooks. Text is never taken for a formula, and is read back exactly as it was."""

import csv
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from decimal import Decimal
from io import BytesIO
from itertools import chain, zip_longest
from tempfile import TemporaryDirectory
from typing import TextIO

#: A Decimal is an amount in euros.
Cell = str | int | float | Decimal | date | None
#: Of a workbook's column, in characters. The margin leaves room for the filter's button.
MAX_WIDTH, MARGIN = 60, 4
# A spreadsheet that is set to another separator also starts a cell after a semicolon, a tab or a line break.
_CELL_START = r"(?:^|(?<=[;\t\r\n]))"
_FORMULA = r"""(?='*+[ "]*+[=+\-@\uff1d\uff0b\uff0d\uff20])"""
_TO_DEFUSE = re.compile(_CELL_START + _FORMULA)
_DEFUSED = re.compile(f"{_CELL_START}'{_FORMULA}")
_NEGATIVE_NUMBER = re.compile(r"'*-[0-9]+(\.[0-9]+)?")


def escape(text: str) -> str:
    """An apostrophe goes before a formula; a pair of them goes around text that reading would otherwise tidy."""
    if _is_untidy(text):
        return f"'{_TO_DEFUSE.sub(chr(39), text)}'"
    return text if _NEGATIVE_NUMBER.fullmatch(text) else _TO_DEFUSE.sub("'", text)


def unescape(cell: str) -> str:
    """The tidied text of a cell. Any other apostrophe, as in 't Kint, is part of the text."""
    cell = cell.strip()
    if cell.startswith("'") and cell.endswith("'") and _is_untidy(cell):
        return _DEFUSED.sub("", cell[1:-1])
    cell = _tidy(cell)
    return cell if "'" not in cell or _NEGATIVE_NUMBER.fullmatch(cell) else _DEFUSED.sub("", cell)


def _tidy(text: str) -> str:
    if text.isascii():
        return text.strip()
    return unicodedata.normalize("NFC", text.replace("\xa0", " ").replace("\u200b", "").replace("\ufeff", "")).strip()


def _is_untidy(text: str) -> bool:
    core = text.strip("'")
    return core != _tidy(core)


def write_csv(stream: TextIO, columns: Sequence[str], rows: Iterable[Mapping[str, object]]) -> None:
    """A missing key or None is an empty cell, and other keys are left out. Open a file with `newline=""`."""
    write_rows(stream, chain([columns], ([row.get(column) for column in columns] for row in rows)))


def write_rows(stream: TextIO, rows: Iterable[Sequence[object]]) -> None:
    """The first row is the header."""
    csv.writer(stream).writerows(["" if value is None else escape(str(value)) for value in row] for row in rows)


def write_workbook(sheets: Mapping[str, Sequence[Sequence[Cell]]]) -> bytes:
    """Each sheet's first row is its header. The cells wait in a file: in memory, a league's lists take 10 MB."""
    from xlsxwriter import Workbook

    stream = BytesIO()
    with TemporaryDirectory() as folder, Workbook(stream, {"constant_memory": True, "tmpdir": folder}) as book:
        bold = book.add_format({"bold": True})
        formats = {
            Decimal: book.add_format({"num_format": "#,##0.00"}),
            date: book.add_format({"num_format": "yyyy-mm-dd"}),
        }
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for line, cells in enumerate(rows):
                for column, cell in enumerate(cells):
                    write = sheet.write_string if cell and isinstance(cell, str) else sheet.write
                    write(line, column, cell, formats.get(type(cell)) if line else bold)
            sheet.freeze_panes(1, 0)
            sheet.autofilter(0, 0, len(rows) - 1, len(rows[0]) - 1)
            for column, cells in enumerate(zip_longest(*rows)):
                longest = max(len(str(cell or "")) for cell in cells)
                sheet.set_column(column, column, min(longest + MARGIN, MAX_WIDTH))
    return stream.getvalue()
