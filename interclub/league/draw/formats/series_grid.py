"""Reads the federation's series grid: blocks side by side or stacked, each a heading above numbered teams.

It is also handed out as a plain table, with a row per team.
"""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from interclub.core.files import workbooks
from interclub.core.files.problems import ValidationProblem, ValidationProblems, listing
from interclub.core.files.reading import MEGABYTE, UnreadableError, decode
from interclub.core.files.tables import SEPARATORS, SUMMARY, Line
from interclub.core.files.writing import unescape
from interclub.core.language import _
from interclub.rules.league.draw.layout import Grid, GridBlock, GridTeam

MAX_BYTES = MEGABYTE
MAX_PLACES = 100
MAX_CELL = 150

_WORD = r"(?:division|divisie|afdeling|liga)"
_HEADING = re.compile(rf"{_WORD} ?([0-9]{{1,2}}) ?([a-z]{{1,2}})?(?:[ /-]+{_WORD})?", re.IGNORECASE)
_NUMBER = re.compile(r"([0-9]{1,9})(?:[.,]0*)?")
_TEAM = re.compile(r"(?!000)([0-9]{3}) (.+) ([0-9]{1,3})")
_BYE = re.compile(r"(?:0+ )?bye(?: [0-9]+)?", re.IGNORECASE)
_TABLE_COLUMNS = ("clubid", "teamname", "division", "pairingnumber")


def read_grid(data: bytes, file: str, problems: ValidationProblems | None = None) -> Grid:
    """Raises InvalidFilesError with every problem. The content tells CSV from .xlsx. `problems` gets the notes."""
    reader = _GridReader(file, ValidationProblems() if problems is None else problems)
    try:
        for sheet in _sheets(data):
            reader.read_sheet(sheet)
    except UnreadableError as error:
        reader.refuse(str(error), error.line)
    return reader.grid()


