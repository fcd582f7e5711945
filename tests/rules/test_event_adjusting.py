from dataclasses import replace

import pytest

from interclub.rules.common.results import Result, Side
from interclub.rules.events.adjusting import Hand, ImpossibleError
from interclub.rules.events.event import EventBoard, Pairing, Round


def make(first, second):
    return Pairing(first, second, (EventBoard((first, second)),) if second else ())


def hand(*pairings, published=False):
    return Hand(Round(1, tuple(make(*one) if isinstance(one, tuple) else one for one in pairings), published), make)


SEVEN = hand((1, 2), (3, 4), (5, 6), (7, None))
PLAYED = Pairing(1, 2, (EventBoard((1, 2), Result.DRAW),))
CUP = replace(make(1, 2), cup=True)


@pytest.mark.parametrize(
    ("move", "entrants", "expected"),
    [
        ("swap", (2, 3), [(1, 3), (2, 4), (5, 6), (7, None)]),
        ("swap", (1, 2), [(2, 1), (3, 4), (5, 6), (7, None)]),
        ("swap", (8, 4), [(1, 2), (3, 8), (5, 6), (7, None)]),
        ("turn", (4,), [(1, 2), (4, 3), (5, 6), (7, None)]),
        ("give_bye", (3,), [(1, 2), (7, 4), (5, 6), (3, None)]),
        ("break_up", (2,), [(3, 4), (5, 6), (7, None)]),
        ("join", (8, 7), [(1, 2), (3, 4), (5, 6), (8, 7)]),
        ("join", (8, 9), [(1, 2), (3, 4), (5, 6), (8, 9), (7, None)]),
    ],
)
def test_a_move_changes_only_the_tables_that_it_names(move, entrants, expected):
    assert getattr(SEVEN, move)(*entrants) == tuple(make(*one) for one in expected)


@pytest.mark.parametrize(
    ("start", "move", "entrants", "reason"),
    [
        (SEVEN, "swap", (8, 9), "Neither"),
        (SEVEN, "turn", (7,), "no opponent"),
        (SEVEN, "give_bye", (7,), "already"),
        (SEVEN, "join", (8, 1), "paired already"),
        (hand(PLAYED, (3, 4)), "swap", (3, 2), "has a result"),
        (hand(PLAYED), "turn", (1,), "has a result"),
        (hand(PLAYED), "break_up", (2,), "has a result"),
        (hand(CUP, (3, 4)), "swap", (3, 1), "cup game"),
    ],
)
def test_an_impossible_move_is_refused(start, move, entrants, reason):
    with pytest.raises(ImpossibleError, match=reason):
        getattr(start, move)(*entrants)


def test_in_a_published_round_only_the_last_table_gets_another_number():
    seated = hand((1, 2), (3, 4), (5, 6), (7, 8), (9, None), published=True)
    assert [one.entrants for one in seated.break_up(1)] == [(7, 8), (3, 4), (5, 6), (9,)]


def test_the_side_that_stays_keeps_its_lineup():
    assert hand(Pairing(1, 2, (EventBoard((15, 2)),))).swap(2, 3) == (Pairing(1, 3, (EventBoard((15, 3)),)),)


def test_against_an_outsider_only_the_colours_turn():
    game = Pairing(1, None, (EventBoard((1, None)),), cup=True, outsider=(1540, Side.HOME))
    assert hand(game).turn(1) == (replace(game, outsider=(1540, Side.AWAY)),)
