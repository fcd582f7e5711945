"""Keizer ladders written out by hand, random seasons, and a referee who shares no code with the pairing."""

import re
from collections import Counter, defaultdict
from dataclasses import replace
from datetime import date
from random import Random

from interclub.events.systems.base import DeadEndError
from interclub.rules.common.results import Result, Side
from interclub.rules.events.event import Absence, AbsenceKind, EventBoard, Pairing, Round
from interclub.rules.events.keizer.ladder import Ladder
from interclub.rules.events.keizer.no_shows import repaired
from interclub.rules.events.keizer.pairing import FALLBACK, NO_EXEMPTION
from tests.events.builder import new_event, paired, played
from tests.support.results import RESULTS

KINDS = dict(zip("ncfu", ("notified", "club-duty", "force-majeure", "unannounced"), strict=True))


def ladder(size, *history, rounds=32, seed="seed", **settings):
    """A round reads "1-2:= 3-4:? 5b 6n 7@1540:1": a draw, no result yet, a bye, an absence, White against an outsider.

    There are no Swiss rounds unless they are asked for.
    """
    event = new_event(size, seed=seed, system="keizer", rounds=rounds, keizer={"swiss_rounds": 0} | settings)
    for number, text in enumerate(history, 1):
        pairings = []
        for word in text.split():
            first, how, second, sign = re.fullmatch(r"(\d+)(\D)(\d*):?(.?)", word).groups()
            first, result = int(first), Result(RESULTS[sign]) if sign in RESULTS else None
            if how in KINDS:
                event = away(event, number, first, kind=KINDS[how])
            elif how == "b":
                pairings.append(Pairing(first, None))
            elif how == "@":
                pairings.append(Pairing(first, None, (EventBoard(result=result),), "", True, (int(second), Side.AWAY)))
            else:
                pairings.append(Pairing(first, int(second), (EventBoard((first, int(second)), result),)))
        event = replace(event, rounds=(*event.rounds, Round(number, tuple(pairings), True)))
    return event


def away(event, number, *entrants, kind="notified"):
    return replace(event, absences=(*event.absences, *(Absence(one, number, AbsenceKind(kind)) for one in entrants)))


def with_entrant(event, entrant, **changes):
    return replace(event, entrants=tuple(replace(e, **changes) if e.id == entrant else e for e in event.entrants))


def tables(one):
    return [pairing.entrants for pairing in one.pairings]


def season(seed, size=60, rounds=32, pair=paired):
    """With absences, forfeits, late entries, a withdrawal and no-shows. Each round comes as paired and as played."""
    chance, event, published = Random(seed), ladder(size, rounds=rounds, seed=str(seed), swiss_rounds=3), []
    late, later, gone = chance.sample(range(1, size + 1), 3)
    event = with_entrant(with_entrant(event, late, first_round=2), later, first_round=9)
    event = with_entrant(event, gone, withdrawn_from=14)
    habits = {one: chance.uniform(0.05, 0.5) for one in event.by_id}
    for number in range(1, rounds + 1):
        for one in event.present(number):
            if chance.random() < habits[one.id]:
                event = away(event, number, one.id, kind=KINDS[chance.choice("nnnncf")])
        event = _paired_somehow(event, pair)
        published.append(event.rounds[-1])
        if missing := [one.id for one in event.present(number) if chance.random() < 0.02]:
            event = away(event, number, *missing, kind="unannounced")
            event = replace(event, rounds=(*event.rounds[:-1], repaired(event, number)))
        event = played(event, lambda pairing: _sign(pairing, chance))
    return event, published


def _paired_somehow(event, pair, way=""):
    try:
        return pair(event, way)
    except DeadEndError as error:
        return _paired_somehow(event, pair, error.ways[0].key)


def _sign(pairing, chance):
    if given := pairing.boards[0].result:
        return next(sign for sign, text in RESULTS.items() if text == given.value)
    white = 0.5 + (pairing.second - pairing.first) / 150
    return chance.choices("10=+-", (white, 1 - white, 0.3, 0.01, 0.01))[0]


def declares(one, text=FALLBACK):
    return any(note.text == text for note in one.notes)


def breaches(event, published):
    """Of art. 5, with its numbers as the text has them, in the rounds that declare no fallback."""
    met, colours, byes, found = defaultdict(list), defaultdict(str), Counter(), []
    for first, final in zip(published, event.rounds, strict=True):
        number = final.number
        spring = event.day(number) > date(event.day(1).year + 1, 1, 15)
        seated = sorted(one for pair in tables(first) for one in pair)
        no_shows = [one for (one, when), kind in event.absent.items() if (when, kind) == (number, "unannounced")]
        assert seated == sorted([one.id for one in event.present(number)] + no_shows)
        for pair in set(tables(final)).union(tables(first)).difference(tables(first) if declares(first) else ()):
            if len(pair) == 2:
                found += [(number, pair, problem) for problem in _problems(pair, number, spring, met, colours)]
            elif pair in tables(first):
                top = set(Ladder(event.after(number - 1)).standings[:25])
                dropped = declares(first, NO_EXEMPTION) and all(one in top or byes[one] for one in seated)
                if byes[pair[0]] or (pair[0] in top and not dropped):
                    found.append((number, pair, "5.9"))
        for pairing in final.pairings:
            result = pairing.boards[0].result.value if pairing.boards else "1-0F"
            if result in ("1-0F", "0-1F"):
                byes[pairing.first if result == "1-0F" else pairing.second] += 1
            elif result != "0-0F":
                met[frozenset(pairing.entrants)].append((number, spring, pairing.first))
                colours[pairing.first] += "w"
                colours[pairing.second] += "b"
    return found


def _problems(pair, number, spring, met, colours):
    before = met[frozenset(pair)]
    if len(before) > 1 or any(number - when < 5 or white == pair[0] for when, _, white in before):
        yield "5.4"
    if any(period == spring for _, period, _ in before):
        yield "5.5"
    for one, colour in zip(pair, "wb", strict=True):
        row = colours[one] + colour
        if 2 * row.count(colour) - len(row) > 2 or row.endswith(colour * 3):
            yield "5.7"
