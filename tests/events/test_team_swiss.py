from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

from interclub.events.systems.base import DeadEndError, system_of
from interclub.events.systems.team_swiss import FALLBACK
from interclub.rules.events.event import Absence, AbsenceKind
from interclub.rules.events.teams import checks, plan
from tests.events.builder import paired, played
from tests.events.team_tables import team_event


def tables(event):
    return [one.entrants for one in event.rounds[-1].pairings]


def ways(event):
    with pytest.raises(DeadEndError) as end:
        paired(event)
    return [way.key for way in end.value.ways]


def changed(event, team, **values):
    return replace(event, entrants=tuple(replace(one, **values) if one.id == team else one for one in event.entrants))


def test_round_1_pairs_the_halves_with_the_first_colour_by_lot():
    event = team_event("schools", 5, rounds=3)
    found = {tuple(tables(paired(replace(event, seed=str(seed))))) for seed in range(6)}
    assert found == {((1, 3), (4, 2), (5,)), ((3, 1), (2, 4), (5,))}


def test_board_points_make_the_score_groups_and_not_match_points():
    event = team_event("schools", 8, "1-5:1111 6-2:00== 3-7:11== 8-4:0000", rounds=4)
    assert [set(table) for table in tables(paired(event))][:2] == [{1, 4}, {2, 3}]


@pytest.mark.parametrize("preset", ["schools", "bughouse"])
def test_absent_late_and_withdrawn_teams_sit_out_and_nobody_meets_twice(preset):
    chance = Random(1)
    event = changed(changed(team_event(preset, 13, rounds=5), 13, first_round=3), 2, withdrawn_from=4)
    event = replace(event, entrants=tuple(replace(one, certified=True) for one in event.entrants))
    event = replace(event, absences=(Absence(1, 2, AbsenceKind.HALF_POINT), Absence(5, 1, AbsenceKind.NO_POINT)))
    for number in range(1, 6):
        event = played(paired(event), lambda match: chance.choices("11=00+-", k=len(match.boards)))
        assert sorted(team for table in tables(event) for team in table) == [one.id for one in event.present(number)]
        assert system_of(event.preset).warnings(event, number) == []


@pytest.mark.parametrize(
    ("size", "offered"),
    [(4, ["round-robin", "double-round-robin", "swiss"]), (7, ["round-robin", "swiss"]), (8, ["round-robin", "swiss"])],
)
def test_a_round_robin_that_fits_is_offered_before_round_1(size, offered):
    assert ways(team_event("bughouse", size)) == offered


def test_a_field_too_large_for_a_round_robin_is_paired_at_once():
    assert len(tables(paired(team_event("bughouse", 9)))) == 5


@pytest.mark.parametrize(("size", "way", "legs", "rounds"), [(8, "", 1, 7), (5, "", 1, 5), (4, "double-", 2, 6)])
def test_in_a_round_robin_all_play_all(size, way, legs, rounds):
    event = played(paired(team_event("bughouse", size), f"{way}round-robin"), lambda _: "10")
    system = system_of(event.preset)
    while len(event.rounds) < system.round_count(event):
        event = played(paired(event), lambda _: "10")
        assert system.warnings(event, len(event.rounds)) == []
    met = sorted(tuple(sorted(p.entrants)) for one in event.rounds for p in one.pairings if not p.is_bye)
    assert (len(event.rounds), met) == (rounds, sorted(list(combinations(range(1, size + 1), 2)) * legs))


def test_a_latecomer_takes_the_free_number_of_a_round_robin():
    event = played(paired(changed(team_event("bughouse", 6), 6, first_round=2), "round-robin"), lambda _: "10")
    assert [len(table) for table in tables(paired(event))] == [2, 2, 2]


def test_a_full_round_robin_can_be_given_up_for_a_latecomer():
    event = played(paired(changed(team_event("bughouse", 7), 7, first_round=2), "round-robin"), lambda _: "10")
    assert ways(event) == ["swiss"]
    event = paired(event, "swiss")
    assert (plan.round_robin_of(event), system_of(event.preset).round_count(event)) == (None, 7)


def test_a_dead_end_offers_the_fewest_rematches_and_says_so():
    # What is left to play is two triangles.
    event = team_event("bughouse", 6, "1-4:11 2-5:11 3-6:11", "1-5:11 2-6:11 3-4:11", "1-6:11 2-4:11 3-5:11")
    assert ways(event) == ["fewest-rematches"]
    event = paired(event, "fewest-rematches")
    assert event.rounds[3].notes == (FALLBACK,)
    assert [note.text for note in system_of(event.preset).warnings(event, 4)] == [checks.REMATCH]


def test_a_bye_after_a_win_by_forfeit_is_warned_of_but_that_match_may_be_played_again():
    event = team_event("bughouse", 5, "1-2:++ 3-4:++ 5", "3-4:?? 2-5:?? 1")
    assert [(n.text, n.entrants) for n in system_of(event.preset).warnings(event, 2)] == [(checks.SECOND_BYE, (1,))]


def test_the_reasons_give_scores_colours_and_floats_before_the_round():
    event = team_event("schools", 4, "1-2:1111 3-4:111=", "3-1:1100 2-4:1100", "1-4:???? 2-3:????")
    assert system_of(event.preset).reasons(event, 3).cells[1] == ("6", "3", "White Black", "↓")
