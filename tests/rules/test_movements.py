"""Promotion and relegation, prizes and entitlements. Unless a test says otherwise, the lower pairing number wins."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from interclub.rules.league.closing import preview, prizes
from interclub.rules.league.decision import Decision, DecisionKind
from interclub.rules.league.judge import judge
from interclub.rules.league.movements import movements
from interclub.rules.league.rulebook import PinnedRulebook
from interclub.rules.league.tables import Standing, Zone
from tests.rules.builder import FRBE, League, at
from tests.rules.test_rulebook_upgrade import RELEASED

NOW = at("2016-12-01 12:00")


def teams(prefix, size=4):
    return [f"{prefix}{number} 1" for number in range(1, size + 1)]


def ladder(top=None, a=None, b=None, **overrides):
    """Division I has T1 to T4; II has A1 to A4, and B1 to B4."""
    league = League(**overrides).series("1A", *top or teams("T"))
    return league.series("2A", *a or teams("A")).series("2B", *b or teams("B"))


def decision(kind, team, **details):
    return Decision(0, DecisionKind(kind), NOW, team, **details)


def closed(league, *decisions, upheld=True):
    numbered = tuple(replace(one, number=number) for number, one in enumerate(decisions, 1))
    season = replace(league.season(), decisions=numbered)
    return preview(season, judge(season, NOW, assume_upheld=upheld))


def placings(league, *decisions):
    return {one.team: one for one in closed(league.play_the_rest(), *decisions).revision.placings}


def fates(league, *decisions):
    return {team: (one.to_division, one.reason) for team, one in placings(league, *decisions).items()}


def test_champions_go_up_and_the_last_two_go_down():
    fate = fates(ladder())
    assert [fate[team] for team in teams("T")] == [(1, "stays")] * 2 + [(2, "relegated")] * 2
    assert [fate[team] for team in teams("A")[:2]] == [(1, "champion"), (2, "stays")]


def test_a_bye_takes_a_relegation_place_and_is_filled():
    league = League().series("1A", *teams("T", 3), size=4).series("2A", *teams("A")).series("2B", *teams("B"))
    fate = fates(league)
    assert [fate[team][0] for team in (*teams("T", 3), "A1 1", "B1 1")] == [1, 1, 2, 1, 1]


def test_a_vacancy_goes_to_the_best_second_per_match_not_in_total():
    league = ladder(a=teams("A", 6)).meet("A2 1", "A5 1", "0=======").meet("A2 1", "A6 1", "========")
    league.meet("A3 1", "A4 1", "0=======").meet("A3 1", "A5 1", "========").meet("A4 1", "A6 1", "0=======")
    found = placings(league, decision("withdraw", "T1 1"))
    assert found["A2 1"].match_points > found["B2 1"].match_points
    assert (found["B2 1"].reason, found["A2 1"].reason, found["T1 1"].to_division) == ("vacancy", "stays", None)


def test_board_points_separate_equal_coefficients():
    league = ladder().meet("B2 1", "B3 1", "11======")
    assert fates(league, decision("withdraw", "T1 1"))["B2 1"] == (1, "vacancy")
    assert closed(league, decision("withdraw", "T1 1")).is_ready


def test_every_second_goes_before_a_better_third():
    league = ladder(teams("T", 6), teams("A", 8), teams("B", 6)).meet("B2 1", "B3 1", "========")
    league.meet("B2 1", "B4 1", "11111111").meet("B2 1", "B6 1", "========").meet("B3 1", "B6 1", "========")
    gone = [decision("withdraw", team) for team in teams("T", 3)]
    found = placings(league, *gone[:2])
    assert found["A3 1"].coefficient > found["B2 1"].coefficient
    assert [found[team].to_division for team in ("A2 1", "B2 1", "A3 1")] == [1, 1, 2]
    assert fates(league, *gone)["A3 1"] == (1, "vacancy")


def test_a_tie_that_matters_needs_a_lot_and_the_first_series_goes_first_meanwhile():
    league, gone = ladder().play_the_rest(), decision("withdraw", "T1 1")
    assert closed(league).is_ready
    assert closed(league, gone).lots_due == [("A2 1", "B2 1")]
    assert not closed(league, gone).is_ready
    assert [(one.to_division, one.tie) for one in map(placings(league, gone).get, ("A2 1", "B2 1"))] == [
        (1, "lot-due"),
        (2, "lot-due"),
    ]
    lot = decision("lot", "B2 1", rivals=("A2 1",))
    assert (placings(league, gone, lot)["B2 1"].to_division, closed(league, gone, lot).is_ready) == (1, True)
    assert closed(league, gone, decision("withdraw", "T2 1")).is_ready


def test_a_lot_drawn_against_others_settles_nothing():
    stale = decision("lot", "B2 1", rivals=("A3 1",))
    assert closed(ladder().play_the_rest(), decision("withdraw", "T1 1"), stale).lots_due


def test_with_more_champions_than_places_the_best_go_up():
    league = ladder().series("2C", *teams("C")).meet("B1 1", "B2 1", "11======").meet("C1 1", "C2 1", "11======")
    assert [fates(league)[team] for team in ("A1 1", "B1 1")] == [(2, "no-place"), (1, "champion")]


@pytest.mark.parametrize(("senior", "expected"), [("T2", "one-per-club"), ("T3", "champion")])
def test_a_club_has_one_team_in_next_seasons_first_division(senior, expected):
    fate = fates(ladder(a=[f"{senior} 2", *teams("A", 3)]))
    assert fate[f"{senior} 2"][1] == expected
    assert fate["A1 1"] == ((1, "best-eligible") if expected == "one-per-club" else (2, "stays"))


def test_the_club_rule_is_not_named_for_a_team_that_was_out_of_reach_anyway():
    fate = fates(ladder(a=["A1 1", "T1 2", "A2 1", "A3 1"], b=["T2 2", *teams("B", 3)]))
    assert [fate[team][1] for team in ("T1 2", "T2 2")] == ["stays", "one-per-club"]


def test_of_a_clubs_two_champions_the_better_coefficient_goes_up():
    league = ladder(a=["X 1", *teams("A", 3)], b=["X 2", *teams("B", 3)]).meet("X 2", "B1 1", "11======")
    assert [fates(league)[team][1] for team in ("X 1", "X 2", "A1 1")] == ["one-per-club", "champion", "best-eligible"]


@pytest.mark.parametrize(("ago", "champion", "second"), [(2, (2, 0), (1, 30000)), (3, (1, 30000), (2, 17500))])
def test_a_step_down_costs_promotion_and_prize_for_two_seasons(ago, champion, second):
    found = placings(ladder(), decision("earlier-step-down", "A1 1", seasons_ago=ago))
    assert [(found[team].to_division, found[team].prize) for team in ("A1 1", "A2 1")] == [champion, second]


def test_a_team_that_steps_down_keeps_this_seasons_prize_and_one_that_drops_anyway_does_not_step_down():
    found = placings(ladder(), decision("step-down", "T1 1", division=2), decision("step-down", "T4 1", division=2))
    assert (found["T1 1"].reason, found["T1 1"].prize, found["T4 1"].reason) == ("step-down", 110000, "relegated")


def test_an_override_takes_a_place_until_it_is_reversed():
    league, kept = ladder().meet("A1 1", "A2 1", "11======"), decision("override", "T4 1", division=1)
    assert [fates(league, kept)[team] for team in ("T4 1", "B1 1")] == [(1, "override"), (2, "no-place")]
    assert fates(league, kept, decision("reverse", None, reverses=1)) == fates(league)


def test_a_vacancy_that_hangs_on_level_teams_needs_a_play_off():
    league = ladder(a=teams("A", 6)).meet("A2 1", "A3 1", "========").play_the_rest()
    gone = decision("withdraw", "T1 1")
    assert closed(league).is_ready
    assert [level.teams for level in closed(league, gone).levels if level.due] == [("A2 1", "A3 1")]
    league.play_off(6, "A2 1", "A3 1").play(6, "A3 1", "1=======")
    assert (fates(league, gone)["A3 1"], closed(league, gone).is_ready) == ((1, "vacancy"), True)


def test_no_play_off_or_lot_is_due_while_matches_are_left():
    early = closed(ladder().play(1, "A1 1").play(1, "B1 1").play(1, "T1 1"))
    assert (len(early.unplayed), early.levels, early.lots_due) == (15, [], [])
    assert {one.tie for one in early.revision.placings} == {None}


def test_only_an_open_finding_that_can_change_a_table_blocks():
    assert closed(ladder().play(1, "T1 1", "11=====-").play_the_rest(), upheld=False).is_ready
    swapped = ladder().play(1, "T1 1", "1=======", players=[2, 1, 3, 4, 5, 6, 7, 8]).play_the_rest()
    assert [found.code for found in closed(swapped, upheld=False).open_findings] == ["board-order"]


def forfeiting(division, round_, *meetings):
    """In a series of six, S6 forfeits; before that it has lost every match."""
    league = League().series(f"{division}A", *teams("S", 6))
    for team, other, sign in meetings:
        league.meet(f"{team} 1", f"{other} 1", sign.ljust(league.boards("S1 1"), "="))
    return league.play(round_, "S6 1", "-" * league.boards("S6 1"))


@pytest.mark.parametrize(("division", "expected"), [(1, 3), (3, 5), (4, 5), (5, 5)])
def test_a_hopeless_forfeit_drops_two_divisions_from_the_first_three(division, expected):
    league = forfeiting(division, 5, ("S5", "S4", "1"), ("S4", "S3", "1"), ("S4", "S1", "1"))
    assert fates(league)["S6 1"] == (expected, "double-drop" if division <= 3 else "excluded")


@pytest.mark.parametrize(("result", "expected"), [("0", "excluded"), ("=", "double-drop")])
def test_a_team_that_could_still_draw_level_with_two_others_drops_one_division(result, expected):
    """Before the last round S6 can reach 3 points. S5 has 2; S4 has 3, or 4 after a draw with S1."""
    assert fates(forfeiting(1, 5, ("S6", "S4", "="), ("S4", "S1", result)))["S6 1"][1] == expected


@pytest.mark.parametrize(("result", "expected"), [("=", "excluded"), ("1", "double-drop")])
def test_two_rivals_who_still_meet_share_two_points(result, expected):
    """S1 meets S2 in the last round. They have 2 and 1 while S4 can reach 3, or 2 each while it can reach 2."""
    league = League().series("1A", "S3 1", "S1 1", "S4 1", "S2 1")
    assert league.opponent(3, "S1 1") == "S2 1"
    league.meet("S1 1", "S4 1", "1=======").meet("S2 1", "S4 1", result + "=======").play(3, "S4 1", "--------")
    assert fates(league)["S4 1"][1] == expected


def test_an_excluded_team_counts_as_behind_and_a_dismissed_forfeit_drops_nobody_further():
    hopeless = [("S5", "S4", "1"), ("S4", "S3", "1"), ("S4", "S1", "1")]
    assert fates(forfeiting(1, 5, *hopeless).rule("exclude", 1, "S1 1").rule("exclude", 1, "S2 1"))["S6 1"][0] == 2
    assert fates(forfeiting(1, 5, *hopeless).rule("dismiss", 5, "S6 1"))["S6 1"] == (2, "relegated")


def test_a_team_forfeit_costs_a_club_with_several_teams_one_entry_unless_waived():
    league = ladder(a=[*teams("A", 3), "T4 2"]).play(1, "T4 1", "--------").play(1, "B4 1", "--------").play_the_rest()
    capped = [(one.divisions, one.cap) for one in closed(league).revision.entitlements if one.cap is not None]
    assert capped == [((2, 3), 1)]
    assert {one.cap for one in closed(league, decision("waive", "T4 2")).revision.entitlements} == {None}


def test_a_lost_prize_passes_down_and_the_cup_order_has_the_first_six():
    found = placings(League().series("1A", *teams("T", 8)).rule("no-prize", 1, "T2 1"))
    assert [one.prize // 100 for one in found.values()] == [1100, 0, 700, 400, 200, 0, 0, 0]
    assert [one.cup_order for one in found.values()] == [1, 2, 3, 4, 5, 6, None, None]


def test_a_shared_rank_splits_the_prizes_of_its_places_rounded_down():
    table = [Standing(team, rank, played=3) for team, rank in zip("ABCDE", (1, 2, 2, 2, 5), strict=True)]
    assert prizes((7500, 4000, 2502), table, ()) == {"A": 7500, "B": 2167, "C": 2167, "D": 2167}


def test_a_season_pinned_without_the_closing_section_has_the_same_numbers():
    before, _, rest = RELEASED[2016].partition("[closing]")
    older = PinnedRulebook(before + rest[rest.index("[divisions.1]") :])
    assert older.rulebook.closing == PinnedRulebook(FRBE).rulebook.closing


@pytest.mark.parametrize("seed", range(30))
def test_every_division_but_the_lowest_keeps_its_size(seed):
    """With 2 to 6 divisions, byes, exclusions, double drops, step-downs, withdrawals, and clubs with several teams."""
    rng = Random(seed)
    depth = rng.randint(2, 6)
    text = FRBE.partition("[divisions.1]")[0] + "[articles]\n"
    rules = {"boards": 4, "series_size": 12, "promoted": 1, "entry_fee": 0, "prizes": [], "announced": 1}
    rules |= {"name": "", "unannounced": 1, "board_notice": {"day": 0, "by": "10:00"}}
    league = League(text, divisions={str(n): rules | {"relegated": 2 * (n < depth)} for n in range(1, depth + 1)})
    for division in range(1, depth + 1):
        for letter in "ABCDEFGH"[: division + rng.randint(0, 2) * (division > 1)]:
            clubs = rng.sample(range(30), rng.choice((11, 12)))
            names = (f"C{club} {len(league.teams) + index}" for index, club in enumerate(clubs))
            league.series(f"{division}{letter}", *names, size=12)
    season = league.season()
    tables = {code: random_table(rng, season, code, depth) for code in season.series}
    out = [row.team for rows in tables.values() for row in rows if row.excluded_in]
    chosen = rng.sample([name for name, team in season.teams.items() if team.division < depth], 6)
    made = [decision("withdraw", team) for team in chosen[:2]]
    made += [decision("step-down", team, division=season.teams[team].division + 1) for team in chosen[2:4]]
    made += [decision("earlier-step-down", team, seasons_ago=1) for team in chosen[4:]]
    found = movements(replace(season, decisions=tuple(made)), tables, out[::2]).placings

    sizes = Counter(one.to_division for one in found.values())
    series = Counter(one.division for one in season.series.values())
    assert all(sizes[division] == 12 * series[division] for division in range(1, depth))
    assert len({season.teams[team].club_id for team, one in found.items() if one.to_division == 1}) == 12
    assert all((found[team].to_division or depth) >= season.teams[team].division for team in (*out, *chosen))


def random_table(rng, season, code, depth):
    names = [name for name, team in season.teams.items() if team.series == code]
    points = sorted((rng.randint(0, 22) for _ in names), reverse=True)
    excluded = len(names) - rng.choice((0, 0, 1, 3))
    return [
        Standing(
            name,
            place,
            played=11,
            match_points=points[place - 1],
            excluded_in=3 if place > excluded else None,
            zone=Zone.RELEGATION if place > min(excluded, 10) and int(code[0]) < depth else None,
        )
        for place, name in enumerate(names, 1)
    ]
