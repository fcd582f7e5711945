from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from itertools import product

import pytest

from interclub.rules.common.results import Result
from interclub.rules.league import knockout
from interclub.rules.league.competition import CupDraw, Ground, Knockout, TieDecision
from interclub.rules.league.knockout import CupMatch, bracket
from interclub.rules.league.match import MatchKind
from interclub.rules.league.rulebook_sections import TieBreak
from interclub.rules.league.scoring import Outcome
from tests.support.results import RESULTS

DAY = date(2026, 10, 1)


def cup_of(entries, pairing=CupDraw.SEEDED, secret="x"):
    days = tuple(DAY + timedelta(weeks=number) for number in range(knockout.rounds_needed(entries)))
    return knockout.drawn(Knockout(tuple(entries), DAY, days, pairing, secret))


def played(number, home, away, signs="1111"):
    results = tuple(Result(RESULTS[sign]) for sign in signs)
    halves = tuple(sum(result.halves[side] for result in results) for side in (0, 1))
    outcome = Outcome(number, (str(home), str(away)), MatchKind.LEAGUE, results, halves, (1, 1), (False, False), False)
    return CupMatch(number, (home, away), outcome)


def final_after(ground, winner):
    return replace(cup_of([1, 1]), decisions=(TieDecision(1, (1, 2), ground, winner, datetime.now(UTC)),))


def test_the_best_seeds_have_the_byes_and_meet_last():
    rounds = bracket(cup_of([1] * 6), [], (), {}).rounds
    assert [tie.teams for tie in rounds[0]] == [(1, 0), (4, 5), (2, 0), (3, 6)]
    assert [tie.teams for tie in rounds[1]] == [(1, None), (2, None)]


@pytest.mark.parametrize("pairing", list(CupDraw))
def test_any_field_gives_one_winner_after_one_match_for_each_other_team(pairing):
    for counts in product((2, 3, 5, 9), (0, 1, 6), (0, 3)):
        entries = [number for number, count in enumerate(counts, 1) for _ in range(count)]
        if knockout.empty_round(entries):
            continue
        cup, matches = cup_of(entries, pairing), []
        for number in range(1, len(cup.play_by) + 1):
            cup = cup if len(cup.rounds) >= number else knockout.with_next_round(cup)
            due = [tie for tie in bracket(cup, matches, (), {}).rounds[number - 1] if tie.lacks_match]
            assert due
            assert all(entries[team - 1] <= number for tie in due for team in tie.teams)
            matches += [played(number, *tie.teams) for tie in due]
        (final,) = bracket(cup, matches, (), {}).rounds[-1]
        assert final.winner
        assert len(matches) == len(entries) - 1
        assert knockout.is_sound(cup)


def test_lots_follow_from_the_secret():
    one, same, other = (cup_of([1] * 8, CupDraw.LOTS, secret).rounds for secret in "aab")
    assert one == same != other


@pytest.mark.parametrize(
    ("signs", "steps", "winner", "step"),
    [
        ("0110", [TieBreak.BERLIN], None, None),
        ("1010", [TieBreak.BERLIN], 1, TieBreak.BERLIN),
        ("0110", [TieBreak.BERLIN, TieBreak.ELIMINATION], 1, TieBreak.ELIMINATION),
        ("0110", [TieBreak.TOP_BOARD], 2, TieBreak.TOP_BOARD),
        ("1010", [TieBreak.PLAY_OFF, TieBreak.BERLIN], None, None),
        ("====", [TieBreak.BERLIN, TieBreak.ELIMINATION, TieBreak.TOP_BOARD], None, None),
    ],
)
def test_a_level_match_goes_by_the_tie_breaks(signs, steps, winner, step):
    (tie,) = bracket(cup_of([1, 1]), [played(1, 1, 2, signs)], steps, {}).ties
    assert (tie.winner, tie.tie_break, tie.is_level) == (winner, step, winner is None)


def test_blitz_games_count_only_while_the_match_is_level():
    cup = final_after(Ground.BLITZ, 2)
    assert [next(bracket(cup, [played(1, 1, 2, signs)], (), {}).ties).winner for signs in ("====", "1===")] == [2, 1]


def test_a_replay_decides_and_is_void_once_the_first_match_is_not_level():
    cup, replay = final_after(Ground.REPLAY, 0), played(2, 2, 1)
    assert next(bracket(cup, [played(1, 1, 2, "====")], (), {}).ties).lacks_match
    assert next(bracket(cup, [played(1, 1, 2, "===="), replay], (), {}).ties).winner == 2
    corrected = bracket(cup, [played(1, 1, 2), replay], (), {})
    assert (next(corrected.ties).winner, corrected.void) == (1, [replay])


def test_a_later_match_is_on_hold_while_an_earlier_tie_is_undecided():
    cup, final = cup_of([1] * 4), played(2, 1, 2)
    found = bracket(cup, [played(1, 1, 4, "===="), played(1, 2, 3), final], (), {})
    assert (found.on_hold, found.void) == ([final], [])


def test_a_team_that_withdraws_keeps_its_win_and_gives_a_walkover():
    first, second = bracket(cup_of([1] * 4), [played(1, 1, 4), played(1, 2, 3)], (), {1: 2}).rounds
    assert (first[0].winner, second[0].winner, second[0].ground) == (1, 2, Ground.WALKOVER)
