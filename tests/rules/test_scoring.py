"""Scoring, tie-breaks and withdrawals, as other leagues set them."""

import pytest

from interclub.league.labels.findings import tie_notes
from interclub.league.rulebooks import find_rulebook
from interclub.rules.league.fixtures import home_has_white
from interclub.rules.league.match import EMPTY_BOARD, Card
from interclub.rules.league.rulebook_sections import TieBreak
from interclub.rules.league.scoring import total_of
from interclub.rules.league.stakes.situation import can_forecast
from interclub.rules.league.tie_breaks import CRITERIA, tie_winner
from tests.rules.builder import League, at

TEAMS = ("Ant 1", "Bee 1", "Cat 1", "Dog 1")
FRENCH = {"game_points": {"draw": 0, "absent_above": -1}, "tables": {"win": 3, "draw": 2, "loss": 1}}


def four(**overrides):
    """In round 1, Ant 1 is at home to Dog 1."""
    return League(find_rulebook("plain"), **overrides).series("1A", *TEAMS)


def points(verdict):
    return [verdict.rows[team].match_points for team in TEAMS]


@pytest.mark.parametrize(
    ("overrides", "results", "score", "match_points"),
    [
        ({}, "1---", (1, 3), (0, 2)),
        ({}, "----", (0, 4), (0, 2)),
        ({}, "xxxx", (0, 0), (0, 0)),
        ({"tables": {"win": 1, "draw": 0.5}}, "====", (2, 2), (0.5, 0.5)),
        ({}, "1==x", (2, 1), (2, 0)),
        ({"tables": {"win_by": "over-half"}}, "1==x", (2, 1), (1, 0)),
        ({"tables": {"win_by": "over-half"}}, "===x", (1.5, 1.5), (0, 0)),
        (FRENCH, "====", (0, 0), (2, 2)),
        (FRENCH, "11=-", (2, 1), (3, 1)),
        (FRENCH, "11-=", (1, 1), (2, 2)),
        (FRENCH, "--0=", (0, 3), (1, 3)),
        (FRENCH | {"forfeits": {"minimum_present": "1/2", "score": 3}}, "1---", (0, 3), (0, 3)),
        ({"tables": {"win_by": "over-half"}, "forfeits": {"score": 2}}, "----", (0, 2), (0, 2)),
        ({"game_points": {"win": 3, "draw": 2, "loss": 1}}, "1=0-", (6, 9), (0, 2)),
    ],
)
def test_what_a_match_is_worth(overrides, results, score, match_points):
    verdict = four(**overrides).play(1, "Ant 1", results).upheld()
    assert (verdict.score(1, "Ant 1"), verdict.outcome(1, "Ant 1").match_points) == (score, match_points)
    assert (verdict.excluded, verdict.fines) == ({}, [])


def test_without_forfeit_rules_an_absence_is_no_finding():
    assert four().play(1, "Ant 1", "----").play(2, "Ant 1", "111-").at().codes == []


def test_two_half_points_make_a_whole_number():
    league = four(tables={"win": 1, "draw": 0.5}).play(1, "Ant 1").play(2, "Ant 1")
    assert repr(league.at().rows["Ant 1"].match_points) == "1"


def test_a_team_forfeit_costs_points_at_once_but_an_exclusion_waits_for_a_ruling():
    league = four(forfeits={"match_points": 1, "excluded_after": 2}).play(1, "Ant 1", "----")
    assert (league.at().rows["Ant 1"].match_points, league.upheld().excluded) == (-1, {})
    league.play(2, "Ant 1", "----")
    assert (league.at().excluded, league.upheld().excluded) == ({}, {"Ant 1": 2})


