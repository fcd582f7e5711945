"""An event's rounds as a `SwissSheet`."""

from collections.abc import Collection, Mapping, Sequence

from interclub.rules.common.results import SIDES, Side
from interclub.rules.events.event import AbsenceKind, EntrantId, Event, Pairing
from interclub.rules.events.settings import MAX_ROUNDS
from interclub.rules.events.swiss import sheet
from interclub.rules.events.swiss.sheet import SwissCard, SwissEntry, SwissSheet

#: For each entrant who gets any: half-points that count for the pairing alone, from round 1.
Virtual = Mapping[EntrantId, Sequence[int]]

BYES = {
    AbsenceKind.FULL_POINT: sheet.FULL_BYE,
    AbsenceKind.HALF_POINT: sheet.HALF_BYE,
    AbsenceKind.PAIRING_BYE: sheet.PAIRING_BYE,
}


def pairing_order(event: Event) -> list[EntrantId]:
    """By start number; those who have none yet follow by strength, unless the order of entry seeds them."""
    if event.preset.swiss.order_of_entry and not event.rounds:
        return [one.id for one in event.entrants]
    ordered = sorted(event.entrants, key=lambda one: (one.number is None, one.number or 0, -event.strength(one)))
    return [one.id for one in ordered]


def first_colour(event: Event) -> str:
    chosen = event.preset.swiss.first_colour
    white = event.lot("first colour", SIDES)[0] == Side.HOME if chosen == "lot" else chosen == "white"
    return sheet.WHITE if white else sheet.BLACK


def baku(event: Event) -> Virtual:
    """A late entrant who is numbered among the upper group joins it."""
    order, starters = pairing_order(event), {one.id for one in event.present(1)}
    last = sheet.baku_limit([number for number, one in enumerate(order, 1) if one in starters])
    return dict.fromkeys(order[:last], sheet.baku_points(event.preset.rounds or MAX_ROUNDS))


def virtual_points(event: Event) -> Virtual:
    return baku(event) if event.preset.swiss.accelerated else {}


def sheet_of(
    event: Event,
    after: int,
    virtual: Virtual | None = None,
    present: Collection[EntrantId] | None = None,
    bye: str = sheet.PAIRING_BYE,
) -> SwissSheet:
    """With the rounds up to `after`. Pairing number n is the nth of `pairing_order`."""
    numbers = {one: number for number, one in enumerate(pairing_order(event), 1)}
    virtual = virtual_points(event) if virtual is None else virtual
    present = {one.id for one in event.present(after + 1)} if present is None else set(present)
    entries: dict[EntrantId, list[SwissEntry]] = {one: [] for one in numbers}
    for round_ in event.rounds[:after]:
        seats = {one: (pairing, side) for pairing in round_.pairings for side, one in enumerate(pairing.entrants)}
        for one, own in entries.items():
            if one in seats:
                own.append(_entry(*seats[one], numbers, bye))
            else:
                own.append(absence_entry(event, one, round_.number))
    cards = {
        number: SwissCard(
            event.strength(event.by_id[one]), tuple(entries[one]), tuple(virtual.get(one, ())), one in present
        )
        for one, number in numbers.items()
    }
    return SwissSheet(cards, event.preset.rounds or MAX_ROUNDS, first_colour(event))


def absence_entry(event: Event, one: EntrantId, number: int) -> SwissEntry:
    """A bye that was granted counts for a round that a late entrant missed, but not after a withdrawal."""
    kind, left = event.absent.get((one, number)), event.by_id[one].withdrawn_from
    return SwissEntry(sign=BYES[kind]) if kind in BYES and (left is None or number < left) else SwissEntry()


def _entry(pairing: Pairing, side: int, numbers: Mapping[EntrantId, int], bye: str) -> SwissEntry:
    if pairing.is_bye:
        return SwissEntry(sign=bye)
    result = pairing.boards[0].result if pairing.boards else None
    if pairing.second is None:
        # The outsider has no card, so only the points remain.
        return SwissEntry(sign=(sheet.ZERO_BYE, sheet.HALF_BYE, sheet.FULL_BYE)[result.halves[side] if result else 0])
    if result is None:
        sign = sheet.PENDING
    elif result.is_forfeit:
        sign = sheet.FORFEIT_LOSS if result.absent[side] else sheet.FORFEIT_WIN
    else:
        sign = (sheet.LOSS, sheet.DRAW, sheet.WIN)[result.halves[side]]
    return SwissEntry(numbers[pairing.entrants[1 - side]], (sheet.WHITE, sheet.BLACK)[side], sign)
