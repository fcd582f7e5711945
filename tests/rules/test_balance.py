"""The board's promotion counts: extra places, their balance, and the cut for a new division."""

from dataclasses import replace
from random import Random

from interclub.league.rulebooks import find_rulebook
from interclub.rules.league.balance import SeriesShape, of_counts, planned
from interclub.rules.league.decision import Placing, Reason
from interclub.rules.league.entry import Cut, Intake, Request, consequences, cut
from interclub.rules.league.judge import judge
from interclub.rules.league.movements import movements
from interclub.rules.league.rulebook import PinnedRulebook
from interclub.rules.league.season import Team
from interclub.rules.league.stakes.forecast import forecast
from interclub.rules.league.stakes.situation import situation
from tests.rules.builder import League
from tests.rules.test_movements import NOW, closed, decision, fates, ladder, teams


def rulebook(**divisions):
    overrides = {"divisions": {name[1:]: values for name, values in divisions.items()}}
    return PinnedRulebook(find_rulebook("frbe-2026"), overrides).rulebook


def full(*series):
    return {division: [SeriesShape(12, 12)] * count for division, count in enumerate(series, 1)}


def test_seventeen_winners_need_the_worst_tenth_of_the_division_above():
    shapes = full(1, 2, 4, 8, 17)
    assert of_counts(planned(rulebook(d5={"relegated": 0}), shapes)) == [(4, "no-room", 1)]
    plan = planned(rulebook(d4={"extra_relegated": 1}, d5={"relegated": 0}), shapes)
    assert (of_counts(plan), plan[3].down, plan[3].from_below, plan[3].size) == ([], 17, 17, 96)


def test_vacancies_fill_a_gap_and_a_fixed_number_of_series_sets_the_places():
    plan = planned(rulebook(), full(1, 2, 4, 8, 11) | {6: [SeriesShape(10, 10)] * 5})
    assert [(flow.places, flow.vacancies) for flow in plan[3:]] == [(96, 5), (120, 5), (None, 0)]
    assert of_counts(plan) == []


def test_places_that_nobody_can_fill_balance_only_as_byes():
    shapes = full(1, 2, 4, 8, 10) | {6: [SeriesShape(10, 10)]}
    assert of_counts(planned(rulebook(), shapes)) == [(5, "too-few", 10)]
    assert of_counts(planned(rulebook(d5={"byes": 10}), shapes)) == []


def two_below(**top):
    return ladder(divisions={"1": top, "2": {"relegated": 0}}, closing={"balanced": [1]})


def test_a_winner_without_room_is_out_of_balance_until_an_extra_place_goes_down():
    assert closed(two_below(relegated=1).play_the_rest()).imbalances == [(1, "no-room", 1)]
    assert closed(two_below(relegated=1, extra_relegated=1).play_the_rest()).imbalances == []
    assert fates(two_below(relegated=1, extra_relegated=1))["T3 1"] == (2, "extra-down")


def test_a_withdrawal_that_makes_room_mends_the_balance():
    assert closed(two_below(relegated=1).play_the_rest(), decision("withdraw", "T1 1")).imbalances == []


def test_overrides_that_overfill_a_division_are_out_of_balance():
    overrides = [decision("override", team, division=1) for team in teams("A", 3)]
    assert closed(two_below().play_the_rest(), *overrides).imbalances == [(1, "too-many", 1)]


def two_above(second=4, **top):
    league = League(divisions={"1": {"relegated": 1, "extra_relegated": 1} | top, "2": {"relegated": 0}})
    return league.series("1A", *teams("A")).series("1B", *teams("B", second)).series("2A", *teams("C"))


def test_the_extra_relegation_goes_by_points_per_match_across_series_of_different_size():
    """Both have 2 match points: A3 from three matches, B5 from five."""
    fate = fates(two_above(6))
    assert (fate["A3 1"], fate["B5 1"]) == ((1, "stays"), (2, "extra-down"))


def test_the_winner_of_a_lot_escapes_the_extra_relegation():
    assert closed(two_above().play_the_rest()).lots_due[0] == ("A3 1", "B3 1")
    fate = fates(two_above(), decision("lot", "B3 1", rivals=("A3 1",)))
    assert (fate["A3 1"], fate["B3 1"]) == ((2, "extra-down"), (1, "stays"))