def test_a_forfeited_match_is_replayed_and_its_deduction_stands():
    league = four(forfeits={"replay": True, "match_points": 2}).play(1, "Ant 1", "----")
    assert (league.at().line("Ant 1"), league.at().line("Dog 1")) == ((0, -2, 0), (0, 0, 0))
    wipe = Card((EMPTY_BOARD,) * 4, at("2016-09-27 12:00"), None)
    league.change(1, "Ant 1", cards=(*league.match(1, "Ant 1").cards, wipe))
    assert league.at().line("Ant 1") == (0, -2, 0)
    assert league.play(1, "Ant 1", "111=").at().line("Ant 1") == (1, 0, 3.5)
    assert league.play(1, "Ant 1", "----").at().line("Dog 1") == (1, 2, 4)


def test_a_point_goes_for_every_so_many_defaulted_boards():
    league = four(forfeits={"boards_per_point": 3}).play(1, "Ant 1", "111-").play(2, "Ant 1", "111-")
    assert league.at().rows["Ant 1"].match_points == 4
    assert league.play(3, "Ant 1", "111-").at().rows["Ant 1"].match_points == 5
    assert league.rule("dismiss", 1, "Ant 1").at().rows["Ant 1"].match_points == 6


def test_a_deduction_is_explained_and_can_be_reversed():
    league = four().play(1, "Ant 1", "1111").rule("deduct", 0, "Ant 1", match_points=0.5, board_points=2)
    assert league.at().line("Ant 1") == (1, 1.5, 3)
    assert (
        tie_notes(league.at().judgement.tables["1A"])[0] == "Ant 1: match points deducted: ½, board points deducted: 1."
    )
    assert league.reverse(1).at().line("Ant 1") == (1, 2, 4)


def test_colours_repeat():
    division = four(matches={"colours": "WBBW"}).pinned.rulebook.divisions[1]
    assert [board for board in range(1, 9) if home_has_white(division, board)] == [1, 4, 5, 8]


def test_every_tie_break_has_its_class():
    assert set(CRITERIA) == set(TieBreak)


@pytest.mark.parametrize(
    ("results", "tie_breaks", "winner"),
    [
        ("1100", ["board-points", "berlin"], ("Ant 1", "berlin")),
        ("0=1=", ["berlin"], ("Dog 1", "berlin")),
        ("1001", ["berlin"], None),
        ("1001", ["berlin", "top-board"], ("Ant 1", "top-board")),
        ("1001", ["berlin", "elimination"], ("Dog 1", "elimination")),
        ("====", ["top-board", "elimination", "lowest-rating", "youngest"], ("Dog 1", "lowest-rating")),
        ("====", ["youngest"], ("Ant 1", "youngest")),
        ("====", ["play-off", "youngest"], None),
        ("====", ["lot"], None),
    ],
)
def test_a_drawn_tie(results, tie_breaks, winner):
    league = four(tables={"tie_breaks": tie_breaks}).play(1, "Ant 1", results)
    league.player("Ant#1", national_rating=2000, birth_year=2000).player("Dog#1", national_rating=1900, birth_year=1970)
    assert tie_winner([league.at().outcome(1, "Ant 1")], league.pinned.rulebook.tables.tie_breaks) == winner


def circle(*tie_breaks):
    """Three teams beat each other in turn, and all beat Dog 1. Among themselves they have 3½, 5 and 3½."""
    league = four(tables={"tie_breaks": list(tie_breaks)})
    league.meet("Ant 1", "Bee 1", "11=0").meet("Bee 1", "Cat 1", "111=").meet("Cat 1", "Ant 1", "1110")
    return league.meet("Ant 1", "Dog 1", "1111").meet("Bee 1", "Dog 1", "11=0").meet("Cat 1", "Dog 1", "111=")


@pytest.mark.parametrize(
    ("tie_breaks", "ranking"),
    [
        ((), [(1, "Ant 1"), (1, "Bee 1"), (1, "Cat 1")]),
        (("difference",), [(1, "Ant 1"), (1, "Bee 1"), (3, "Cat 1")]),
        (("board-points", "direct-match-points"), [(1, "Ant 1"), (2, "Bee 1"), (3, "Cat 1")]),
        (("direct-difference", "direct-match-points"), [(1, "Bee 1"), (2, "Ant 1"), (2, "Cat 1")]),
        (("direct-board-points", "lot", "direct-match-points"), [(1, "Bee 1"), (2, "Cat 1"), (3, "Ant 1")]),
        (("direct-berlin",), [(1, "Bee 1"), (2, "Cat 1"), (3, "Ant 1")]),
    ],
)
def test_direct_steps_in_a_row_read_one_small_table(tie_breaks, ranking):
    assert circle(*tie_breaks).at().ranking("1A")[:3] == ranking


