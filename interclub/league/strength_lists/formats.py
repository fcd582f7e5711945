"""Strength lists as the federation's workbook, and back."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from interclub.core.files import cells
from interclub.core.files.headers import ALIASES
from interclub.core.files.ids import IdReader, club_id
from interclub.core.files.problems import ValidationProblem, ValidationProblems
from interclub.core.files.tables import Column, read_table
from interclub.core.files.writing import Cell, write_workbook
from interclub.core.language import _
from interclub.league.labels.unofficial import marked
from interclub.people.formats.member_list import MAX_RATING, name_cell, rating_cell
from interclub.rules.common.ids import is_member, shown_club
from interclub.rules.league.lists import shown_rating
from interclub.rules.league.rulebook_sections import Lists
from interclub.rules.league.season import ClubId, ListEntry

COLUMNS = ("club", "idnumber", "name", "cluborig", "rating", "F ELO", "B ELO", "Titular")


def write_player_list(
    lists: Mapping[ClubId, Sequence[ListEntry]], names: Mapping[str, str], rules: Lists, *, unofficial: bool = False
) -> bytes:
    """By club, each in its order, with the ratings as they were when the list was filed."""
    rows: list[Sequence[Cell]] = [
        (
            shown_club(club),
            _member_cell(entry.player_id),
            names[entry.player_id],
            shown_club(entry.lent_by or club),
            shown_rating(rules, entry),
            entry.fide_rating,
            entry.national_rating,
            entry.titular_of,
        )
        for club in sorted(lists)
        for entry in sorted(lists[club], key=lambda entry: -entry.adjusted_rating)
    ]
    return write_workbook({"Players": marked([COLUMNS, *rows], unofficial=unofficial)})


def _member_cell(player_id: str) -> Cell:
    if re.fullmatch(r"[1-9][0-9]{0,14}", player_id):
        return int(player_id)
    return player_id if is_member(player_id) else None


@dataclass(frozen=True, slots=True)
class PlayerListLine:
    club_id: ClubId
    #: The player's own club; None if the file does not say.
    home_club_id: ClubId | None
    #: "Last, First"; empty if the file has no names.
    name: str
    #: Its `titular_of` is as the file writes it.
    entry: ListEntry
    #: Whether the file has the columns of the official ratings.
    has_ratings: bool
    line: int


def _column(name: str, read: Callable[[str], object], field: str, **options: Any) -> Column:
    return Column(name, read, aliases=(field, *ALIASES.get(field, ())), **options)


def _player_id(cell: str) -> str:
    """A spreadsheet may have given a number a decimal."""
    return str(cells.whole(1)(cell)) if cell[0].isdigit() and not re.search("[A-Za-z]", cell) else cells.player_id(cell)


_COLUMNS = (
    _column("club", club_id, "club_id"),
    _column("idnumber", _player_id, "player_id", may_be_empty=True),
    _column("name", name_cell, "last_name", optional=True, default=""),
    _column("cluborig", club_id, "home_club_id", optional=True),
    _column("rating", cells.whole(0, MAX_RATING), "adjusted_rating"),
    _column("F ELO", rating_cell(MAX_RATING), "fide_rating", optional=True),
    _column("B ELO", rating_cell(MAX_RATING), "national_rating", optional=True),
    _column("Titular", name_cell, "titular_of", optional=True),
)


def read_player_list(
    data: bytes, file: str, problems: ValidationProblems, ids: IdReader | None = None
) -> list[PlayerListLine]:
    """The workbook, or the same columns in CSV. One problem refuses the whole; `problems` gets the notes."""
    found: dict[tuple[int, str], PlayerListLine] = {}
    columns = ids.columns(_COLUMNS, {_player_id: ids.player}) if ids else _COLUMNS
    for row in read_table(data, file, columns, problems) or []:
        if not row.sound:
            continue
        if row["idnumber"] is None:
            problems.note(ValidationProblem(file, _("has no member number, so it was left out"), row.line))
            continue
        entry = ListEntry(row["idnumber"], row["rating"], row["Titular"], row["B ELO"], row["F ELO"])
        has_ratings = {"B ELO", "F ELO"} <= row.texts.keys()
        listed = PlayerListLine(row["club"], row["cluborig"] or None, row["name"], entry, has_ratings, row.line)
        if (first := found.setdefault((listed.club_id, entry.player_id), listed)) is not listed:
            row.refuse("idnumber", _("is on line %(first)s too", first=first.line))
    if not found and not problems:
        problems.add(ValidationProblem(file, _("has no players")))
    problems.raise_if_any()
    return list(found.values())
