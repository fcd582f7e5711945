"""Strength lists as the federation's workbook."""

from collections.abc import Mapping, Sequence

from interclub.core.files.writing import Cell, write_workbook
from interclub.rules.league.played import is_member
from interclub.rules.league.season import ClubId, ListEntry

COLUMNS = ("club", "idnumber", "name", "cluborig", "rating", "F ELO", "B ELO", "Titular")


def write_player_list(lists: Mapping[ClubId, Sequence[ListEntry]], names: Mapping[str, str]) -> bytes:
    """By club, best adjusted rating first, with the ratings as they were when the list was filed."""
    rows: list[Sequence[Cell]] = [
        (
            club,
            int(entry.player_id) if is_member(entry.player_id) else None,
            names[entry.player_id],
            entry.lent_by or club,
            entry.adjusted_rating,
            entry.fide_rating,
            entry.national_rating,
            entry.titular_of,
        )
        for club in sorted(lists)
        for entry in sorted(lists[club], key=lambda entry: -entry.adjusted_rating)
    ]
    return write_workbook({"Players": [COLUMNS, *rows]})
