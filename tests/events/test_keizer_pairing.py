"""Art. 4 and 5."""

from dataclasses import replace
from datetime import date
from random import Random

import pytest

from interclub.core.language.wording import Wording
from interclub.events.systems.base import DeadEndError
from interclub.events.systems.keizer import SYSTEM
from interclub.rules.common.results import Result
from interclub.rules.events.event import EventBoard, Pairing
from interclub.rules.events.keizer import limits, pairing
from interclub.rules.events.keizer.ladder import Ladder
from interclub.rules.events.keizer.no_shows import repaired
from tests.events.builder import paired, played
from tests.events.ladders import away, breaches, declares, ladder, season, tables


def following(event, way=""):
    return paired(event, way).rounds[-1]


def broken(event):
    return [note.text for note in SYSTEM.warnings(event, len(event.rounds))]


def test_5_2_neighbours_on_the_valuation_list_meet_and_the_lower_has_white():
    assert tables(following(ladder(4))) == [(2, 1), (4, 3)]
    assert tables(following(ladder(4, "1-4:0 2-3:1"))) == [(4, 2), (3, 1)]


def test_pairing_backtracks_when_the_last_two_have_met():
    assert tables(following(ladder(4, "1c 2c 3-4:=", floor="1"))) == [(1, 3), (4, 2)]


@pytest.mark.parametrize(
    ("history", "expected"),
    [
        (["1-2:1", "", "", "", "2-1:?"], [limits.TOO_SOON]),
        (["1-2:1", "", "", "", "", "2-1:?"], []),
        (["1-2:1", "", "", "", "", "1-2:?"], [limits.SAME_COLOURS]),
        (["1-2:1", "2-1:1", "", "", "", "", "1-2:?"], [limits.TOO_OFTEN]),
        (["1-2:+", "1-2:-", "1-2:x", "1-2:?"], []),
    ],
)
def test_5_4_and_5_6_one_rematch_after_four_rounds_with_colours_reversed_forfeits_aside(history, expected):
    assert broken(ladder(2, *history, meetings_per_period=3)) == expected


@pytest.mark.parametrize(("day", "expected"), [(15, [limits.SAME_PERIOD]), (16, [])])
def test_5_5_the_first_period_includes_15_january(day, expected):
    event = ladder(2, "1-2:1", "2-1:?", rounds_between=0)
    assert broken(replace(event, dates=(date(2026, 9, 8), date(2027, 1, day)))) == expected


@pytest.mark.parametrize(
    ("history", "expected"),
    [
        (["2-1:1", "1-3:1", "1-4:1", "1-5:?"], [limits.RUN]),
        (["1-2:1", "1-3:1", "4-1:1", "1-5:1", "1-6:?"], [limits.BALANCE]),
        (["1-2:1", "1-3:+", "1-4:?"], []),
        (["1-2:1", "3-1:-", "1@1500:1", "1-4:?"], [limits.BALANCE, limits.RUN]),
    ],
)
def test_5_7_5_8_and_8_13_colours_count_outsiders_and_no_forfeits(history, expected):
    assert broken(ladder(6, *history)) == expected


def test_5_9_the_bye_goes_by_lot_outside_the_top_25():
    byes = {tables(following(ladder(29, seed=str(seed))))[-1] for seed in range(20)}
    assert byes == {(26,), (27,), (28,), (29,)}


def test_5_9_a_bye_or_a_forfeit_win_bars_another_and_the_exemption_gives_way_openly():
    one = following(ladder(3, "1b 2-3:+"))
    assert (tables(one)[-1], declares(one, pairing.NO_EXEMPTION)) == ((3,), True)
    assert broken(paired(ladder(3, "1b 2-3:+"))) == []


def test_5_10_three_swiss_rounds_of_which_two_are_accelerated():
    event = ladder(16, swiss_rounds=3)
    first = {frozenset(pair) for pair in tables(following(event))}
    assert first == {frozenset((one, one + 4)) for one in (1, 2, 3, 4, 9, 10, 11, 12)}
    for _ in range(2):
        event = played(paired(event), lambda game: "1" if game.first < game.second else "0")
    assert all((a in range(5, 9)) == (b in range(9, 13)) for a, b in map(sorted, tables(event.rounds[1])))
    assert set(tables(following(event))[0]) == {1, 2}


