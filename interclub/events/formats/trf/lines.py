"""One line of a TRF as a record. An invalid field is noted, and reading goes on."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, TypeVar

from interclub.core.files import cells
from interclub.core.files.problems import ValidationProblem
from interclub.core.language import _
from interclub.events.formats.trf import layout
from interclub.events.formats.trf.layout import Span
from interclub.events.formats.trf.records import UNPAIRED, Colour, TrfPairing, TrfPlayer, TrfResult, TrfTeam

T = TypeVar("T")
_WORD = re.compile(r"\S+")
_LONE_NUMBER = re.compile(r"(?<=  )[0-9]")


@dataclass
class TrfLine:
    file: str
    number: int
    text: str
    problems: list[ValidationProblem] = field(default_factory=list)
    notes: list[ValidationProblem] = field(default_factory=list)

    def note(self, cause: str) -> None:
        self.notes.append(ValidationProblem(self.file, cause, self.number))

    def refuse(self, span: Span, cause: str) -> None:
        self.problems.append(
            ValidationProblem(self.file, cause, self.number, str(span.first), span.of(self.text).strip())
        )

    def read(self, span: Span, reader: Callable[[str], T]) -> T | None:
        try:
            return reader(span.of(self.text).strip())
        except ValueError as error:
            self.refuse(span, str(error))
            return None

    def repeats(self, span: Span, step: int) -> range:
        """How far each repetition of a field lies from the first."""
        return range(0, len(self.text) - span.first + 1, step)

    def is_aligned(self, spans: Iterable[Span]) -> bool:
        """Anything between two fields means that the line has slipped, so that no field can be trusted."""
        end = layout.CODE.last
        for span in (*spans, Span(len(self.text) + 1, len(self.text) + 1)):
            gap = self.text[end : span.first - 1]
            if gap.strip():
                column = end + len(gap) - len(gap.lstrip()) + 1
                self.refuse(Span(column, column), _("must be blank; the columns of this line have shifted"))
                return False
            end = span.last
        return True


def _count(cell: str) -> int | None:
    """Programs write none as a blank, as dashes or as 0."""
    if not re.fullmatch(r"[0-9]*|-+", cell):
        raise ValueError(_("must be a whole number, or blank"))
    return int(cell.strip("-") or 0) or None


def _points(cell: str) -> Decimal:
    cell = cell.replace("½", ".5")
    if not re.fullmatch(r"(-?[0-9]+([.,][0-9]*)?|[.,][0-9]+)?", cell):
        raise ValueError(_("must be a score such as 4 or 4.5"))
    return Decimal(cell.replace(",", ".") or 0)


def _colour(cell: str) -> Colour:
    if cell.lower() not in ("", *Colour):
        raise ValueError(_("must be a colour: w, b or -"))
    return Colour(cell.lower() or "-")


def _outcome(cell: str) -> TrfResult:
    try:
        return TrfResult(cell.upper().replace("½", "=").replace("*", "?") or " ")
    except ValueError:
        raise ValueError(_("must be one of %(options)s", options=" ".join(TrfResult).strip())) from None


_READERS: dict[str, Callable[[str], object]] = {
    "number": cells.whole(1, 9999),
    **dict.fromkeys(("rating", "fide_id", "rank", "strength"), _count),
    **dict.fromkeys(("points", "match_points", "game_points"), _points),
}


def _fields(line: TrfLine, spans: dict[str, Span]) -> dict[str, Any]:
    return {name: line.read(span, _READERS.get(name, str)) for name, span in spans.items()}


def _trimmed(values: list[T], blank: T) -> tuple[T, ...]:
    while values and values[-1] == blank:
        values.pop()
    return tuple(values)


def read_player(line: TrfLine) -> TrfPlayer | None:
    rounds = [
        (layout.OPPONENT.moved(by), layout.COLOUR.moved(by), layout.OUTCOME.moved(by))
        for by in line.repeats(layout.OPPONENT, layout.ROUND_WIDTH)
    ]
    if not line.is_aligned([*layout.PLAYER.values(), *(span for spans in rounds for span in spans)]):
        return None
    fields = _fields(line, layout.PLAYER)
    pairings = _trimmed([_pairing(line, *spans) for spans in rounds], UNPAIRED)
    if not layout.PLAYER["points"].of(line.text).strip():
        fields["points"] = Decimal("0.5") * sum(pairing.outcome.halves for pairing in pairings)
    return None if line.problems else TrfPlayer(**fields, rounds=pairings, line=line.number)


def _pairing(line: TrfLine, opponent: Span, colour: Span, outcome: Span) -> TrfPairing:
    before = len(line.problems)
    number = line.read(opponent, _count)
    found = TrfPairing(
        number or 0,
        line.read(colour, _colour) or Colour.NONE,
        line.read(outcome, _outcome) or TrfResult.NONE,
    )
    if len(line.problems) > before:
        return UNPAIRED
    if found.opponent and found.outcome is TrfResult.ZERO_BYE:
        # Lichess marks a game that is being played so.
        return found._replace(outcome=TrfResult.NONE)
    if found.opponent and found.outcome.is_bye:
        line.refuse(outcome, _("is a bye, but the round names an opponent"))
    elif found.outcome.is_played and found.opponent and found.colour is Colour.NONE:
        line.refuse(colour, _("must be w or b for a game that was played"))
    return found


def read_team(line: TrfLine) -> TrfTeam | None:
    """Programs give a player five columns or six, so the players are taken as they come."""
    spans, first = layout.TEAMS[layout.CODE.of(line.text)]
    # Where columns were counted in bytes, a name with accents lets the players start early.
    early = len(line.text.encode()) - len(line.text) + 1
    found = _LONE_NUMBER.search(line.text, max(layout.CODE.last, first.first - 1 - early), first.first - 1)
    start = found.start() if found and not line.text[found.start() :].strip("0123456789 ") else first.first - 1
    head = TrfLine(line.file, line.number, line.text[:start], line.problems)
    if not head.is_aligned(spans.values()):
        return None
    fields = _fields(head, spans)
    members = (Span(word.start() + 1, word.end()) for word in _WORD.finditer(line.text, start))
    players = tuple(number for span in members if (number := line.read(span, _count)))
    return None if line.problems else TrfTeam(**fields, players=players, line=line.number)
