"""Who may play where (art. 33). A club's list runs from 2400 down, ten points a place."""

import pytest

from tests.rules.builder import League, duel
from tests.support.bars import lapse, suspension

GUEST = [1, 2, "Guest", 4]


def ant_in(*series):
    """Ant 1, Ant 2 and so on, one in each of these series."""
    league = League()
    for number, code in enumerate(series, 1):
        league.series(code, f"Ant {number}", ...)
    return league


def one_series():
    """Ant 1 has places 1 to 4 and Ant 2 places 5 to 8; they meet in round 2."""
    return League().series("4A", "Ant 1", "Ant 2", ...)


class TestUnqualified:
    def test_titulars_and_reserves_in_order_raise_nothing(self):
        assert duel().play(1, "Ant 1", players=[1, 3, 5, 12]).at().findings == set()

    def test_a_player_on_no_list_loses_the_game_and_costs_the_announced_tariff(self):
        verdict = duel().play(1, "Ant 1", "1111", GUEST).upheld()
        assert verdict.findings == {(1, "Ant 1", 3, "unqualified")}
        assert verdict.score(1, "Ant 1") == (3, 1)
        assert verdict.fines == [("Ant 1", 3, "irregular-board", 12.50)]

    def test_another_clubs_list_does_not_qualify(self):
        assert duel().play(1, "Ant 1", players=[1, 2, 3, "Bee#9"]).at().findings == {(1, "Ant 1", 4, "unqualified")}

    def test_the_opponents_illegal_player_is_a_finding_on_the_opponent_only(self):
        assert duel().play(1, "Ant 1", against=GUEST).at().findings == {(1, "Bee 1", 3, "unqualified")}

    @pytest.mark.parametrize(
        ("bars", "may_play"),
        [
            ([lapse("2016-09-26")], True),
            ([lapse("2016-09-25")], False),
            ([lapse("2016-09-01", "2016-09-24"), lapse("2016-09-26")], True),
            ([suspension("2016-09-26", "2016-12-01")], True),
            ([suspension("2016-09-25", "2016-12-01")], False),
            ([suspension("2016-09-01", "2016-09-25")], False),
            ([suspension("2016-09-01", "2016-09-24")], True),
            ([suspension("2016-09-01", "2016-09-02"), suspension("2016-09-20")], False),
            ([suspension(None, "2016-09-25")], False),
        ],
    )
    def test_on_25_september_a_player_must_be_affiliated_and_not_suspended(self, bars, may_play):
        verdict = duel().player("Ant#2", bars=tuple(bars)).play(1, "Ant 1").at()
        assert verdict.boards("unqualified") == ([] if may_play else [2])

    def test_the_day_of_play_counts_and_not_the_calendars(self):
        league = duel().player("Ant#2", bars=(lapse("2016-09-25"),)).move(1, "Ant 1", "2016-09-24 14:00")
        assert league.play(1, "Ant 1").at().codes == []

    def test_two_in_one_round_are_no_repeat(self):
        assert duel().play(1, "Ant 1", players=[1, 2, "Guest", "Friend"]).upheld().codes == ["unqualified"] * 2

    def test_a_repeat_forfeits_the_match_doubles_the_team_fine_and_excludes(self):
        verdict = duel().play(1, "Ant 1", players=GUEST).play(2, "Ant 1", "1111", [1, 2, 3, "Friend"]).upheld()
        assert verdict.findings == {
            (1, "Ant 1", 3, "unqualified"),
            (2, "Ant 1", 4, "unqualified"),
            (2, "Ant 1", None, "unqualified-repeat"),
        }
        assert verdict.score(2, "Ant 1") == (0, 4)
        assert verdict.fines == [("Ant 1", 3, "irregular-board", 12.50), ("Ant 1", None, "team-forfeit", 100)]
        assert verdict.excluded == {"Ant 1": 2}

    def test_repeats_are_counted_per_team(self):
        league = ant_in("4A", "4B").play(1, "Ant 1", players=GUEST).play(2, "Ant 2", players=[5, 6, 7, "Guest"])
        assert league.upheld().codes == ["unqualified"] * 2

    def test_beside_a_repeat_the_opponents_fines_and_the_deadlines_stand_but_no_compensation(self):
        league = duel().play(1, "Ant 1", players=GUEST).play(3, "Ant 1", "===+", GUEST).steps(3, "Ant 1")
        host = league.opponent(3, "Ant 1")
        assert league.upheld().fines == [
            ("Ant 1", 3, "irregular-board", 12.50),
            ("Ant 1", None, "team-forfeit", 100),
            (host, 4, "board-forfeit", 18.75),
            (host, None, "late", 7.50),
        ]


