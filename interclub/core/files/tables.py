"""The one reader for tables, in CSV or .xlsx, as people really save them."""

import csv
import io
import re
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, tzinfo
from functools import partial
from itertools import islice
from typing import Any

from interclub.core import progress
from interclub.core.files import workbooks
from interclub.core.files.cells import in_utc
from interclub.core.files.problems import ValidationProblem, ValidationProblems, listing
from interclub.core.files.reading import MAX_ROWS, UnreadableError, check_rows, check_size, decode
from interclub.core.files.writing import unescape
from interclub.core.language import _
from interclub.rules.common.text import fold

#: The header is looked for this far down, below any title.
HEADER_LINES = 30
SEPARATORS = ",;\t|"
_SUMMARY_WORD = re.compile(
    "tota(a?l|ux|len|ls)|gesamt(summe)?|summe|aantal|nombre|anzahl|count|average|moyenne|gemiddelde?|durchschnitt"
)
#: How a line starts that sums up a table.
SUMMARY = re.compile(rf"\W*(grand |sous-|sub|eind)?({_SUMMARY_WORD.pattern})\b", re.IGNORECASE)

#: A line's number and its cells.
Line = tuple[int, list[str]]
#: A line that may be the header, and what gives the lines below it.
Start = tuple[Line, Callable[[], Iterator[Line]]]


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
    #: Vaguer headers, likeliest first. One counts only if the column is there under no other.
    fallbacks: tuple[str, ...] = ()
    #: A header that it takes only if no other column has.
    leftover: str = ""


@dataclass(slots=True)
class Row:
    file: str
    line: int
    #: By column. A cell that could not be read is left out.
    values: dict[str, Any]
    texts: dict[str, str]
    problems: ValidationProblems
    #: The whole line as it was written, with the columns that are not read.
    cells: Sequence[str] = ()
    #: Whether no problem was found in it so far.
    sound: bool = True

    def __getitem__(self, column: str) -> Any:
        """None for a cell that could not be read."""
        return self.values.get(column)

    def refuse(self, column: str, cause: str) -> None:
        self.sound = False
        self.problems.add(ValidationProblem(self.file, cause, self.line, column, self.texts.get(column, "")))


def _is_total(row: Row) -> bool:
    """A line that is no record, and has no other words than its label."""
    words = [cell for cell in row.cells if any(map(str.isalpha, cell))]
    label = SUMMARY.match(words[0])
    # A club's id may hold letters, so the label passes for one.
    no_record = not row.sound or row.texts.get("club_id") == words[0].strip()
    return no_record and len(words) == 1 and bool(label and not re.search(r"[^\W\d]", words[0][label.end() :]))


def read_table(
    data: bytes,
    file: str,
    columns: Sequence[Column],
    problems: ValidationProblems,
    zone: tzinfo = UTC,
    is_summary: Callable[[Row], bool] = _is_total,
    most: int = MAX_ROWS,
) -> list[Row] | None:
    """Every row, invalid ones too; None if the file is of no use at all.

    What is wrong is added to `problems`, and the columns, sheets and lines of totals that were not read to its notes.
    The content tells CSV from .xlsx; `file` only names it in problems. A time with no offset is in `zone`.
    The rows are counted first, so a file with more than `most` is refused before any is kept.
    """
    names = _names(columns)
    try:
        (number, header), body = _header_and_body(
            check_size(data), names, lambda note: problems.note(ValidationProblem(file, note))
        )
        positions = _positions(number, header, columns, names)
        reader = _RowReader(file, header, positions, columns, zone)

        def filled() -> Iterator[Line]:
            return ((line, cells) for line, cells in body() if "".join(cells).strip() and cells != header)

        def sums_up(line: int, cells: list[str]) -> bool:
            has_word = _SUMMARY_WORD.search(" ".join(cells).lower())
            return bool(has_word) and is_summary(reader.row(line, cells, ValidationProblems()))

        if most < MAX_ROWS:
            check_rows((one for one in islice(filled(), MAX_ROWS) if not sums_up(*one)), most)
        count = sum(1 for _line in islice(filled(), MAX_ROWS + 1))
        check_rows(range(count))
        rows: list[Row] = []
        for line, cells in filled():
            progress.reach(len(rows) / count)
            if sums_up(line, cells):
                problems.note(ValidationProblem(file, _("sums up the list, so it was left out"), line))
            else:
                rows.append(reader.row(line, cells, problems))
    except UnreadableError as error:
        problems.add(ValidationProblem(file, str(error), error.line))
        return None
    if unread := _unread(header, set(positions.values()), rows):
        problems.note(ValidationProblem(file, _("these columns were not read: %(columns)s", columns=listing(unread))))
    return rows


