"""The national member list: its SQLite and DBF layouts, or the same columns in CSV or .xlsx; bare or zipped."""

import io
import re
import zipfile
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from interclub.core.files import cells, databases, workbooks
from interclub.core.files.countries import nationality
from interclub.core.files.headers import ALIASES, FALLBACKS
from interclub.core.files.ids import IdReader, club_id, member_id
from interclub.core.files.problems import InvalidFilesError, ValidationProblem, ValidationProblems, listing
from interclub.core.files.reading import MAX_FILE_BYTES, UnreadableError, check_packing, read_bytes
from interclub.core.files.tables import Column, Row, read_table
from interclub.core.language import _
from interclub.rules.common.sex import sex_of
from interclub.rules.common.titles import title_of

MAX_NAME_LENGTH = 100
MAX_RATING = 9999
#: What a list can say of a player.
FIELDS = (
    *("last_name", "first_name", "club_id", "nationality", "national_rating", "fide_rating", "fide_id", "sex"),
    *("birth_year", "birth_date", "fide_title", "fide_name"),
)
_UNRATED = {"-", "–", "/", "nc", "ng", "unrated", "non classé", "geen"}
_LIST_NAME = re.compile(r"(?!__MACOSX).*\.(sqlite3?|db|dbf|csv|xlsx)", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class ListedMember:
    id: str
    #: What the file says, by the name of a player's field. What it does not say is left out.
    values: dict[str, Any]
    #: None if the file does not say.
    affiliated: bool | None
    #: Rated games, if they were asked for and the file says.
    games: int | None = None
    #: The regional federation, if the file says.
    region: str = ""


def name_cell(cell: str) -> str:
    name = cells.text(MAX_NAME_LENGTH)(" ".join(cell.split()))
    if not name.isprintable():
        raise ValueError(_("has a control character"))
    return name


def rating_cell(highest: int) -> Callable[[str], int | None]:
    """Lists have 0, a dash or a word for unrated."""
    whole = cells.whole(0, highest)
    return lambda cell: None if cell.lower().replace(".", "") in _UNRATED else whole(cell) or None


def _flag(cell: str) -> bool:
    """A spreadsheet may have given 0 and 1 a decimal."""
    return cells.yes_or_no(re.sub(r"(?<=^[01])[.,]00?$", "", cell))


def birth_cell(cell: str) -> tuple[int | None, date | None]:
    """Databases write an unknown date as zeros, and an unknown day and month too."""
    if re.fullmatch(r"[0 :/.-]+", cell):
        return None, None
    if year := re.fullmatch(r"([0-9]{4})(?:-00-00|0000|[.,]0)?", cell):
        return cells.whole(cells.YEARS[0], cells.YEARS[-1])(year[1]), None
    day = cells.day(cell)
    return day.year, day


def _column(name: str, read: Any, field: str, *aliases: str, **options: Any) -> Column:
    return Column(
        name, read, aliases=(field, *ALIASES.get(field, ()), *aliases), fallbacks=FALLBACKS.get(field, ()), **options
    )


_ID = _column("IdNumber", member_id, "player_id", "member number")
COLUMNS = (
    replace(_ID, fallbacks=(*_ID.fallbacks, "id", "code", "ECF code", "grading code", "rating code", "member id")),
    _column("Name", name_cell, "last_name", "NOM_PRENOM"),
    _column("Club", club_id, "club_id", may_be_empty=True),
    _column("FirstName", name_cell, "first_name", optional=True),
    _column("Sex", lambda cell: sex_of(cell) or sex_of(cell[0]), "sex", optional=True),
    _column("Birthday", birth_cell, "birth_date", "DATE_NAISS", optional=True),
    _column("Elo", rating_cell(MAX_RATING), "national_rating", "ELO_CALCUL", optional=True),
    _column("FideRating", rating_cell(MAX_RATING), "fide_rating", optional=True),
    _column("NatPlayer", str, "nationality", optional=True),
    _column("FideId", cells.whole(), "fide_id", "FIDE", "ID FIDE", optional=True),
    _column("FideTitle", title_of, "fide_title", "title", "titre", "titel", optional=True, default=""),
    _column("FideName", name_cell, "fide_name", optional=True, leftover="fullname"),
    _column("Affiliated", _flag, "affiliated", "affilié", "aangesloten", "angemeldet", optional=True),
    _column("Tags", cells.words, "tags", "marks", optional=True),
    _column("Region", name_cell, "region", optional=True),
    Column("SUPPRESS", _flag, optional=True, default=False),
)
GAMES = Column("Games", cells.whole(0, 99_999), optional=True, aliases=("PART_CALCU", "parties", "partijen", "Partien"))


def read_member_list(
    path: Path,
    file: str,
    problems: ValidationProblems | None = None,
    *,
    with_games: bool = False,
    ids: IdReader | None = None,
    regions: Mapping[str, str] | None = None,
) -> list[ListedMember]:
    """The content tells the layout; `file` only names it in problems. One problem refuses the whole.

    Pass `problems` to get the notes on what was not read. `regions` has the names for the letters of the column Fed.
    """
    problems = ValidationProblems() if problems is None else problems
    columns = [*COLUMNS, *([GAMES] if with_games else []), *([_region_letters(regions)] if regions else [])]
    rows = read_table(_as_table(path, file), file, ids.columns(columns) if ids else columns, problems) or []
    lines: dict[str, int] = {}
    for row in rows:
        if row["IdNumber"] and (first := lines.setdefault(row["IdNumber"], row.line)) != row.line:
            row.refuse("IdNumber", _("is on line %(first)s too", first=first))
        if row["Name"] and not row["Name"].partition(",")[0].strip():
            row.refuse("Name", _("has no last name before its comma"))
    if not rows and not problems:
        problems.add(ValidationProblem(file, _("has no members")))
    problems.raise_if_any()
    countries = _countries(rows, file, problems)
    return [_member(row, countries.get(row["NatPlayer"])) for row in rows]


def _region_letters(regions: Mapping[str, str]) -> Column:
    """Other lists have a country under this header, so what names no region is passed over."""
    names = {text.upper(): name for letter, name in regions.items() for text in (letter, name)}
    return Column("Fed", lambda cell: names.get(cell.upper(), ""), optional=True, fallbacks=("federation", "federatie"))


def _countries(rows: Sequence[Row], file: str, problems: ValidationProblems) -> dict[str, str]:
    """The code for each spelling. One that names no country counts as an empty cell, and refuses nobody."""
    lines: dict[str, list[int]] = {}
    for row in rows:
        if row["NatPlayer"]:
            lines.setdefault(row["NatPlayer"], []).append(row.line)
    codes = {}
    for text, found in lines.items():
        try:
            codes[text] = nationality(text)
        except ValueError:
            cause = _(
                "is not one country, so this nationality was not read (line %(lines)s)",
                lines=listing([str(line) for line in found]),
            )
            problems.note(ValidationProblem(file, cause, column="NatPlayer", value=text))
    return codes


def _as_table(path: Path, file: str) -> bytes:
    try:
        if (packed := _only_list_in(read_bytes(path))) is None:
            return _table_in(path)
        with TemporaryDirectory() as folder:
            (unpacked := Path(folder, "list")).write_bytes(packed)
            return _table_in(unpacked)
    except UnreadableError as error:
        raise InvalidFilesError([ValidationProblem(file, str(error))]) from error


def _table_in(path: Path) -> bytes:
    data = read_bytes(path)
    if databases.is_sqlite(data):
        return databases.sqlite_as_csv(path, "players")
    return databases.dbf_as_csv(path) if databases.is_dbf(data) else data


def _only_list_in(data: bytes) -> bytes | None:
    """The federation hands out its lists in a zip file. None for any other file; a workbook is a zip file too."""
    if not workbooks.is_workbook(data):
        return None
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            lists = [entry for entry in archive.infolist() if _LIST_NAME.fullmatch(entry.filename)]
            if not lists or "xl/workbook.xml" in archive.namelist():
                return None
            if len(lists) > 1:
                raise UnreadableError(_("holds several lists; unpack it, and send the one with the members"))
            check_packing(len(data), lists[0].file_size, MAX_FILE_BYTES)
            return workbooks.unpacked(archive, lists[0])
    except workbooks.ZIP_ERRORS as error:
        raise UnreadableError(_("is a damaged zip file; download it again")) from error


def _member(row: Row, country: str | None) -> ListedMember:
    last, _comma, first = (row["Name"], "", row["FirstName"]) if row["FirstName"] else row["Name"].partition(",")
    year, day = row["Birthday"] or (None, None)
    said = {
        "last_name": last.strip(),
        "first_name": first.strip(),
        "club_id": row["Club"],
        "sex": row["Sex"],
        "birth_year": year,
        "birth_date": day,
        "nationality": country,
        "fide_rating": row["FideRating"],
        "fide_id": row["FideId"],
        "fide_title": row["FideId"] and row["FideTitle"],
        "fide_name": row["FideName"],
    }
    values = {field: value for field, value in said.items() if value}
    if "Tags" in row.texts:
        values["tags"] = row["Tags"] or ()
    if "Elo" in row.texts:
        values["national_rating"] = row["Elo"]
    if row["FideId"] and row.texts.get("FideRating"):
        values["fide_rating"] = row["FideRating"]
    if row["FideName"] and "FideTitle" in row.texts:
        values["fide_title"] = row["FideTitle"]
    affiliated = row["Affiliated"]
    if affiliated is None and "SUPPRESS" in row.texts:
        affiliated = not row["SUPPRESS"]
    return ListedMember(row["IdNumber"], values, affiliated, row["Games"], row["Region"] or row["Fed"] or "")