def test_a_tie_break_is_explained_with_its_figures():
    notes = tie_notes(circle("direct-board-points").at().judgement.tables["1A"])
    assert notes[0] == "Bee 1 is ahead of Ant 1 on board points against each other: 5 to 3½."


def test_lots_rank_teams_in_the_order_drawn():
    league = circle("lot").rule("lot", 3, "Cat 1").rule("lot", 3, "Bee 1")
    assert league.at().ranking("1A")[:3] == [(1, "Cat 1"), (2, "Bee 1"), (3, "Ant 1")]


@pytest.mark.parametrize(
    ("withdrawals", "rounds", "expected"),
    [({}, 2, [0, 0, 0, 0]), ({"keep_from": "1/2"}, 1, [0, 0, 0, 0]), ({"keep_from": "1/2"}, 2, [4, 0, 2, 0])],
)
def test_a_withdrawn_teams_results_are_struck_or_stand_with_the_rest_forfeited(withdrawals, rounds, expected):
    league = four(withdrawals=withdrawals)
    for round_ in range(1, rounds + 1):
        league.play(round_, "Ant 1", "111=")
    verdict = league.rule("exclude", rounds + 1, "Ant 1").at()
    assert (points(verdict), verdict.ranking("1A")[-1]) == (expected, (4, "Ant 1"))


@pytest.mark.parametrize(("counted", "first"), [(True, "Cat 1"), (False, "Bee 1")])
def test_its_matches_may_be_left_out_of_the_tie_breaks(counted, first):
    league = four(withdrawals={"keep_from": "1/2", "in_tie_breaks": counted})
    league.meet("Dog 1", "Ant 1", "====").meet("Bee 1", "Ant 1", "11=0").meet("Bee 1", "Cat 1", "====")
    league.meet("Bee 1", "Dog 1", "111=").meet("Cat 1", "Dog 1", "1110").rule("exclude", 3, "Ant 1")
    assert league.at().ranking("1A")[0] == (1, first)


def test_the_stakes_decline_a_scoring_that_their_proofs_do_not_know():
    def known(**overrides):
        return can_forecast(four(**overrides).pinned.rulebook.divisions[1], [])

    assert (known(), known(tables={"draw": 0.5}), known(**FRENCH), known(tables={"win_by": "over-half"})) == (
        True,
        True,
        False,
        True,
    )


def test_the_forfeits_of_a_team_that_left_count_on_every_board():
    league = four(withdrawals={"keep_from": "1/3"}, tables={"tie_breaks": ["berlin"]})
    league.meet("Dog 1", "Ant 1", "1110").rule("exclude", 2, "Ant 1")
    assert league.at().ranking("1A")[:3] == [(1, "Bee 1"), (1, "Cat 1"), (3, "Dog 1")]


def test_a_forfeit_awards_no_more_than_every_board():
    assert four(forfeits={"score": 5}).play(1, "Ant 1", "----").at().score(1, "Ant 1") == (0, 4)


def test_sonneborn_berger_is_on_match_points_unless_it_says_otherwise():
    rulebook = four(tables={"tie_breaks": ["sonneborn-berger"]}).pinned.rulebook
    assert rulebook.divisions[1].tables.tie_breaks == (TieBreak.SONNEBORN_BERGER_MATCH,)


def test_the_total_of_a_card_follows_the_game_points():
    league = four(**FRENCH).play(1, "Ant 1", "1=-1")
    assert total_of(league.pinned.rulebook.game_points, league.match(1, "Ant 1").card.boards) == (2, 2)
