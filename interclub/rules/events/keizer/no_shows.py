"""Pairing again on the night, for those whose opponent did not come (art. 4.3, 4.4)."""

from collections.abc import Collection
from dataclasses import replace

from interclub.errors import translatable
from interclub.rules.common.results import SIDES, Result, forfeited
from interclub.rules.events.adjusting import notes_left
from interclub.rules.events.event import EntrantId, Event, EventNote, Pairing, Round
from interclub.rules.events.keizer.limits import Limits
from interclub.rules.events.keizer.pairing import cheapest

PAIRED_AGAIN = translatable("%(first)s and %(second)s were paired on the night ({art:keizer-no-shows}).")
LEFT_OVER = translatable("No opponent was left for %(first)s, who has the bye ({art:keizer-no-shows}).")
STRANDING = translatable("%(first)s is paired, but has reported absent.")


def is_played(pairing: Pairing) -> bool:
    return any(board.result and not board.result.is_forfeit for board in pairing.boards)


def stranding(event: Event, number: int) -> list[EventNote]:
    """Those who reported absent after the round was published, and still have a game or the bye."""
    unsettled = (one for one in event.rounds[number - 1].pairings if one.is_bye or not one.is_complete)
    return [
        EventNote(STRANDING, (one,)) for table in unsettled for one in table.entrants if (one, number) in event.absent
    ]


def forfeited_beside(one: Round, marked: Collection[EntrantId]) -> list[EntrantId]:
    """Their opponents who have lost by forfeit: these did not come either, marked or not."""
    return [
        entrant
        for table in one.pairings
        if any(player in marked for player in table.entrants)
        for entrant, side in zip(table.entrants, SIDES, strict=False)
        if entrant not in marked and any(board.result and board.result.absent[side] for board in table.boards)
    ]


def repaired(event: Event, number: int, returned: frozenset[EntrantId] = frozenset()) -> Round:
    """The round, brought into line with its absences. `returned` were marked absent, and are here after all.

    Whoever is left over wins by forfeit against the player who did not come, or else has the bye.
    """
    limits, old = Limits(event, number), event.rounds[number - 1]
    present = {one.id for one in event.present(number)}
    tables = [reopened(one) if returned.intersection(one.entrants) else one for one in old.pairings]
    kept = [one for one in tables if _stands(one, present)]
    waiting = present.difference(*(one.entrants for one in kept))
    games = _games(limits, sorted(waiting, key=limits.place.__getitem__))
    left = waiting.difference(*(game.entrants for game in games))
    unseated, pairings = list(games), []
    for table in tables:
        if table in kept:
            pairings.append(table)
        elif left.intersection(table.entrants):
            pairings.append(table if table.is_bye else _forfeit(table, present))
        elif unseated:
            pairings.append(unseated.pop(0))
    byes = sorted(left.difference(*(one.entrants for one in pairings)))
    pairings += [*unseated, *(Pairing(one, None) for one in byes)]
    notes = notes_left(old, pairings)
    notes += [
        *(EventNote(PAIRED_AGAIN, game.entrants) for game in games),
        *(EventNote(LEFT_OVER, (one,)) for one in byes),
    ]
    return replace(old, pairings=tuple(sorted(pairings, key=lambda one: one.is_bye)), notes=tuple(notes))


def _stands(pairing: Pairing, present: set[EntrantId]) -> bool:
    return is_played(pairing) or (not pairing.is_bye and present.issuperset(pairing.entrants))


def _games(limits: Limits, waiting: list[EntrantId]) -> list[Pairing]:
    """As many as the limits allow; first for those who have had their bye, since a win by forfeit is another."""
    choices = [
        [later for later in range(place + 1, len(waiting)) if limits.allows(one, waiting[later])]
        for place, one in enumerate(waiting)
    ]
    pairs = cheapest(choices, lambda *places: -sum(limits.had_bye(waiting[place]) for place in places))
    return [limits.game(*limits.seats(waiting[one], waiting[other])) for one, other in pairs]


def _forfeit(pairing: Pairing, present: set[EntrantId]) -> Pairing:
    return _with_result(pairing, forfeited(pairing.first not in present, pairing.second not in present))


def reopened(pairing: Pairing) -> Pairing:
    return pairing if is_played(pairing) else _with_result(pairing, None)


def _with_result(pairing: Pairing, result: Result | None) -> Pairing:
    return replace(pairing, boards=tuple(replace(board, result=result) for board in pairing.boards))
