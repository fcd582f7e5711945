"""Plays an invented event, by its own system."""

from dataclasses import replace
from random import Random

from interclub.events.systems.base import DeadEndError, system_of
from interclub.rules.common.results import Result
from interclub.rules.events.event import Event, EventBoard, Pairing, Round


def played(event: Event, rounds: int | None = None, *, open_tables: int = 0) -> Event:
    """Up to that round, or to its end. The first tables of the last round may still be playing."""
    system, rng = system_of(event.preset), Random(event.seed)
    numbers = system.numbers(event)
    event = replace(event, entrants=tuple(replace(one, number=numbers[one.id]) for one in event.entrants))
    while (number := len(event.rounds) + 1) <= (rounds or system.round_count(event)):
        try:
            proposal = system.pair(event, number)
        except DeadEndError as error:
            proposal = system.pair(event, number, error.ways[0].key)
        waiting = open_tables if number == rounds else 0
        done = (_with_results(event, pairing, rng) for pairing in proposal.pairings[waiting:])
        one = Round(number, (*proposal.pairings[:waiting], *done), True, proposal.notes, proposal.plan)
        event = replace(event, rounds=(*event.rounds, one))
    return event


def _with_results(event: Event, pairing: Pairing, rng: Random) -> Pairing:
    if pairing.second is None:
        return pairing
    first, second = (event.strength(event.by_id[one]) or 1200 for one in pairing.entrants)
    expected = 1 / (1 + 10 ** ((second - first) / 400))

    def result(board: EventBoard) -> EventBoard:
        lot = rng.random() - expected
        chance = Result.DRAW if abs(lot) < 0.08 else Result.HOME_WINS if lot < 0 else Result.AWAY_WINS
        return replace(board, result=board.result or chance)

    return replace(pairing, boards=tuple(map(result, pairing.boards)))