class TestBoardOrder:
    @pytest.mark.parametrize(
        ("players", "too_low"),
        [
            pytest.param([3, 2, 1, 4], [2, 3], id="like 1968 2008 2115 1707"),
            ([1, 2, 4, 3], [4]),
            ([4, 1, 2, 3], [2, 3, 4]),
            ([2, 3, 4, 1], [4]),
            ([1, None, 3, 4], []),
            (["Guest", 1, 2, 3], []),
            ([2, "Guest", 1, 3], [3]),
        ],
    )
    def test_whoever_sits_below_a_weaker_listed_player_is_at_fault(self, players, too_low):
        results = "".join("=" if player else "-" for player in players)
        assert duel().play(1, "Ant 1", results, players).at().boards("board-order") == too_low

    def test_equal_ratings_may_sit_in_either_order(self):
        league = duel().edit_list("Ant", 2, adjusted_rating=2400)
        assert league.play(1, "Ant 1", players=[2, 1, 3, 4]).at().codes == []

    def test_a_named_player_counts_even_if_absent(self):
        assert duel().play(1, "Ant 1", "-===", [2, 1, 3, 4]).at().boards("board-order") == [2]


class TestTitularsAndReserves:
    def test_a_titular_may_play_in_a_higher_division(self):
        assert ant_in("4A", "5A").play(1, "Ant 1", players=[1, 2, 3, 5]).at().codes == []

    @pytest.mark.parametrize("series", ["4B", "5A"])
    def test_a_titular_may_not_play_for_another_team_of_the_same_or_a_lower_division(self, series):
        verdict = ant_in("4A", series).play(1, "Ant 2", "1111", [4, 6, 7, 8]).upheld()
        assert verdict.findings == {(1, "Ant 2", 1, "titular")}
        assert verdict.score(1, "Ant 2") == (3, 1)
        assert verdict.fines == [("Ant 2", 1, "irregular-board", 12.50)]

    def test_a_titular_of_the_series_is_no_reserve_there(self):
        league = one_series().play(1, "Ant 2").play(3, "Ant 1", players=[1, 2, 3, 5]).play(4, "Ant 2")
        assert league.at().findings == {(3, "Ant 1", 4, "titular")}

    def test_the_first_team_in_a_series_binds_a_reserve(self):
        league = one_series().play(1, "Ant 2", players=[5, 6, 7, 9]).play(3, "Ant 1", players=[1, 2, 3, 9])
        assert league.play(4, "Ant 2", players=[5, 6, 7, 9]).at().findings == {(3, "Ant 1", 4, "reserve")}

    def test_within_a_round_the_higher_team_binds_a_reserve(self):
        league = League().series("4A", "Ant 2", "Ant 1", ...)
        league.play(1, "Ant 2", players=[5, 6, 7, 9]).play(1, "Ant 1", players=[1, 2, 3, 9])
        assert league.at().findings == {(1, "Ant 2", 4, "reserve"), (1, "Ant 2", 4, "double-booking")}

    def test_a_reserve_may_play_in_several_series(self):
        league = ant_in("4A", "4B").play(1, "Ant 1", players=[1, 2, 3, 9]).play(2, "Ant 2", players=[5, 6, 7, 9])
        assert league.at().codes == []

    @pytest.mark.parametrize("player", [pytest.param(9, id="titular of a lower team"), "Guest"])
    def test_anyone_else_is_a_reserve_listed_or_not(self, player):
        league = one_series().series("5A", "Ant 3", ...)
        league.play(1, "Ant 1", players=[1, 2, 3, player]).play(3, "Ant 2", players=[5, 6, 7, player])
        assert (3, "Ant 2", 4, "reserve") in league.at().findings


class TestDoubleBooking:
    def test_the_game_is_lost_in_all_but_the_highest_team(self):
        league = ant_in("4A", "4B", "5A")
        for team, first in (("Ant 3", 9), ("Ant 2", 5), ("Ant 1", 1)):
            league.play(1, team, "1111", [first, first + 1, first + 2, 13])
        verdict = league.upheld()
        assert verdict.findings == {(1, "Ant 2", 4, "double-booking"), (1, "Ant 3", 4, "double-booking")}
        assert [verdict.score(1, f"Ant {number}") for number in (1, 2, 3)] == [(4, 0), (3, 1), (3, 1)]

    def test_moving_a_match_does_not_free_its_players(self):
        league = ant_in("4A", "5A").move(1, "Ant 2", "2016-09-17 14:00")
        league.play(1, "Ant 1", players=[1, 2, 3, 5]).play(1, "Ant 2")
        assert league.at().findings == {(1, "Ant 2", 1, "double-booking")}

    def test_a_match_moved_to_another_rounds_day_books_nobody_there(self):
        league = ant_in("4A", "5A").move(2, "Ant 2", "2016-09-25 09:00")
        assert league.play(1, "Ant 1", players=[1, 2, 3, 5]).play(2, "Ant 2").at().codes == []


