from dataclasses import replace

import pytest

from interclub.core.actor import SYSTEM
from interclub.errors import UserError
from interclub.events.operations.finishing import finish
from interclub.events.queries.progress import obstacle
from interclub.events.systems.base import system_of
from interclub.rules.events.event import EventPlayer
from interclub.rules.events.rated import rated_boards
from interclub.rules.events.schools import standings
from tests.events.builder import paired, played
from tests.events.stored import stored
from tests.events.team_tables import column, outcome, places, team_event

# Teams 1 and 2 draw, and have 6 board points each. Team 2 beat the better of the others.
LEVEL = ("1-2:1100 3-4:1110", "1-4:1111 2-3:1111")


def fielding(signs, home, away=(1, 2, 3, 4)):
    """One match, with each side's players by their place on the list. The fifth is a reserve."""
    event = team_event("schools", 2, f"1-2:{signs}")
    teams = tuple(
        replace(one, players=(*one.players, EventPlayer(100 * one.id + 5, "Reserve"))) for one in event.entrants
    )
    match = event.rounds[0].pairings[0]
    seats = zip(match.boards, home, away, strict=True)
    boards = tuple(replace(board, players=(a and 100 + a, b and 200 + b)) for board, a, b in seats)
    return replace(event, entrants=teams, rounds=(replace(event.rounds[0], pairings=(replace(match, boards=boards),)),))


@pytest.mark.parametrize(
    ("signs", "home", "boards", "score"),
    [
        ("1111", (1, 3, 4, 5), [], (4, 0)),
        ("1-11", (1, None, 3, 4), [], (3, 1)),
        ("-111", (4, 1, 2, 3), [], (3, 1)),
        ("1=11", (2, 1, 3, 4), ["2"], (3, 1)),
        ("0111", (2, 1, 3, 4), ["1"], (3, 1)),
        ("1111", (5, 1, 2, 3), ["1"], (3, 1)),
        ("1100", (3, 4, 1, 2), ["3", "4"], (2, 2)),
        ("1=10", (4, 3, 2, 1), ["2", "3", "4"], (1, 3)),
    ],
)
def test_a_player_out_of_order_loses_so_that_the_team_suffers_least(signs, home, boards, score):
    event = fielding(signs, home)
    points = column(event, "GPTS")
    assert (points[1], points[2]) == score
    assert [(n.text, n.entrants, n.value) for n in outcome(event).tables[0].notes] == [
        (standings.OUT_OF_ORDER, (1, 2), board) for board in boards
    ]


def test_a_board_on_which_both_are_out_of_order_scores_for_neither():
    assert column(fielding("=110", (5, 1, 2, 3), (5, 1, 2, 3)), "GPTS") == {1: 2, 2: 1}


def test_a_tie_for_the_title_adds_a_play_off_that_counts_for_nothing_else():
    event = team_event("schools", 4, *LEVEL, rounds=2)
    system = system_of(event.preset)
    assert (system.round_count(event), outcome(event).awards) == (3, ())
    assert outcome(event).tables[0].notes[0].text == standings.PLAY_OFF_DUE
    after = played(paired(event), lambda match: "1110" if match.first == 1 else "0001")
    assert (after.rounds[2].notes, len(after.rounds[2].pairings)) == ((standings.NOTE,), 1)
    assert system.warnings(after, 3) == []
    assert (places(after)[1], column(after, "play-off")) == (1, {1: 3, 2: 1, 3: None, 4: None})
    assert all(column(after, key) == column(event, key) for key in ("GPTS", "MPTS", "EGGSB", "EMMSB"))
    assert [(award.entrants, award.value) for award in outcome(after).awards] == [((1,), "2026")]


def test_the_colours_of_the_play_off_go_by_lot():
    event = team_event("schools", 4, *LEVEL, rounds=2)
    assert {paired(replace(event, seed=str(seed))).rounds[2].pairings[0].first for seed in range(8)} == {1, 2}


def test_sonneborn_berger_decides_after_a_drawn_play_off():
    event = played(paired(team_event("schools", 4, *LEVEL, rounds=2)), lambda _: "1100")
    assert (column(event, "EGGSB")[2], column(event, "EGGSB")[1]) == (2 * 6 + 4 * 3, 2 * 6 + 4 * 1)
    assert (system_of(event.preset).round_count(event), outcome(event).awards[0].entrants) == (3, (2,))


def test_primary_schools_have_no_play_off():
    event = team_event("schools-primary", 4, *LEVEL, rounds=2)
    assert system_of(event.preset).round_count(event) == 2
    assert [(a.text, a.entrants) for a in outcome(event).awards] == [(standings.TITLES["primary"][0], (2,))]


def test_a_tie_lower_down_has_no_play_off():
    event = team_event("schools", 4, "1-4:1111 2-3:1100", rounds=1)
    assert (system_of(event.preset).round_count(event), places(event)) == (1, {1: 1, 2: 2, 3: 2, 4: 4})


def test_three_level_teams_all_meet_in_the_play_off():
    event = team_event("schools", 6, "1-4:1111 2-5:1111 3-6:1111", rounds=1)
    while len(event.rounds) < system_of(event.preset).round_count(event):
        event = played(paired(event), lambda match: "1111" if match.first > match.second else "0000")
    assert [column(event, "play-off")[team] for team in (3, 2, 1)] == [8, 4, 0]
    assert outcome(event).awards[0].entrants == (3,)


def test_the_girls_title_goes_to_the_best_team_of_girls_only():
    event = team_event("schools", 4, "1-4:1111 2-3:1110", rounds=1)
    sexes = {1: "MMMM", 2: "FFFM", 3: "FFFF", 4: "FFFF"}
    teams = (
        replace(one, players=tuple(replace(p, sex=sex) for p, sex in zip(one.players, sexes[one.id], strict=True)))
        for one in event.entrants
    )
    assert [award.entrants for award in outcome(replace(event, entrants=tuple(teams))).awards] == [(1,), (3,)]


def test_a_play_off_is_not_rated_even_if_the_rounds_are():
    event = team_event("schools", 2, "1-2:1100", "2-1:1111", rounds=1, pace="standard", rated=True)
    teams = (
        replace(one, players=tuple(replace(p, person_id=str(p.id)) for p in one.players)) for one in event.entrants
    )
    assert [
        board.round
        for board in rated_boards(replace(event, entrants=tuple(teams)), system_of(event.preset).rated_rounds(event))
    ] == [1] * 4


def test_the_event_cannot_finish_while_its_play_off_is_due(league):
    event = team_event("schools", 4, *LEVEL, rounds=2)
    with pytest.raises(UserError, match="A play-off is due"):
        finish(SYSTEM, stored(event), early=True)
    assert obstacle(event.after(1)) == obstacle(played(paired(event), lambda match: "++++")) == ""
