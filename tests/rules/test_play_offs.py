"""Who may play in a play-off (art. 37.d). Ant has titulars 1 to 4."""

import pytest

from interclub.league.labels.closing import breach_sentence
from interclub.rules.common.results import Side
from interclub.rules.league.play_offs import may_play, play_off_breaches
from tests.rules.builder import SUNDAYS, League
from tests.support.bars import suspension


def league_with_reserve(*results):
    """Player 5 is on board 4 in as many rounds as there are results."""
    league = League().series("4A", "Ant 1", "Bee 1", "Cat 1", "Doe 1", "Eel 1", "Fox 1")
    for number, result in enumerate(results, 1):
        league.play(number, "Ant 1", result, players=[1, 2, 3, 5])
    return league.play_the_rest().play_off(6, "Ant 1", "Bee 1")


def breaches(league, *places, round_=6):
    players = [place and f"Ant#{place}" for place in places]
    return play_off_breaches(league.season(), league.match(round_, "Ant 1"), Side.HOME, players)


@pytest.mark.parametrize(("third", "allowed"), [("====", True), ("===+", True), ("===-", False), ("++++", False)])
def test_it_takes_three_matches_at_which_the_player_was_present(third, allowed):
    league = league_with_reserve("====", "====", third)
    squad = may_play(league.season(), league.match(6, "Ant 1"), Side.HOME)
    assert list(squad) == ["Ant#1", "Ant#2", "Ant#3", "Ant#5"][: 3 + allowed]
    assert [(one.kind, one.board) for one in breaches(league, 1, 2, 3, 5)] == [("too-few-matches", 4)] * (not allowed)


def test_every_defect_of_a_lineup_is_named():
    league = league_with_reserve().player("Ant#2", bars=(suspension(SUNDAYS[5]),))
    found = breaches(league, 5, 99, 2, None)
    assert [breach_sentence(one, league.pinned.rulebook, {"Ant#5": "Vos"}) for one in found] == [
        "Board 1: Vos played 0 matches for this team; a play-off takes 3.",
        "Board 2: Ant#99 is not on the strength list.",
        "Board 3: Ant#2 is suspended or not affiliated that day (art. 33.d).",
        "Board 3: Ant#2 sits below a player who is lower on the list.",
    ]


def test_the_rule_does_not_touch_a_league_match():
    assert breaches(league_with_reserve(), 5, 99, 2, 1, round_=1) == []
