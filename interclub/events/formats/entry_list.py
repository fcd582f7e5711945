"""A list of entries for an event, in CSV or .xlsx: members by number, guests by name, and their teams."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from interclub.core.files import cells
from interclub.core.files.countries import nationality
from interclub.core.files.headers import ALIASES, FALLBACKS
from interclub.core.files.ids import IdReader, member_id
from interclub.core.files.problems import ValidationProblem, ValidationProblems
from interclub.core.files.tables import SUMMARY, Column, Row, read_table
from interclub.core.language import _
from interclub.people.formats.member_list import birth_cell, name_cell, rating_cell
from interclub.rules.common.sex import sex_of
from interclub.rules.events.event import EventPlayer

MAX_RATING = 3500
MAX_LINES = 3000
MAX_NAME_LENGTH = 80
#: In a list of members, a country may be that of the address.
_FALLBACKS = FALLBACKS | {
    "member_number": FALLBACKS["player_id"],
    "club": FALLBACKS["club_id"],
    "nationality": (*FALLBACKS["nationality"], "fed", "country", "pays", "land"),
}


@dataclass(frozen=True, slots=True)
class ListedEntry:
    line: int
    #: As the file has them. With a member number, the member list has the say.
    player: EventPlayer
    team: str


def name(cell: str) -> str:
    return cells.text(MAX_NAME_LENGTH)(name_cell(cell))


rating = rating_cell(MAX_RATING)


def _sex(cell: str) -> str:
    if found := sex_of(cell):
        return found
    raise ValueError(_("must be M or F"))


def _column(header: str, read: Callable[[str], Any], *aliases: str, default: Any = None) -> Column:
    headers = (*ALIASES.get(header, ()), *aliases)
    return Column(header, read, optional=True, default=default, aliases=headers, fallbacks=_FALLBACKS.get(header, ()))


def _member(cell: str) -> str | None:
    """Lists have 0 for a guest."""
    return member_id(cell) if cell.strip("0.,") else None


COLUMNS = (
    _column("member_number", _member, "player_id", "IdNumber", "member", *ALIASES["player_id"]),
    _column("last_name", name, "surname", default=""),
    _column("first_name", name, default=""),
    _column("team", name, default=""),
    _column("board", cells.whole(1, 99)),
    _column("club", name, "school", "école", "Schule", "cercle", "Verein", default=""),
    _column("national_rating", rating),
    _column("fide_rating", rating),
    _column("fide_id", cells.whole(), "ID FIDE"),
    _column("sex", _sex, default=""),
    _column("nationality", nationality, default=""),
    _column("birth_date", birth_cell, "birth_year", "born", "Birthday", "date of birth", *ALIASES["birth_year"]),
)


def read_entry_list(
    data: bytes, file: str, problems: ValidationProblems, ids: IdReader | None = None
) -> list[ListedEntry]:
    """The sound lines, in the file's order or else by board. What is wrong with the others is added to `problems`."""
    columns = ids.columns(COLUMNS, {_member: lambda cell: _member(cell) and ids.member(cell)}) if ids else COLUMNS
    rows = read_table(data, file, columns, problems, is_summary=_is_summary, most=MAX_LINES)
    if rows is None:
        return []
    if not any("member_number" in row.texts or "last_name" in row.texts for row in rows) and not problems:
        problems.add(
            ValidationProblem(file, _("needs a header with member_number or last_name, and a line for each player"))
        )
        return []
    for row in rows:
        if row.sound and not row["member_number"] and not any(map(str.isalpha, row["last_name"].partition(",")[0])):
            row.refuse("last_name", _("needs a last name, or else a member number"))
    sound = sorted((row for row in rows if row.sound), key=lambda row: row["board"] or 100)
    return [_entry(row) for row in sound]


def _is_summary(row: Row) -> bool:
    """By its first word, in whichever column. A team, a club or somebody with a first name may be called Total."""
    label = next((cell.strip() for cell in row.cells if any(map(str.isalpha, cell))), "")
    first_name = row["first_name"] or (row["last_name"] or "").partition(",")[2].strip()
    is_named = first_name[:1].isalpha() and first_name != label
    return bool(SUMMARY.match(label)) and not is_named and label not in (row["team"], row["club"])


def _entry(row: Row) -> ListedEntry:
    last, _comma, first = (
        (row["last_name"], "", row["first_name"]) if row["first_name"] else row["last_name"].partition(",")
    )
    year, day = row["birth_date"] or (None, None)
    player = EventPlayer(
        0,
        last.strip(),
        first.strip(),
        person_id=str(row["member_number"]) if row["member_number"] else None,
        birth_year=year,
        birth_date=day,
        fide_id=row["fide_id"] or None,
        **{key: row[key] for key in ("club", "national_rating", "fide_rating", "sex", "nationality")},
    )
    return ListedEntry(row.line, player, row["team"])
