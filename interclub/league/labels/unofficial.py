"""A rehearsal's spreadsheet says that it is unofficial, since it is passed on without the page that offered it."""

from collections.abc import Iterable, Sequence

from interclub.core.files.writing import Cell
from interclub.core.language import _


def marked(rows: Iterable[Sequence[Cell]], *, unofficial: bool) -> list[Sequence[Cell]]:
    """In a last column, so that the header stays the first row and a copied row keeps its mark."""
    header, *body = rows
    if not unofficial:
        return [header, *body]
    return [(*header, _("Status")), *((*row, _("Unofficial")) for row in body)]