def has_columns(data: bytes, columns: Sequence[Column]) -> bool:
    """Whether the header fits. No row is read."""
    names = _names(columns)
    try:
        (number, header), _body = _header_and_body(check_size(data), names, lambda _note: None)
        _positions(number, header, columns, names)
    except UnreadableError:
        return False
    return True


def _names(columns: Sequence[Column]) -> dict[str, str]:
    """The column that each header stands for."""
    names = {_plain(header): column.name for column in columns for header in column.fallbacks}
    names |= {_plain(alias): column.name for column in columns for alias in column.aliases}
    return names | {_plain(column.name): column.name for column in columns}


def _unread(header: Sequence[str], read: Container[int], rows: Sequence[Row]) -> list[str]:
    """A column without a heading counts if it holds anything, and goes by its number."""
    names = {index: " ".join(cell.split()) for index, cell in enumerate(header) if index not in read}
    unnamed = {index for index, name in names.items() if not name}
    filled = {index for row in rows if unnamed for index, cell in enumerate(row.cells) if cell.strip()}
    return [name or _("column %(name)s", name=index + 1) for index, name in names.items() if name or index in filled]


def _plain(header: str) -> str:
    """Without case, accents, spaces or punctuation."""
    return re.sub(r"[^a-z0-9]", "", fold(header[:200]))


def _header_and_body(data: bytes, names: Mapping[str, str], note: Callable[[str], None]) -> Start:
    """The header is the line that names most columns, whichever the sheet or the separator."""

    def known(start: Start) -> int:
        return len({names.get(_plain(cell)) for cell in start[0][1][:1000]} - {None})

    sheets = map(_sheet_starts, workbooks.sheets(data)) if workbooks.is_workbook(data) else [_text_starts(decode(data))]
    found = {number: best for number, starts in enumerate(sheets, 1) if (best := max(starts, key=known, default=None))}
    if not found:
        raise UnreadableError(_("is empty; it needs at least its header"))
    chosen = max(found, key=lambda number: known(found[number]))
    for number, start in found.items():
        if number != chosen and known(start):
            note(_("sheet %(other)s was not read, only sheet %(number)s", other=number, number=chosen))
    return found[chosen]


def _sheet_starts(rows: Callable[[], Iterator[list[str]]]) -> Iterator[Start]:
    def after(header: int) -> Iterator[Line]:
        return islice(enumerate(rows(), 1), header, None)

    for number, cells in islice(after(0), HEADER_LINES):
        yield (number, cells), partial(after, number)


def _text_starts(text: str) -> Iterator[Start]:
    text = text.removesuffix("\x1a")
    if "\0" in text[:2]:
        raise UnreadableError(_("has NUL characters: it is not text, or UTF-16 without its mark; save it as UTF-8"), 1)
    for number, line in enumerate(islice(io.StringIO(text, newline=""), HEADER_LINES), 1):
        for separator in SEPARATORS if line.strip() else "":
            cells = next(csv.reader([line[: csv.field_size_limit()]], delimiter=separator, skipinitialspace=True))
            yield (number, cells), partial(_lines_after, number, text, separator)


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


def _positions(line: int, header: list[str], columns: Sequence[Column], names: Mapping[str, str]) -> dict[str, int]:
    plain = [_plain(cell) for cell in header]
    positions, missing = {}, []
    for column in columns:
        choices = [(column.name,), column.aliases, *((fallback,) for fallback in column.fallbacks)]
        own = [{name for name in map(_plain, choice) if names[name] == column.name} for choice in choices]
        found = next(filter(None, ([index for index, name in enumerate(plain) if name in one] for one in own)), [])
        if len(found) > 1:
            raise UnreadableError(_("has the column %(name)s twice", name=column.name), line)
        if found:
            positions[column.name] = found[0]
        elif not column.optional:
            missing.append(column.name)
    for column in columns:
        if column.leftover in plain and column.leftover and plain.index(column.leftover) not in positions.values():
            positions.setdefault(column.name, plain.index(column.leftover))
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
        zone: tzinfo,
    ) -> None:
        self._file, self._zone, self._width = file, zone, len(header)
        self._absent = {column.name: column.default for column in columns if column.name not in positions}
        self._present = [(column, positions[column.name]) for column in columns if column.name in positions]
        # Most cells repeat an earlier one: rounds, teams, results.
        self._seen: dict[tuple[int, str], tuple[str, Any]] = {}

    def row(self, line: int, cells: list[str], problems: ValidationProblems) -> Row:
        row = Row(self._file, line, dict(self._absent), {}, problems, cells)
        if surplus := "".join(cells[self._width :]).strip():
            cause = _("has more cells than the header; put quotation marks around a cell that holds the separator")
            problems.add(ValidationProblem(self._file, cause, line, value=surplus))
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