def test_teams_level_across_an_extra_relegation_play_off():
    season = two_above(6).play_the_rest().season()
    tables = dict(judge(season, NOW).tables)
    fourth, fifth, last = tables["1B"][3:]
    tables["1B"] = [*tables["1B"][:3], replace(fifth, team=fourth.team, zone=None), fifth, last]
    placings = movements(season, tables).placings
    assert [placings[row.team].tie for row in (fourth, fifth, last)] == ["play-off-due", "play-off-due", None]


def test_the_best_runner_up_takes_the_extra_promotion():
    league = ladder(b=teams("B", 6), divisions={"1": {"relegated": 3}, "2": {"extra_promoted": 1, "relegated": 0}})
    fate = fates(league)
    assert (fate["A2 1"], fate["B2 1"]) == ((2, "stays"), (1, "extra-up"))


def test_tables_and_stakes_show_the_place_that_may_go_down():
    season = two_above().play_the_rest().season()
    rows = judge(season, NOW).tables["1A"]
    assert [row.zone for row in rows] == ["champion", None, "may-go-down", "relegation"]
    stakes = forecast(situation(season.rulebook, season.series["1A"], rows, ()), {}, Random(1))
    assert [one.may_go_down.certain for one in stakes] == [False, False, True, True]
    assert [one.relegation.certain for one in stakes] == [False, False, False, True]


def fifth(name, rank, points, reason=Reason.STAYS):
    return Placing(name, rank, 10, points, 40, 5, reason)


LAST_SEASON = {name: Team(name, 1, 4 if name == "down" else 5, "A", 1) for name in ("a", "b", "c", "down")}


def test_a_shrinking_division_keeps_those_who_come_down_and_then_the_best():
    placings = [fifth("a", 9, 6), fifth("b", 9, 7), fifth("c", 8, 5), fifth("down", 12, 0, Reason.RELEGATED)]
    assert [cut(placings, LAST_SEASON, places) for places in (4, 3, 2)] == [Cut(), Cut(("a",)), Cut(("b", "a"))]


def test_teams_level_at_the_cut_wait_for_the_board():
    assert cut([fifth("a", 9, 6), fifth("b", 9, 6)], LAST_SEASON, 1).level == ("a", "b")
    assert cut([fifth("a", 9, 6), fifth("b", 9, 6, Reason.OVERRIDE)], LAST_SEASON, 1) == Cut(("a",))


def test_choosing_a_division_that_last_season_lacked_is_no_step_down():
    placing, request = fifth("a", 3, 12), Request("a", division=6)
    assert list(consequences([placing], [request], NOW, 5)) == []
    (seat,) = Intake("2026-27", rulebook(), LAST_SEASON, {"a": placing}).seats(1, "Ant", [request])
    assert seat.team.division == 6


def test_a_series_too_small_to_have_a_place_at_risk_takes_no_extra_relegation():
    """Of four teams two go down and the second may go up, so the extra place falls to the other series."""
    second = {"relegated": 2, "extra_relegated": 1, "extra_promoted": 1}
    league = League(divisions={"1": {"relegated": 3}, "2": second, "3": {"relegated": 0}})
    league.series("1A", *teams("T")).series("2A", *teams("A")).series("2B", *teams("B", 6)).series("3A", *teams("C"))
    assert [team for team, fate in fates(league).items() if fate == (3, "extra-down")] == ["B4 1"]
    shapes = {1: [SeriesShape(4, 4)], 2: [SeriesShape(4, 4), SeriesShape(6, 6)], 3: [SeriesShape(4, 4)]}
    assert planned(league.season().rulebook, shapes)[1].down == 5


def test_a_bye_in_the_last_safe_place_takes_the_extra_relegation():
    shapes = full(1, 2, 4) | {4: [SeriesShape(12, 12), SeriesShape(12, 9)], 5: [SeriesShape(12, 12)]}
    assert planned(rulebook(d4={"extra_relegated": 1}), shapes)[3].down == 2
