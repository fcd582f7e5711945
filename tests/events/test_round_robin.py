from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import combinations, permutations

import pytest

from interclub.errors import UserError
from interclub.events.systems.round_robin import SYSTEM
from interclub.rules.events.round_robin import schedule
from tests.events.builder import new_event, paired, played


def new(size, legs=1, **settings):
    settings = {"tie_breaks": ["DE", "WIN", "SB", "KS"]} | settings
    return new_event(size, system="round-robin", round_robin={"legs": legs}, **settings)


def stronger_wins(pairing):
    return "1" if pairing.first < pairing.second else "0"


def run(event, choose=stronger_wins, until=None):
    while len(event.rounds) < (until or SYSTEM.round_count(event)):
        event = played(paired(event), choose)
    return event


def withdrawn(event, entrant):
    since = len(event.rounds) + 1
    return replace(
        event, entrants=tuple(replace(e, withdrawn_from=since) if e.id == entrant else e for e in event.entrants)
    )


def values(event):
    return {line.entrant: line.values for line in SYSTEM.outcome(event).tables[0].lines}


@pytest.mark.parametrize("size", [3, 4, 9, 10, 30])
def test_everybody_meets_everybody_once_a_leg_and_never_has_a_colour_three_times_running(size):
    once = [sorted(game) for games in schedule.schedule(new(size)) for game in games if game[1]]
    assert sorted(map(tuple, once)) == list(combinations(range(1, size + 1), 2))
    twice = [game for games in schedule.schedule(new(size, 2)) for game in games if game[1]]
    assert sorted(twice) == list(permutations(range(1, size + 1), 2))
    for player in range(1, size + 1) if size > 4 else ():
        colours = "".join("wb"[game.index(player)] for game in twice if player in game)
        assert "www" not in colours
        assert "bbb" not in colours


def test_the_numbers_are_one_recorded_lot_and_the_rounds_follow_fides_table():
    event = paired(paired(new(6)))
    numbers = {one.id: one.number for one in event.entrants}
    assert [[(numbers[p.first], numbers[p.second]) for p in one.pairings] for one in event.rounds] == [
        [(1, 6), (2, 5), (3, 4)],
        [(6, 4), (5, 3), (1, 2)],
    ]
    assert event.rounds[0].notes[0].entrants == tuple(sorted(numbers, key=numbers.get))
    assert SYSTEM.numbers(new(6)) == numbers != SYSTEM.numbers(new(6, seed="other"))


@pytest.mark.parametrize("size", [2, 31])
def test_a_field_outside_the_limits_is_refused(size):
    with pytest.raises(UserError, match="3 to 30 players"):
        paired(new(size))


def test_a_player_who_withdrew_before_the_start_takes_no_number_of_the_table():
    event = run(withdrawn(new(5), 2))
    assert len(event.rounds) == 3
    assert list(values(event)) == [1, 3, 4, 5]


def test_who_comes_back_after_the_field_has_closed_changes_no_schedule():
    event = paired(withdrawn(new(5), 2))
    back = replace(event, entrants=tuple(replace(one, withdrawn_from=None) for one in event.entrants))
    assert schedule.schedule(paired(back)) == schedule.schedule(event)


def test_a_bye_scores_nothing():
    event = run(new(5))
    assert Counter(p.first for one in event.rounds for p in one.pairings if p.is_bye) == Counter(range(1, 6))
    assert [(one, row[0]) for one, row in values(event).items()] == [(1, 4), (2, 3), (3, 2), (4, 1), (5, 0)]


def test_the_direct_encounter_comes_before_wins_and_sonneborn_berger_and_koya_are_shown():
    winners = {(1, 2): 2, (1, 3): 1, (1, 4): 1, (2, 3): None, (2, 4): None, (3, 4): 3}

    def choose(pairing):
        return {pairing.first: "1", pairing.second: "0", None: "="}[winners[tuple(sorted(pairing.entrants))]]

    rows = values(run(new(4), choose))
    assert list(rows) == [2, 1, 3, 4]
    assert (rows[2][0], *rows[2][2:5]) == (2, 1, 3, Fraction(3, 2))
    assert (rows[1][0], *rows[1][2:5]) == (2, 2, 2, 1)


def test_a_round_that_is_paired_ahead_changes_no_score():
    event = run(new(6), until=2)
    assert values(paired(paired(event))) == values(event)


def test_who_leaves_with_under_half_of_the_games_played_counts_for_nobody():
    def choose(pairing):
        return "-" if pairing.first == 1 else "+" if pairing.second == 1 else stronger_wins(pairing)

    event = run(withdrawn(run(new(6), until=2), 1), choose)
    table = SYSTEM.outcome(event).tables[0]
    assert [(line.entrant, line.values[0]) for line in table.lines] == [
        (2, 4),
        (3, 3),
        (4, 2),
        (5, 1),
        (6, 0),
        (1, None),
    ]
    assert [note.text for note in table.notes] == [schedule.STRUCK]


def test_who_leaves_with_half_of_the_games_played_keeps_them_and_forfeits_the_rest():
    event = paired(paired(withdrawn(run(new(6), until=3), 1)))
    *_, (_, ahead, _), (_, last, side) = event.pairings_of(1)
    assert last.boards[0].result.absent[side]
    before, after = values(event.after(3)), values(event)
    assert after[1][0] == 3
    assert {one for one in after if after[one][0] == before[one][0] + 1} == {*ahead.entrants, *last.entrants} - {1}


def test_a_change_by_hand_is_warned_of():
    event = paired(new(4))
    game, other = event.rounds[0].pairings
    turned = replace(event.rounds[0], pairings=(replace(game, first=game.second, second=game.first), other))
    assert SYSTEM.warnings(event, 1) == []
    assert [note.entrants for note in SYSTEM.warnings(replace(event, rounds=(turned,)), 1)] == [game.entrants]


@pytest.mark.parametrize(("size", "legs"), [(7, 1), (8, 1), (6, 1), (7, 2), (5, 2)])
def test_koya_asks_for_half_of_the_games_that_remain_once_a_player_is_struck(size, legs):
    def mixed(pairing):
        if pairing.is_forfeit:
            return "-" if pairing.first == size else "+"
        return "1=0"[(pairing.first * pairing.second + pairing.first) % 3]

    event = run(withdrawn(run(new(size, legs, tie_breaks=["KS"]), mixed, until=1), size), mixed)
    found = {player: own for player, own in values(event).items() if player != size}
    strong = {player for player, own in found.items() if 2 * own[0] >= (size - 2) * legs}
    for player, own in found.items():
        against = (p.halves[side] for _, p, side in event.pairings_of(player) if strong & set(p.entrants) - {player})
        assert own[1] == Fraction(sum(against), 2)
