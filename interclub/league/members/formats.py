"""A sheet of clubs. It has the columns of a season folder's `clubs.csv`."""

import unicodedata
from dataclasses import dataclass, replace

from interclub.core.files.ids import IdReader
from interclub.core.files.problems import ValidationProblem, ValidationProblems
from interclub.core.files.tables import Row, has_columns, read_table
from interclub.core.language import _
from interclub.league.season_folder.formats.layout import CLUBS
from interclub.rules.common.text import fold

MAX_CLUBS = 2000
#: These may head the clubs' numbers or their names.
_CLUB = ("club", "cercle", "Verein")
_NUMBER = ("club number", "number", "nr", "no", "numéro", "nummer", "matricule", "stamnummer")
_ID, _NAME = CLUBS.columns
_CLUB_AS_NAME = (
    replace(_ID, aliases=tuple(one for one in _ID.aliases if one not in _CLUB), fallbacks=(*_ID.fallbacks, *_NUMBER)),
    replace(_NAME, fallbacks=(*_NAME.fallbacks, *_CLUB)),
    *CLUBS.extras,
)
_WITHOUT_IDS = (replace(_CLUB_AS_NAME[0], optional=True), *_CLUB_AS_NAME[1:])


@dataclass(frozen=True, slots=True)
class ListedClub:
    #: 0 if the sheet has no ids.
    id: int
    name: str
    #: Empty if the sheet does not say, as is the address of its `venue`.
    postcode: str
    venue: str
    region: str = ""


def club_rows(
    data: bytes, file: str, problems: ValidationProblems, ids: IdReader | None = None, *, need_ids: bool = True
) -> list[Row]:
    """A column called Club has the numbers if another has the names, and else the names."""
    layouts = (CLUBS.all_columns, _CLUB_AS_NAME, *(() if need_ids else (_WITHOUT_IDS,)))
    fitting = (one for one in layouts if has_columns(data, one))
    columns = next(fitting, CLUBS.all_columns)
    rows = read_table(data, file, ids.columns(columns) if ids else columns, problems, most=MAX_CLUBS) or []
    column = "name" if columns is _WITHOUT_IDS else "club_id"
    lines: dict[str, int] = {}
    for row in rows:
        if row[column] is not None and (first := lines.setdefault(fold(str(row[column])), row.line)) != row.line:
            row.refuse(column, _("is on line %(first)s too", first=first))
    return rows


def read_clubs(
    data: bytes, file: str, problems: ValidationProblems, ids: IdReader | None = None, *, need_ids: bool = True
) -> list[ListedClub]:
    """One problem refuses the whole. `problems` gets the notes on what was not read."""
    rows = club_rows(data, file, problems, ids, need_ids=need_ids)
    for row in rows:
        if row["club_id"] == 0:
            row.refuse("club_id", _("must be 1 or more"))
        for column in ("name", "region"):
            if any(unicodedata.category(letter) == "Cc" for letter in _line(row[column] or "")):
                row.refuse(column, _("has a control character"))
    if not rows and not problems:
        problems.add(ValidationProblem(file, _("must have from 1 to %(most)s clubs", most=MAX_CLUBS)))
    problems.raise_if_any()
    return [
        ListedClub(row["club_id"] or 0, _line(row["name"]), row["postcode"], _line(row["venue"]), _line(row["region"]))
        for row in rows
    ]


def _line(cell: str) -> str:
    return " ".join(cell.split())
