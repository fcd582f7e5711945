"""The national member list: its SQLite and DBF layouts, or the same columns in CSV or .xlsx."""

import re
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Any

from interclub.formats import cells, databases
from interclub.formats.faults import Fault, Faults, FaultyFilesError
from interclub.formats.files import UnreadableError, read_bytes
from interclub.formats.season_folder.headers import ALIASES
from interclub.formats.tables import Column, Row, read_table
from interclub.language import _
from interclub.rules.common.sex import sex_of

LONGEST_NAME = 100
HIGHEST_RATING = 9999


@dataclass(frozen=True, slots=True)
class ListedMember:
    id: str
    #: What the file says, by the name of a player's field. What it does not say is left out.
    values: dict[str, Any]
    #: None if the file does not say.
    affiliated: bool | None
    #: Rated games, if they were asked for and the file says.
    games: int | None = None


def name_cell(cell: str) -> str:
    name = cells.text(LONGEST_NAME)(" ".join(cell.split()))
    if not name.isprintable():
        raise ValueError(_("has a control character"))
    return name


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
    return Column(name, read, aliases=(field, *ALIASES.get(field, ()), *aliases), **options)


COLUMNS = (
    _column("IdNumber", cells.whole(1), "player_id", "member number"),
    _column("Name", name_cell, "last_name", "NOM_PRENOM"),
    _column("Club", cells.whole(), "club_id", may_be_empty=True),
    _column("FirstName", name_cell, "first_name", optional=True),
    _column("Sex", lambda cell: sex_of(cell) or sex_of(cell[0]), "sex", optional=True),
    _column("Birthday", birth_cell, "birth_date", "DATE_NAISS", optional=True),
    _column("Elo", cells.whole(0, HIGHEST_RATING), "national_rating", "ELO_CALCUL", optional=True),
    _column("NatPlayer", name_cell, "nationality", optional=True),
    _column("FideId", cells.whole(), "fide_id", "FIDE", "ID FIDE", optional=True),
    _column("Affiliated", _flag, "affiliated", "affilié", "aangesloten", "angemeldet", optional=True),
    Column("SUPPRESS", _flag, optional=True, default=False),
)
GAMES = Column("Games", cells.whole(0, 99_999), optional=True, aliases=("PART_CALCU", "parties", "partijen", "Partien"))


def read_member_list(path: Path, file: str, *, with_games: bool = False) -> list[ListedMember]:
    """The content tells the layout; `file` only names it in faults. One fault refuses the whole."""
    faults = Faults()
    rows = read_table(_as_table(path, file), file, (*COLUMNS, GAMES) if with_games else COLUMNS, faults) or []
    lines: dict[int, int] = {}
    for row in rows:
        if row["IdNumber"] and (first := lines.setdefault(row["IdNumber"], row.line)) != row.line:
            row.refuse("IdNumber", _("is on line %(first)s too", first=first))
        if row["Name"] and not row["Name"].partition(",")[0].strip():
            row.refuse("Name", _("has no last name before its comma"))
    if not rows and not faults:
        faults.add(Fault(file, _("has no members")))
    faults.raise_if_any()
    return [_member(row) for row in rows]


def _as_table(path: Path, file: str) -> bytes:
    try:
        data = read_bytes(path)
        if databases.is_sqlite(data):
            return databases.sqlite_as_csv(path, "players")
        return databases.dbf_as_csv(path) if databases.is_dbf(data) else data
    except UnreadableError as error:
        raise FaultyFilesError([Fault(file, str(error))]) from error


def _member(row: Row) -> ListedMember:
    last, _comma, first = (row["Name"], "", row["FirstName"]) if row["FirstName"] else row["Name"].partition(",")
    year, day = row["Birthday"] or (None, None)
    said = {
        "last_name": last.strip(),
        "first_name": first.strip(),
        "club_id": row["Club"],
        "sex": row["Sex"],
        "birth_year": year,
        "birth_date": day,
        "nationality": row["NatPlayer"],
        "fide_id": row["FideId"],
    }
    values = {field: value for field, value in said.items() if value}
    if "Elo" in row.texts:
        values["national_rating"] = row["Elo"] or None
    affiliated = row["Affiliated"]
    if affiliated is None and "SUPPRESS" in row.texts:
        affiliated = not row["SUPPRESS"]
    return ListedMember(str(row["IdNumber"]), values, affiliated, row["Games"])
