"""Team events with given results, and what gacrux makes of them."""

from dataclasses import replace
from fractions import Fraction

from gacrux.tiebreak import tiebreak

from interclub.events.engines.gacrux_input import parsed
from interclub.events.engines.team_swiss import report
from interclub.events.queries.presets import load_preset
from interclub.events.systems.base import system_of
from interclub.rules.common.results import Result
from interclub.rules.events.event import Pairing, Round
from tests.events.builder import new_event
from tests.support.results import RESULTS


def team_event(preset, size, *rounds, **changes):
    """A round is written "1-2:1=0+ 3-4:1111 5": each match with its signs, and the byes."""
    event = new_event(size, **load_preset(preset).model_dump() | changes)
    event = replace(event, entrants=tuple(replace(one, number=one.id) for one in event.entrants))
    for text in rounds:
        event = with_round(event, text)
    return event


def with_round(event, text):
    number = len(event.rounds) + 1

    def pairing(word):
        teams, _, signs = word.partition(":")
        if not signs:
            return Pairing(int(teams), None)
        home, away = map(int, teams.split("-"))
        seats = zip(system_of(event.preset).seat(event, number, home, away), signs, strict=True)
        boards = (replace(board, result=Result(RESULTS[sign]) if sign in RESULTS else None) for board, sign in seats)
        return Pairing(home, away, tuple(boards))

    return replace(event, rounds=(*event.rounds, Round(number, tuple(map(pairing, text.split())), True)))


def outcome(event):
    return system_of(event.preset).outcome(event)


def column(event, key):
    table = outcome(event).tables[0]
    index = [one.key for one in table.columns].index(key)
    return {line.entrant: line.values[index] for line in table.lines}


def places(event):
    return {line.entrant: line.rank for line in outcome(event).tables[0].lines}


def by_gacrux(event):
    """Each team's place and values. The start numbers must be the ids."""
    tournament = parsed(report(event, colours=False))
    params = {"tiebreak": ["GPTS", *event.preset.tie_breaks], "check": False, "swiss": True}
    result = tiebreak(tournament, len(event.rounds), params).compute_tiebreaks(tournament, params)
    return {one["cid"]: (one["rank"], [Fraction(v) for v in one["tiebreakScore"]]) for one in result["competitors"]}


def by_interclub(event):
    return {line.entrant: (line.rank, [v or 0 for v in line.values]) for line in outcome(event).tables[0].lines}