class TestAverageRating:
    #: Reserves who average 2265, against the 2325 of Ant 2's titulars.
    WEAK = (12, 13, 14, 15, 16, 17)

    def test_a_team_stronger_than_one_in_a_higher_division_loses_all_its_games_without_a_fine(self):
        verdict = ant_in("3A", "4A").play(1, "Ant 1", players=self.WEAK).play(1, "Ant 2", "11=0").upheld()
        assert verdict.findings == {(1, "Ant 2", None, "average-rating")}
        assert (verdict.score(1, "Ant 2"), verdict.fines, verdict.excluded) == ((0, 4), [], {})

    @pytest.mark.parametrize(("last_rating", "expected"), [(2260, []), (2259, ["average-rating"])])
    def test_equal_is_legal_and_a_sixth_of_a_point_more_is_not(self, last_rating, expected):
        league = ant_in("3A", "4A").edit_list("Ant", 15, adjusted_rating=last_rating)
        league.play(1, "Ant 1", players=[1, 2, 3, 13, 14, 15]).play(1, "Ant 2", "===-", [7, 8, 9, None])
        assert league.at().codes == [*expected, "board-forfeit"]

    def test_a_player_who_is_on_no_list_is_left_out_of_the_mean(self):
        league = ant_in("3A", "4A").play(1, "Ant 1", players=[1, 2, 3, 4, 5, "Guest"]).play(1, "Ant 2")
        assert league.at().codes == ["unqualified"]

    @pytest.mark.parametrize("series", ["4B", "5A"])
    def test_a_fourth_division_team_is_not_compared_with_its_own_division_or_the_fifth(self, series):
        assert ant_in("4A", series).play(1, "Ant 1", players=self.WEAK[:4]).play(1, "Ant 2").at().codes == []

    def test_teams_of_one_division_are_not_compared(self):
        league = ant_in("3A", "3B").play(1, "Ant 1", players=range(13, 19)).play(1, "Ant 2")
        assert league.at().codes == []

    def test_a_fifth_division_team_is_compared_with_the_third(self):
        assert ant_in("3A", "5A").play(1, "Ant 1", players=self.WEAK).play(1, "Ant 2").at().codes == ["average-rating"]

    def test_a_team_with_a_bye_is_not_compared(self):
        league = League().series("3A", "Ant 1", "Bee 1", "Cat 1").series("4A", "Ant 2", ...)
        assert league.play(2, "Ant 1", players=self.WEAK).play(1, "Ant 2").at().codes == []

    def test_a_board_keeps_its_fine_beside_it(self):
        league = ant_in("3A", "4A").play(1, "Ant 1", players=self.WEAK).play(1, "Ant 2", players=[8, 7, 9, 10])
        assert league.upheld().fines == [("Ant 2", 2, "irregular-board", 12.50)]

    def test_upholding_it_leaves_the_team_fine_of_a_repeated_unqualified_player(self):
        league = ant_in("3A", "4A").play(2, "Ant 1", players=self.WEAK)
        league.play(1, "Ant 2", players=[7, 8, 9, "Guest"]).play(2, "Ant 2", players=[7, 8, 9, "Guest"])
        league.rule("uphold", 2, "Ant 2", "unqualified-repeat").rule("uphold", 2, "Ant 2", "average-rating")
        assert league.at().fines == [("Ant 2", None, "team-forfeit", 100)]

    def twice(self):
        league = ant_in("3A", "4A")
        for round_ in (1, 4):
            league.play(round_, "Ant 1", players=self.WEAK).play(round_, "Ant 2", "1111")
        return league

    def test_a_repeat_comes_instead_loses_all_games_and_excludes_without_a_fine(self):
        verdict = self.twice().upheld()
        assert verdict.findings == {(1, "Ant 2", None, "average-rating"), (4, "Ant 2", None, "average-rating-repeat")}
        assert (verdict.score(4, "Ant 2"), verdict.fines, verdict.excluded) == ((0, 4), [], {"Ant 2": 4})

    def test_a_dismissed_offence_does_not_make_the_next_a_repeat(self):
        assert self.twice().rule("dismiss", 1, "Ant 2", "average-rating").upheld().codes == ["average-rating"] * 2


class TestLostGames:
    def test_several_findings_on_a_board_draw_one_fine(self):
        verdict = ant_in("4A", "5A").play(1, "Ant 2", players=[5, 4, 7, 8]).upheld()
        assert verdict.codes == ["board-order", "titular"]
        assert verdict.fines == [("Ant 2", 2, "irregular-board", 12.50)]

    def test_neither_scores_if_the_opponent_was_absent(self):
        assert duel().play(1, "Ant 1", "11+1", GUEST).upheld().score(1, "Ant 1") == (3, 0)

    def test_neither_scores_if_both_lose_the_game(self):
        assert duel().play(1, "Ant 1", "11=1", GUEST, [1, 2, "Friend", 4]).upheld().score(1, "Ant 1") == (3, 0)

    def test_a_match_with_a_team_forfeit_judges_neither_lineup(self):
        assert duel().play(1, "Ant 1", "---1", [4, 3, 2, 1], GUEST).at().codes == ["team-forfeit"]

    def test_a_match_with_a_team_forfeit_binds_books_and_counts_for_nothing(self):
        league = one_series().play(1, "Ant 1", "++++", [1, 2, 9, "Guest"]).play(1, "Ant 2", players=[5, 6, 7, 9])
        assert league.play(3, "Ant 1", players=GUEST).at().codes == ["team-forfeit", "unqualified"]
