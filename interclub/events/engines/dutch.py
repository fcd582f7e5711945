"""An event's round by FIDE's Dutch rules."""

from collections.abc import Collection

from interclub.events.engines.editions import pair_sheet
from interclub.rules.events.event import EntrantId, Event
from interclub.rules.events.swiss.history import Virtual, pairing_order, sheet_of
from interclub.rules.events.swiss.sheet import Edition


def pair(
    event: Event,
    number: int,
    edition: Edition,
    accelerated: Virtual | None = None,
    present: Collection[EntrantId] | None = None,
) -> list[tuple[EntrantId, EntrantId | None]]:
    """White and Black for each table, from the rounds before `number`. The bye comes last, with None for Black.

    Start numbers give the order, and the event's lot the first colour. `accelerated` has virtual half-points by
    entrant, from round 1: `{7: (2, 2)}` gives entrant 7 a point for pairing rounds 1 and 2. Without it, the event's
    Swiss settings decide. `present` is who is paired, if not all of `event.present(number)`.

    Runs in the child process, and raises a kind of `EngineError`: `NoPairingError` at a dead end.
    """
    order = pairing_order(event)
    pairs = pair_sheet(sheet_of(event, number - 1, accelerated, present), edition)
    return [(order[white - 1], order[black - 1] if black else None) for white, black in sorted(pairs, key=_is_bye)]


def _is_bye(pair: tuple[int, int]) -> bool:
    return not pair[1]
