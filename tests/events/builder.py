"""Events as plain records. Entrant 1 is the strongest; the players of team 3 are 301, 302 and so on."""

from dataclasses import replace
from datetime import date, timedelta

from interclub.events.systems.base import system_of
from interclub.rules.common.results import Result
from interclub.rules.events.event import Entrant, Event, EventPlayer, Round
from interclub.rules.events.preset import Preset
from tests.support.results import RESULTS


def new_event(size, *, seed="seed", **settings):
    preset = Preset.model_validate(settings)

    def entrant(number):
        ids = [100 * number + place for place in range(1, preset.boards + 1)] if preset.teams else [number]
        players = tuple(EventPlayer(one, f"Player{one:03}", "Ann", national_rating=2200 - 5 * number) for one in ids)
        return Entrant(number, players, f"Team {number}" if preset.teams else "")

    dates = tuple(date(2026, 9, 8) + timedelta(weeks=week) for week in range(preset.rounds or 1))
    return Event("Open", preset, dates, seed, tuple(entrant(number) for number in range(1, size + 1)))


def paired(event, way=""):
    """With its next round, published."""
    system, number = system_of(event.preset), len(event.rounds) + 1
    numbers = system.numbers(event)
    event = replace(event, entrants=tuple(replace(one, number=numbers.get(one.id)) for one in event.entrants))
    proposal = system.pair(event, number, way)
    return replace(event, rounds=(*event.rounds, Round(number, proposal.pairings, True, proposal.notes, proposal.plan)))


def played(event, choose):
    """With the last round's results. `choose(pairing)` gives a sign of RESULTS for each board."""

    def with_results(pairing):
        signs = choose(pairing) if pairing.boards else ""
        boards = (replace(b, result=Result(RESULTS[sign])) for b, sign in zip(pairing.boards, signs, strict=True))
        return replace(pairing, boards=tuple(boards))

    *earlier, last = event.rounds
    return replace(event, rounds=(*earlier, replace(last, pairings=tuple(map(with_results, last.pairings)))))