def _sheets(data: bytes) -> list[list[Line]]:
    if len(data) > MAX_BYTES:
        raise UnreadableError(_("is larger than %(most)s MB", most=MAX_BYTES // MEGABYTE))
    if workbooks.is_workbook(data):
        return [list(enumerate(rows(), 1)) for rows in workbooks.sheets(data)]
    text = decode(data).removesuffix("\x1a")
    # With no header to go by, the separator is what follows the pairing numbers.
    separator = max(SEPARATORS, key=lambda sign: len(re.findall(rf'[0-9] *+"? *+[{sign}]', text)))
    return [list(_lines(text, separator))]


def _lines(text: str, separator: str) -> Iterator[Line]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    try:
        for cells in reader:
            yield reader.line_num, cells
    except csv.Error as error:
        raise UnreadableError(_("has an unclosed quotation mark, or an overlong cell"), reader.line_num) from error


@dataclass
class _Draft:
    line: int
    places: dict[int, GridTeam | None] = field(default_factory=dict)


class _GridReader:
    def __init__(self, file: str, problems: ValidationProblems) -> None:
        self._file, self._problems = file, problems
        self._unread: dict[str, None] = {}
        self._drafts: dict[tuple[int, str], _Draft] = {}
        #: The block that is being read under each column.
        self._open: dict[int, _Draft] = {}
        #: The line of each team, by its key and by its name.
        self._seen: dict[object, int] = {}

    def refuse(self, cause: str, line: int | None = None, value: str | None = None) -> None:
        self._problems.add(ValidationProblem(self._file, cause, line, value=value))

    def read_sheet(self, lines: list[Line]) -> None:
        self._open = {}
        header: list[str] = []
        for line, cells in lines:
            texts = [" ".join(unescape(cell).split()) for cell in cells]
            names = [re.sub(r"[\W_]", "", text.lower()) for text in texts]
            if set(names) >= set(_TABLE_COLUMNS):
                header = names
            elif not header:
                self._read_line(line, texts)
            elif any(texts) and not SUMMARY.match(next(filter(None, texts))):
                row = dict(zip(header, texts, strict=False))
                self._read_row(line, *(row.get(name, "") for name in _TABLE_COLUMNS))

    def _read_row(self, line: int, club: str, name: str, series: str, place: str) -> None:
        heading, club_id, number = _HEADING.fullmatch(f"division {series}"), *map(_NUMBER.fullmatch, (club, place))
        if not (heading and club_id and number):
            self.refuse(_("must have a club's number, a series such as 2A, and a pairing number"), line, name)
            return
        code = (int(heading[1]), (heading[2] or "A").upper())
        self._open = {0: self._drafts.setdefault(code, _Draft(line))}
        self._place(line, 0, int(number[1]), f"{int(club_id[1]):03} {name}")

    def grid(self) -> Grid:
        self._problems.raise_if_any()
        blocks = tuple(self._block(*code, draft) for code, draft in sorted(self._drafts.items()))
        if not blocks:
            self.refuse(_("has no heading such as Division 2A"))
        self._problems.raise_if_any()
        if unread := [cell for cell in self._unread if cell]:
            self._problems.note(
                ValidationProblem(self._file, _("these cells were not read: %(cells)s", cells=listing(unread)))
            )
        return blocks

    def _read_line(self, line: int, cells: list[str]) -> None:
        """Other text, such as a title, is passed over, unless it looks like a team."""
        pending = enumerate(cells)
        for column, cell in pending:
            if heading := _HEADING.fullmatch(cell):
                self._start(line, column, (int(heading[1]), (heading[2] or "A").upper()), cell)
            elif number := _NUMBER.fullmatch(cell):
                self._place(line, column, int(number[1]), next(pending, (0, ""))[1])
            elif _TEAM.fullmatch(cell):
                self.refuse(_("has no pairing number in the cell before it"), line, cell)
            else:
                self._unread[cell] = None

    def _start(self, line: int, column: int, code: tuple[int, str], cell: str) -> None:
        if code in self._drafts:
            self.refuse(_("repeats the series of line %(line)s", line=self._drafts[code].line), line, cell)
        self._open.pop(column + 1, None)
        self._open[column] = self._drafts[code] = _Draft(line)

    def _place(self, line: int, column: int, number: int, cell: str) -> None:
        """The heading stands above the teams, or above their numbers."""
        draft = self._open.get(column + 1) or self._open.get(column)
        if draft is None:
            if _TEAM.fullmatch(cell):
                self.refuse(_("stands under no heading such as Division 2A"), line, cell)
            self._unread[cell or str(number)] = None
        elif number in draft.places:
            self.refuse(
                _(
                    "pairing number %(number)s comes twice under the heading of line %(line)s",
                    number=number,
                    line=draft.line,
                ),
                line,
                cell,
            )
        elif not 1 <= number <= MAX_PLACES:
            self.refuse(_("must be a pairing number from 1 to %(most)s", most=MAX_PLACES), line, str(number))
        else:
            draft.places[number] = None if _BYE.fullmatch(cell) else self._team(line, cell)

    def _team(self, line: int, cell: str) -> GridTeam | None:
        parts = _TEAM.fullmatch(cell) if len(cell) <= MAX_CELL and cell.isprintable() else None
        if parts is None:
            self.refuse(
                _("must be a club's number, its name and a team number, such as 101 Aster 2; or Bye"), line, cell
            )
            return None
        team = GridTeam(int(parts[1]), parts[2], int(parts[3]))
        if earlier := self._seen.get(team.key) or self._seen.get(team.name):
            self.refuse(_("repeats a team, or a team's name, of line %(earlier)s", earlier=earlier), line, cell)
        self._seen[team.key] = self._seen[team.name] = line
        return team

    def _block(self, division: int, letter: str, draft: _Draft) -> GridBlock:
        size = max(draft.places, default=0)
        if not any(draft.places.values()):
            self.refuse(_("series %(division)s%(letter)s has no teams", division=division, letter=letter), draft.line)
        elif missing := [str(number) for number in range(1, size) if number not in draft.places]:
            self.refuse(
                _(
                    "series %(division)s%(letter)s lacks pairing number %(missing)s",
                    division=division,
                    letter=letter,
                    missing=", ".join(missing),
                ),
                draft.line,
            )
        return GridBlock(division, letter, tuple(draft.places.get(number) for number in range(1, size + size % 2 + 1)))
