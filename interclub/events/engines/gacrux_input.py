"""A `SwissSheet` as gacrux's own record of a tournament."""

from collections.abc import Iterator
from typing import Any

from interclub.events.engines.errors import EngineError
from interclub.rules.events.swiss.sheet import PENDING, SwissEntry, SwissSheet


def tournament(sheet: SwissSheet) -> dict[str, Any]:
    return parsed("\n".join(_lines(sheet)))


def parsed(report: str) -> dict[str, Any]:
    """Afresh for each use, since gacrux changes it."""
    from gacrux.trf2json import trf2json

    reader = trf2json()
    reader.parse_file(report, 0)
    if reader.get_status():
        raise EngineError(str(reader.chessjson["status"]))
    record: dict[str, Any] = reader.get_tournament(1)
    return record


def _lines(sheet: SwissSheet) -> Iterator[str]:
    """The few records of a TRF that bear on the pairing. gacrux ignores XXA and XXP, and reads 250 and 260."""
    next_round = sheet.next_round
    yield f"142 {sheet.rounds}"
    yield f"152 {sheet.first_colour.upper()}"
    # Unless told, it guesses the scoring from the totals.
    yield "162  W 1.0    D 0.5    L 0.0    A 0.0    P 1.0"
    for number, card in sheet.cards.items():
        entries = (SwissEntry() if entry.sign == PENDING else entry for entry in card.entries)
        rounds = "".join(f"  {opponent:04} {colour} {sign}" for opponent, colour, sign in entries)
        yield f"001 {number:4}{'':6}{'Player':33} {card.rating:4}{'':28}{card.halves / 2:4.1f} {number:4}{rounds}"
        for round_, halves in enumerate(card.virtual[:next_round], 1):
            if halves:
                yield f"250 {0:4.1f} {halves / 2:4.1f} {round_:3} {round_:3} {number:4} {number:4}"
        if not card.present:
            yield f"XXZ {number}"
    for one, other in sheet.apart:
        yield f"260 {next_round:3} {next_round:3} {one:4} {other:4}"
