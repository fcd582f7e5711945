"""Rulings on players, dispensations and fines (art. 14 and 33.g)."""

from datetime import date

import pytest

from tests.rules.builder import SUNDAYS, duel

AFTER_ROUND_TWO = "2016-10-12 09:00"


def three_rounds(players):
    league = duel()
    for number in (1, 2, 3):
        league.play(number, "Ant 1", "1111", players)
    return league


def rounds(verdict, code, status=None):
    return [f.round for f in verdict.judgement.findings if f.code == code and status in (None, f.status)]


class TestHiddenRating:
    def exposed(self, rating):
        league = three_rounds([1, 2, 3, 9])
        return league.rule("hidden-rating", 2, "Ant 1", when=AFTER_ROUND_TWO, player_id="Ant#9", rating=rating)

    def test_every_game_so_far_is_lost_with_the_board_fine_and_no_later_one(self):
        verdict = self.exposed(2000).at()
        assert [verdict.score(number, "Ant 1") for number in (1, 2, 3)] == [(3, 1), (3, 1), (4, 0)]
        assert verdict.fines == [("Ant 1", 4, "irregular-board", 12.50)] * 2

    def test_the_new_rating_orders_later_lineups_only(self):
        assert rounds(self.exposed(2500).at(), "board-order") == [3]

    def test_without_a_new_rating_the_player_is_out(self):
        assert rounds(self.exposed(None).at(), "unqualified") == [3]

    def test_reversing_it_gives_the_games_back(self):
        assert self.exposed(2500).reverse(1).at().findings == set()


@pytest.mark.parametrize(
    ("first", "last", "barred"),
    [(SUNDAYS[1], SUNDAYS[2], [2, 3]), (date(2016, 10, 10), date(2016, 10, 22), [])],
)
def test_a_suspension_includes_its_first_and_last_day(first, last, barred):
    league = three_rounds([1, 2, 3, 4]).rule("suspend", 1, "Ant 1", player_id="Ant#4", first_day=first, last_day=last)
    assert rounds(league.at(), "unqualified") == barred


class TestDispensation:
    def test_it_holds_from_its_round_to_its_last_day(self):
        league = three_rounds([2, 1, 3, 4]).rule("dispense", 2, "Ant 1", "board-order", last_day=SUNDAYS[1])
        assert rounds(league.upheld(), "board-order", "upheld") == [1, 3]

    def test_it_covers_the_named_player_only_and_makes_no_repeat(self):
        league = three_rounds([1, 2, 3, "Guest"]).rule("dispense", 1, "Ant 1", "unqualified", player_id="Guest")
        league.play(3, "Ant 1", "1111", [1, 2, 3, "Other"])
        verdict = league.upheld()
        assert (rounds(verdict, "unqualified", "upheld"), verdict.excluded) == ([3], {})

    def test_a_later_ruling_on_one_finding_overrides_it(self):
        league = three_rounds([2, 1, 3, 4]).rule("dispense", 1, "Ant 1", "board-order").rule("uphold", 2, "Ant 1")
        assert rounds(league.at(), "board-order", "upheld") == [2]


def test_imposed_fines_add_up_and_cite_their_article():
    league = duel().rule("fine", 1, "Ant 1", amount=5000).rule("wrong-data", 1, "Ant 1", amount=250)
    dues = league.at().judgement.dues
    assert {(due.amount, due.article(league.pinned.rulebook)) for due in dues} == {(5000, "14"), (250, "36.c")}
