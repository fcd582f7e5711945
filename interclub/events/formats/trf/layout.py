"""The columns of a TRF, counted from 1, for reading and writing alike."""

from collections.abc import Iterable
from typing import NamedTuple

from interclub.core.language import _
from interclub.errors import UserError
from interclub.rules.common.text import transliterate


class Span(NamedTuple):
    first: int
    last: int

    @property
    def width(self) -> int:
        return self.last - self.first + 1

    def of(self, line: str) -> str:
        return line[self.first - 1 : self.last]

    def moved(self, columns: int) -> "Span":
        return Span(self.first + columns, self.last + columns)


CODE = Span(1, 3)
PLAYER = {
    "number": Span(5, 8),
    "sex": Span(10, 10),
    "title": Span(11, 13),
    "name": Span(15, 47),
    "rating": Span(49, 52),
    "federation": Span(54, 56),
    "fide_id": Span(58, 68),
    "born": Span(70, 79),
    "points": Span(81, 84),
    "rank": Span(86, 89),
}
#: Round 1's; each later round is `ROUND_WIDTH` further on.
OPPONENT, COLOUR, OUTCOME, ROUND_DATE = Span(92, 95), Span(97, 97), Span(99, 99), Span(92, 99)
ROUND_WIDTH = 10
#: By record: the fields, and the first player; each next player is `MEMBER_WIDTH` further on.
TEAMS = {
    "013": ({"name": Span(5, 36)}, Span(37, 40)),
    "310": (
        {
            "number": Span(5, 7),
            "name": Span(9, 40),
            "nickname": Span(42, 46),
            "strength": Span(48, 53),
            "match_points": Span(55, 60),
            "game_points": Span(62, 67),
            "rank": Span(69, 71),
        },
        Span(74, 77),
    ),
}
MEMBER_WIDTH = 5
TEXTS = {"012": "name", "022": "city", "032": "federation", "092": "kind", "102": "arbiter", "122": "time_control"}
DATES = {"042": "start", "052": "end"}
COUNTS = ("062", "072", "082")


def columns(code: str, cells: Iterable[tuple[Span, object]]) -> str:
    """Text is set left and cut to fit. A number is set right, and refused if it does not fit."""
    line = code
    for span, value in cells:
        if isinstance(value, str):
            # In ASCII, so that a character is a column in any encoding.
            cell = transliterate(value)[: span.width]
        else:
            cell = ("" if value is None else str(value)).rjust(span.width)
        if len(cell) > span.width:
            raise UserError(
                _(
                    "%(value)s does not fit in columns %(first)s to %(last)s of a %(code)s line.",
                    value=cell,
                    first=span.first,
                    last=span.last,
                    code=code,
                )
            )
        line = line.ljust(span.first - 1) + cell
    return line.rstrip()