def test_5_9_holds_in_the_swiss_rounds_too():
    event = ladder(9, swiss_rounds=3, bye_exempt=5)
    assert tables(following(event))[-1] == (event.lot("bye:1", range(6, 10))[0],)


def test_a_dead_end_is_refused_until_the_fallback_is_chosen_which_names_its_breaches():
    event = ladder(4, "1-2:1 3-4:1", "4-1:1 2-3:1", "1-3:1 4-2:1")
    with pytest.raises(DeadEndError) as refusal:
        following(event)
    one = following(event, refusal.value.ways[0].key)
    assert (len(one.pairings), declares(one), declares(one, limits.SAME_PERIOD)) == (2, True, True)


def test_backtracking_and_weighted_matching_agree():
    chance = Random(1)
    for _ in range(40):
        choices = [[later for later in range(one + 1, 10) if chance.random() < 0.35] for one in range(10)]
        pairs = pairing.cheapest(choices, lambda *_: 0)
        assert pairing.top_down(choices) == (pairs if len(pairs) == 5 else None)


def test_a_dead_end_at_the_bottom_of_a_long_list_is_found():
    assert pairing.top_down([range(one + 1, 29) for one in range(30)]) is None


def test_8_12_a_cup_game_is_kept_and_counts_as_a_meeting():
    cup = Pairing(1, 4, (EventBoard((1, 4)),), cup=True)
    event = played(paired(replace(ladder(4), arranged=((1, cup),))), lambda _: "1")
    assert tables(event.rounds[0]) == [(3, 2), (1, 4)]
    assert (Ladder(event).scores[1], limits.Limits(event, 2).allows(1, 4)) == (110 + 109, False)


def test_4_3_the_stranded_and_the_bye_are_paired_and_played_games_stay():
    event = away(ladder(5, "1-2:? 3-4:1 5b"), 1, 2, kind="unannounced")
    assert tables(repaired(event, 1)) == [(5, 1), (3, 4)]


def test_4_4_who_cannot_be_paired_within_the_limits_wins_by_forfeit():
    event = away(ladder(4, "1-3:1", "2-1:? 3-4:? 2u"), 2, 4)
    one = repaired(event, 2)
    assert [game.boards[0].result for game in one.pairings] == [Result.HOME_ABSENT, Result.AWAY_ABSENT]
    state = Ladder(replace(event, rounds=(event.rounds[0], one)))
    assert [Wording(federation="frbe").article(state.items(player)[1].topics) for player in (1, 2, 4)] == [
        "4.4, 8.1",
        "8.11",
        "8.9",
    ]


def test_4_3_who_has_had_a_bye_is_not_the_one_left_over():
    assert tables(repaired(ladder(6, "5b", "1-2:? 3-4:? 5-6:? 2u 4u 6u", bye_bonus=0), 2)) == [(5, 1), (3, 4)]


@pytest.mark.parametrize("seed", [1, pytest.param(2, marks=pytest.mark.slow)])
def test_a_season_of_60_members_breaks_no_limit_of_art_5(seed):
    event, published = season(seed)
    assert breaches(event, published) == []
    assert not any(map(declares, published))
    state = Ladder(event)
    assert state.scores == {one: state.counted[one] + sum(i.score for i in state.items(one)) for one in event.by_id}


def test_a_small_club_declares_every_round_that_breaks_a_limit_and_the_referee_sees_it():
    event, published = season(3, size=9, rounds=14)
    assert breaches(event, published) == []
    silent = [replace(one, notes=tuple(n for n in one.notes if n.text != pairing.FALLBACK)) for one in published]
    declared = {one.number for one in published if declares(one)}
    assert declared
    assert {number for number, *_ in breaches(event, silent)} == declared
