"""The one reader for tables, in CSV or .xlsx, as people really save them."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, tzinfo
from itertools import islice
from typing import Any

from interclub.formats import workbooks
from interclub.formats.cells import in_utc
from interclub.formats.escaping import unescape
from interclub.formats.faults import Fault, Faults
from interclub.formats.files import UnreadableError, check_size, decode
from interclub.language import _, figures

MAX_ROWS = 200_000
#: The header is looked for this far down, below any title.
HEADER_LINES = 30
SEPARATORS = ",;\t|"

#: A line's number and its cells.
Line = tuple[int, list[str]]


@dataclass(frozen=True, slots=True)
class Column:
    name: str
    #: From the text of a cell that is not empty; raises ValueError with the cause.
    read: Callable[[str], Any]
    #: Whether the header may lack it. Its cells may then be empty, too.
    optional: bool = False
    may_be_empty: bool = False
    #: The value of an empty cell.
    default: Any = None
    #: Other headers that stand for it.
    aliases: tuple[str, ...] = ()


@dataclass(slots=True)
class Row:
    file: str
    line: int
    #: By column. A cell that could not be read is left out.
    values: dict[str, Any]
    texts: dict[str, str]
    faults: Faults
    #: The whole line as it was written, with the columns that are not read.
    cells: Sequence[str] = ()
    #: Whether no fault was found in it so far.
    sound: bool = True

    def __getitem__(self, column: str) -> Any:
        """None for a cell that could not be read."""
        return self.values.get(column)

    def refuse(self, column: str, cause: str) -> None:
        self.sound = False
        self.faults.add(Fault(self.file, cause, self.line, column, self.texts.get(column, "")))


def read_table(
    data: bytes, file: str, columns: Sequence[Column], faults: Faults, zone: tzinfo = UTC
) -> list[Row] | None:
    """Every row, faulty ones too; None if the file is of no use at all. What is wrong is added to `faults`.

    The content tells CSV from .xlsx; `file` only names it in faults. A time with no offset is in `zone`.
    """
    names = {_plain(alias): column.name for column in columns for alias in column.aliases}
    names |= {_plain(column.name): column.name for column in columns}
    try:
        (number, header), body = _header_and_body(check_size(data), names)
        reader = _RowReader(file, header, _positions(number, header, columns, names), columns, faults, zone)
        filled = ((line, cells) for line, cells in body if "".join(cells).strip() and cells != header)
        rows = [reader.row(line, cells) for line, cells in islice(filled, MAX_ROWS + 1)]
        if len(rows) > MAX_ROWS:
            raise UnreadableError(_("has more than %(most)s rows", most=figures.number(MAX_ROWS)))
    except UnreadableError as error:
        faults.add(Fault(file, str(error), error.line))
        return None
    return rows


def _plain(header: str) -> str:
    """Without case, accents, spaces or punctuation."""
    return re.sub(r"[^a-z0-9]", "", unicodedata.normalize("NFKD", header[:200].casefold()))


def _header_and_body(data: bytes, names: Mapping[str, str]) -> tuple[Line, Iterator[Line]]:
    """The header is the line that names most columns, whichever the sheet or the separator."""

    def known(line: Line) -> int:
        return len({names.get(_plain(cell)) for cell in line[1][:1000]} - {None})

    found = _sheet_starts(data) if workbooks.is_workbook(data) else _text_starts(decode(data))
    best = max(found, key=lambda start: known(start[0]), default=None)
    if best is None:
        raise UnreadableError(_("is empty; it needs at least its header"))
    return best


def _sheet_starts(data: bytes) -> Iterator[tuple[Line, Iterator[Line]]]:
    for rows in workbooks.sheets(data):
        for number, cells in enumerate(rows[:HEADER_LINES], 1):
            yield (number, cells), enumerate(islice(rows, number, None), number + 1)


def _text_starts(text: str) -> Iterator[tuple[Line, Iterator[Line]]]:
    text = text.removesuffix("\x1a")
    if "\0" in text[:2]:
        raise UnreadableError(_("has NUL characters: it is not text, or UTF-16 without its mark; save it as UTF-8"), 1)
    for number, line in enumerate(islice(io.StringIO(text, newline=""), HEADER_LINES), 1):
        for separator in SEPARATORS if line.strip() else "":
            cells = next(csv.reader([line[: csv.field_size_limit()]], delimiter=separator, skipinitialspace=True))
            yield (number, cells), _lines_after(number, text, separator)


def _lines_after(header: int, text: str, separator: str) -> Iterator[Line]:
    lines = islice(io.StringIO(text, newline=""), header, None)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    number = header + 1
    try:
        for cells in reader:
            yield number, cells
            number = header + reader.line_num + 1
    except csv.Error as error:
        raise UnreadableError(_("has a misplaced or unclosed quotation mark, or an overlong cell"), number) from error


def _positions(line: int, header: list[str], columns: Iterable[Column], names: Mapping[str, str]) -> dict[str, int]:
    plain = [_plain(cell) for cell in header]
    positions, missing = {}, []
    for column in columns:
        found = [index for index, name in enumerate(plain) if name == _plain(column.name)]
        found = found or [index for index, name in enumerate(plain) if names.get(name) == column.name]
        if len(found) > 1:
            raise UnreadableError(_("has the column %(name)s twice", name=column.name), line)
        if found:
            positions[column.name] = found[0]
        elif not column.optional:
            missing.append(column.name)
    if missing:
        raise UnreadableError(_("the header lacks %(missing)s", missing=", ".join(missing)), line)
    return positions


class _RowReader:
    def __init__(
        self,
        file: str,
        header: list[str],
        positions: Mapping[str, int],
        columns: Sequence[Column],
        faults: Faults,
        zone: tzinfo,
    ) -> None:
        self._file, self._faults, self._zone, self._width = file, faults, zone, len(header)
        self._absent = {column.name: column.default for column in columns if column.name not in positions}
        self._present = [(column, positions[column.name]) for column in columns if column.name in positions]
        # Most cells repeat an earlier one: rounds, teams, results.
        self._seen: dict[tuple[int, str], tuple[str, Any]] = {}

    def row(self, line: int, cells: list[str]) -> Row:
        row = Row(self._file, line, dict(self._absent), {}, self._faults, cells)
        if surplus := "".join(cells[self._width :]).strip():
            cause = _("has more cells than the header; put quotation marks around a cell that holds the separator")
            self._faults.add(Fault(self._file, cause, line, value=surplus))
            row.sound = False
            return row
        for column, index in self._present:
            cell = cells[index] if index < len(cells) else ""
            try:
                if (index, cell) not in self._seen:
                    text = unescape(cell)
                    self._seen[index, cell] = text, self._value(column, text)
                row.texts[column.name], row.values[column.name] = self._seen[index, cell]
            except ValueError as error:
                row.texts[column.name] = unescape(cell)
                row.refuse(column.name, str(error))
        return row

    def _value(self, column: Column, text: str) -> Any:
        if "\0" in text:
            raise ValueError(_("has a NUL character"))
        if not text:
            if column.optional or column.may_be_empty:
                return column.default
            raise ValueError(_("must not be empty"))
        value = column.read(text)
        return in_utc(value, self._zone) if isinstance(value, datetime) else value
