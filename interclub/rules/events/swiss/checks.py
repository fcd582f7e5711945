"""What lies behind a pairing, and the absolute criteria of the Dutch rules (FIDE handbook C.04.3, C.1 to C.3)."""

from collections.abc import Iterator
from dataclasses import replace
from enum import IntEnum
from typing import NamedTuple

from interclub.errors import translatable
from interclub.rules.events.event import Event, EventNote, Round
from interclub.rules.events.swiss.history import pairing_order, sheet_of
from interclub.rules.events.swiss.sheet import (
    BLACK,
    FORFEIT_WIN,
    FULL_BYE,
    PAIRING_BYE,
    WHITE,
    Edition,
    SwissCard,
    SwissSheet,
)

REMATCH = translatable("%(first)s and %(second)s have played each other before, in round %(value)s.")
SECOND_BYE = translatable("%(first)s gets the bye, but already had a point without playing, in round %(value)s.")
THIRD_IN_A_ROW = translatable("%(first)s has the same colour for the third time in a row.")
LOPSIDED = translatable("%(first)s has had one colour %(value)s times more than the other.")
MAX_DIFFERENCE = 2


class Float(IntEnum):
    DOWN = -1
    NONE = 0
    UP = 1


class PreferenceStrength(IntEnum):
    MILD = 0
    STRONG = 1
    ABSOLUTE = 2


class Preference(NamedTuple):
    colour: str
    strength: PreferenceStrength


def preference(card: SwissCard) -> Preference | None:
    colours = card.colours
    if not colours:
        return None
    difference, other = _difference(colours), WHITE if colours[-1] == BLACK else BLACK
    fewer = WHITE if difference < 0 else BLACK
    if abs(difference) > 1:
        return Preference(fewer, PreferenceStrength.ABSOLUTE)
    if colours[-2:] == 2 * colours[-1]:
        return Preference(other, PreferenceStrength.ABSOLUTE)
    return Preference(fewer, PreferenceStrength.STRONG) if difference else Preference(other, PreferenceStrength.MILD)


def float_in(sheet: SwissSheet, card: SwissCard, number: int, edition: Edition) -> Float:
    """Any round without a game floats down by the rules of 2017; by those of 2026, only one that scores."""
    entry = card.entries[number - 1]
    if not entry.is_played:
        return Float.DOWN if entry.halves or edition == "2017" else Float.NONE
    own, other = card.pairing_score(number), sheet.cards[entry.opponent].pairing_score(number)
    return Float((own < other) - (own > other))


def warnings(event: Event, number: int) -> list[EventNote]:
    sheet = sheet_of(event, number - 1)
    numbers = {one: place for place, one in enumerate(pairing_order(event), 1)}
    found: list[EventNote] = []
    for pairing in event.rounds[number - 1].pairings:
        cards = [sheet.cards[numbers[one]] for one in pairing.entrants]
        if pairing.second is None:
            rounds = _free_points(cards[0], event.preset.swiss.edition)
            found += [EventNote(SECOND_BYE, pairing.entrants, str(round_)) for round_ in rounds[-1:]]
            continue
        for round_, entry in enumerate(cards[0].entries, 1):
            if entry.is_played and entry.opponent == numbers[pairing.second]:
                found.append(EventNote(REMATCH, pairing.entrants, str(round_)))
        # In the last round, the colour limits yield where somebody with more than half the points plays.
        if number < sheet.rounds or all(card.pairing_score(number) <= number - 1 for card in cards):
            for one, card, colour in zip(pairing.entrants, cards, (WHITE, BLACK), strict=True):
                found += _colour_problems(one, card.colours + colour)
    return found


def has_rematch(event: Event, round_: Round) -> bool:
    tried = replace(event, rounds=(*event.rounds[: round_.number - 1], round_))
    return any(note.text == REMATCH for note in warnings(tried, round_.number))


def _free_points(card: SwissCard, edition: Edition) -> list[int]:
    barring = (PAIRING_BYE, FORFEIT_WIN, FULL_BYE) if edition == "2026" else (PAIRING_BYE, FORFEIT_WIN)
    return [number for number, entry in enumerate(card.entries, 1) if entry.sign in barring]


def _colour_problems(entrant: int, colours: str) -> Iterator[EventNote]:
    if colours[-3:] == 3 * colours[-1]:
        yield EventNote(THIRD_IN_A_ROW, (entrant,))
    elif (difference := abs(_difference(colours))) > MAX_DIFFERENCE:
        yield EventNote(LOPSIDED, (entrant,), str(difference))


def _difference(colours: str) -> int:
    return colours.count(WHITE) - colours.count(BLACK)
