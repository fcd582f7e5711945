"""A list of entries for an event, in CSV or .xlsx: members by number, guests by name, and their teams."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from interclub.formats import cells
from interclub.formats.faults import Fault, Faults
from interclub.formats.member_list import birth_cell, name_cell
from interclub.formats.season_folder.headers import ALIASES
from interclub.formats.tables import Column, Row, read_table
from interclub.language import _
from interclub.rules.common.sex import sex_of
from interclub.rules.events.event import Player

HIGHEST_RATING = 3500
MOST_LINES = 3000
LONGEST_NAME = 80
_SUMMARY = re.compile(
    r"\W*(grand |sous-|sub|eind)?"
    r"(tota(a?l|ux|len|ls)|gesamt(summe)?|summe|aantal|nombre|anzahl|count|average|moyenne|gemiddelde?|durchschnitt)\b",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class ListedEntry:
    line: int
    #: As the file has them. With a member number, the member list has the say.
    player: Player
    team: str


def name(cell: str) -> str:
    return cells.text(LONGEST_NAME)(name_cell(cell))


def rating(cell: str) -> int | None:
    return cells.whole(0, HIGHEST_RATING)(cell) or None


def country(cell: str) -> str:
    if not re.fullmatch(r"[A-Za-z]{3}", cell):
        raise ValueError(_("must be a country's code of three letters, such as BEL"))
    return cell.upper()


def _sex(cell: str) -> str:
    if found := sex_of(cell):
        return found
    raise ValueError(_("must be M or F"))


def _column(header: str, read: Callable[[str], Any], *aliases: str, default: Any = None) -> Column:
    return Column(header, read, optional=True, default=default, aliases=(*ALIASES.get(header, ()), *aliases))


COLUMNS = (
    _column("member_number", cells.whole(), "player_id", "IdNumber", "member", *ALIASES["player_id"]),
    _column("last_name", name, "surname", default=""),
    _column("first_name", name, default=""),
    _column("team", name, default=""),
    _column("board", cells.whole(1, 99)),
    _column("club", name, "school", "école", "Schule", "cercle", "Verein", default=""),
    _column("national_rating", rating, "rating", "Elo"),
    _column("fide_rating", rating),
    _column("fide_id", cells.whole(), "ID FIDE"),
    _column("sex", _sex, "gender", default=""),
    _column("nationality", country, default=""),
    _column("birth_date", birth_cell, "birth_year", "born", "Birthday", "date of birth", *ALIASES["birth_year"]),
)


def read_entry_list(data: bytes, file: str, faults: Faults) -> list[ListedEntry]:
    """The sound lines, in the file's order or else by board. What is wrong with the others is added to `faults`."""
    rows = read_table(data, file, COLUMNS, faults)
    if rows is None:
        return []
    if not any("member_number" in row.texts or "last_name" in row.texts for row in rows) and not faults:
        faults.add(Fault(file, _("needs a header with member_number or last_name, and a line for each player")))
        return []
    if len(rows) > MOST_LINES:
        faults.add(Fault(file, _("has more than %(most)s rows", most=MOST_LINES)))
        return []
    for row in rows:
        if _is_summary(row):
            row.sound = False
            faults.add(Fault(file, _("sums up the list, and is no player; delete this line"), row.line))
        elif row.sound and not row["member_number"] and not any(map(str.isalpha, row["last_name"].partition(",")[0])):
            row.refuse("last_name", _("needs a last name, or else a member number"))
    sound = sorted((row for row in rows if row.sound), key=lambda row: row["board"] or 100)
    return [_entry(row) for row in sound]


def _is_summary(row: Row) -> bool:
    """By its first word, in whichever column. A team, a club or somebody with a first name may be called Total."""
    label = next((cell.strip() for cell in row.cells if any(map(str.isalpha, cell))), "")
    first_name = row["first_name"] or (row["last_name"] or "").partition(",")[2].strip()
    is_named = first_name[:1].isalpha() and first_name != label
    return bool(_SUMMARY.match(label)) and not is_named and label not in (row["team"], row["club"])


def _entry(row: Row) -> ListedEntry:
    last, _comma, first = (
        (row["last_name"], "", row["first_name"]) if row["first_name"] else row["last_name"].partition(",")
    )
    year, day = row["birth_date"] or (None, None)
    player = Player(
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
