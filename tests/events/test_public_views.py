from dataclasses import replace

import pytest

from interclub.events.labels import sides, signs
from interclub.rules.common.results import Result, Side
from interclub.rules.events import cross, hall
from interclub.rules.events.event import EventBoard, Pairing, Round
from interclub.rules.events.table import EventOutcome, StandingsLine, StandingsTable
from tests.events.builder import new_event


def table(*entrants):
    return StandingsTable((), tuple(StandingsLine(one, rank, ()) for rank, one in enumerate(entrants, 1)))


def game(first, second, *results, **more):
    return Pairing(first, second, tuple(EventBoard(result=one and Result(one)) for one in results), **more)


def with_rounds(*rounds):
    rounds = tuple(Round(number, tuple(pairings), True) for number, pairings in enumerate(rounds, 1))
    return replace(new_event(4, system="swiss"), rounds=rounds)


@pytest.mark.parametrize("sizes", [(), (4, 4, 4, 4, 16), (20,), (21,), (60, 7, 3), (151,)])
def test_the_hall_shows_every_line_once_and_overfills_no_screen(sizes):
    tables = [table(*range(1000 * at, 1000 * at + size)) for at, size in enumerate(sizes)]
    for pairings in range(90):
        screens = hall.screens(pairings, tables)
        columns = [column for screen in screens for column in screen]
        shown = [
            (block.table, line) for column in columns for block in column for line in range(block.start, block.stop)
        ]
        lengths = [(None, pairings), *zip(tables, sizes, strict=True)]
        assert shown == [(one, line) for one, length in lengths for line in range(length)]
        assert all(len(screen) <= hall.COLUMNS for screen in screens)
        assert all(sum(block.height for block in column) <= hall.LINES + hall.HEADING_LINES for column in columns)


def test_a_small_event_needs_one_screen():
    assert len(hall.screens(10, [table(*range(20))])) == 1


def test_team_pairings_get_room_for_two_lines():
    [[[left], [right]]] = hall.screens(12, [], teams=True)
    assert (left.stop, right.stop) == (6, 12)


def test_a_meeting_is_seen_from_each_side_and_has_no_score_until_it_is_complete():
    found = cross.meetings(with_rounds([game(1, 2, "0-1F"), game(3, 4, "1-0", None)]))
    seen = {one: (m.opponent, m.table, m.is_home, m.halves, m.is_forfeit) for (one, _), [m] in found.items()}
    assert seen == {
        1: (2, 1, True, 0, True),
        2: (1, 1, False, 2, True),
        3: (4, 2, True, None, False),
        4: (3, 2, False, None, False),
    }


def test_an_outsider_with_white_stands_on_the_left_with_their_own_score():
    cup = game(1, None, "1-0", cup=True, outsider=(1540, Side.HOME))
    event = with_rounds([cup])
    assert (sides(cup, event), signs(cup)) == ([(None, "Outside opponent (1540)"), (1, "Ann Player001")], "0–1")
    assert not cross.meetings(event)[1, 1][0].is_home


def test_each_group_has_a_grid_of_its_own_games_in_the_order_of_its_table():
    event = with_rounds([game(1, 2, "0-1", group="A"), game(3, 4, "1-0", group="B")], [game(2, 3, "1-0", group="F")])
    grids = cross.grids(event, EventOutcome((table(2, 3, 1, 4), table(2, 1), table(3, 4), table(2, 3))))
    assert [grid.entrants for grid in grids] == [(2, 1), (3, 4), (2, 3)]
    assert set(grids[0].cells) == {(1, 2), (2, 1)}
