"""Absences, their fines and exclusion (art. 35). Round 1 is on Sunday 25 September at 14:00."""

from datetime import date

import pytest

from tests.rules.builder import duel

IN_TIME = "2016-09-23 12:00"
TARIFFS = {
    1: ([125, 100, 80, 65, 50, 50, 50, 50], [150, 125, 105, 90, 75, 75, 75, 75]),
    2: ([100, 80, 60, 40, 25, 25, 25, 25], [125, 105, 85, 65, 50, 50, 50, 50]),
    3: ([25] * 6, [37.50] * 6),
    4: ([12.50] * 4, [18.75] * 4),
    5: ([12.50] * 4, [18.75] * 4),
}


def without(league, team, *boards):
    return league.play(1, team, "".join("-" if n in boards else "=" for n in range(1, league.boards(team) + 1)))


def stays_away(league, team, round_=1):
    return league.play(round_, team, "-" * league.boards(team))


def amount(league):
    ((*_, euros),) = league.upheld().fines
    return euros


class TestBoardForfeit:
    @pytest.mark.parametrize("division", TARIFFS)
    def test_an_absence_costs_the_tariff_of_its_division_and_board(self, division):
        boards = range(1, len(TARIFFS[division][0]) + 1)
        announced = [amount(without(duel(division), "Bee 1", n).announce(1, "Bee 1", IN_TIME, n)) for n in boards]
        unannounced = [amount(without(duel(division), "Bee 1", n)) for n in boards]
        assert (announced, unannounced) == TARIFFS[division]

    @pytest.mark.parametrize(
        ("division", "notice", "euros"),
        [
            (1, "2016-09-24 23:59:59", 125),
            (1, "2016-09-25 00:00:00", 150),
            (2, "2016-09-25 10:00:00", 100),
            (2, "2016-09-25 10:00:01", 125),
            (5, "2016-09-25 10:00:00", 12.50),
            (5, "2016-09-25 10:00:01", 18.75),
        ],
    )
    def test_notice_is_due_before_midnight_in_division_one_and_by_ten_elsewhere(self, division, notice, euros):
        assert amount(without(duel(division), "Bee 1", 1).announce(1, "Bee 1", notice, 1)) == euros

    def test_a_notice_for_another_board_does_not_count(self):
        assert amount(without(duel(), "Bee 1", 1).announce(1, "Bee 1", IN_TIME, 2)) == 18.75

    def test_a_withdrawn_notice_does_not_count(self):
        assert amount(without(duel(), "Bee 1", 1).announce(1, "Bee 1", IN_TIME, 1, "2016-09-24 12:00")) == 18.75

    def test_the_notice_limit_follows_a_moved_match(self):
        league = without(duel().move(1, "Bee 1", "2016-09-18 14:00"), "Bee 1", 1)
        assert amount(league.announce(1, "Bee 1", "2016-09-18 10:00:01", 1)) == 18.75

    @pytest.mark.parametrize(("fourth", "named"), [(4, "Ant#4"), (None, None)])
    def test_the_finding_names_the_absent_player_if_the_card_does(self, fourth, named):
        assert duel().play(1, "Ant 1", "===-", [1, 2, 3, fourth]).at().finding("board-forfeit").player_id == named

    def test_an_absence_scores_at_once(self):
        assert without(duel(), "Ant 1", 4).at("2016-09-25 19:00").score(1, "Ant 1") == (1.5, 2.5)

    def test_whoever_faces_an_announced_forfeit_takes_the_point_unless_the_card_has_both_absent(self):
        league = duel().announce(1, "Ant 1", IN_TIME, 4)
        assert league.play(1, "Ant 1", "===-").upheld().score(1, "Ant 1") == (1.5, 2.5)
        assert league.play(1, "Ant 1", "===x").upheld().score(1, "Ant 1") == (1.5, 1.5)

    def test_if_both_announce_a_board_both_pay_and_neither_scores(self):
        league = duel().play(1, "Ant 1", "===x").announce(1, "Ant 1", IN_TIME, 4).announce(1, "Bee 1", IN_TIME, 4)
        assert league.at().fines == [("Ant 1", 4, "board-forfeit", 12.50), ("Bee 1", 4, "board-forfeit", 12.50)]
        assert league.at().score(1, "Ant 1") == (1.5, 1.5)

    def test_a_win_a_loss_a_draw_and_a_double_forfeit_give_one_and_a_half_each_and_two_fines(self):
        verdict = duel().play(1, "Ant 1", "10=x").at()
        assert verdict.line("Ant 1") == verdict.line("Bee 1") == (1, 1, 1.5)
        assert verdict.fines == [("Ant 1", 4, "board-forfeit", 18.75), ("Bee 1", 4, "board-forfeit", 18.75)]

    def test_an_absent_irregular_player_costs_the_absence_only(self):
        verdict = duel().play(1, "Bee 1", "===-", [1, 2, 3, "Guest"]).upheld()
        assert verdict.codes == ["board-forfeit", "unqualified"]
        assert verdict.fines == [("Bee 1", 4, "board-forfeit", 18.75)]


class TestTeamForfeit:
    @pytest.mark.parametrize(("division", "half"), [(1, 4), (3, 3), (4, 2)])
    def test_half_of_the_players_are_enough_and_one_fewer_is_not(self, division, half):
        assert without(duel(division), "Bee 1", *range(1, half + 1)).at().codes == ["board-forfeit"] * half
        assert without(duel(division), "Bee 1", *range(1, half + 2)).at().codes == ["team-forfeit"]

    def test_whoever_faces_an_announced_forfeit_counts_as_present(self):
        league = duel().play(1, "Ant 1", "=--x").announce(1, "Bee 1", IN_TIME, 4)
        assert league.at().codes == ["board-forfeit"] * 4

    def test_a_late_notice_excuses_nobody(self):
        league = duel().play(1, "Ant 1", "=--x").announce(1, "Bee 1", "2016-09-25 10:00:01", 4)
        assert league.at().codes == ["team-forfeit"]

    def test_the_opponent_takes_every_point_at_once_and_has_no_board_forfeit(self):
        verdict = duel().play(1, "Ant 1", "+---").at("2016-09-25 19:00")
        assert verdict.findings == {(1, "Ant 1", None, "team-forfeit")}
        assert (verdict.line("Ant 1"), verdict.line("Bee 1")) == ((1, 0, 0), (1, 2, 4))

    def test_four_double_forfeits_give_nobody_a_point_or_compensation(self):
        league = duel().play(1, "Ant 1", "xxxx")
        assert league.at().line("Ant 1") == league.at().line("Bee 1") == (1, 0, 0)
        assert league.upheld().fines == [("Ant 1", None, "team-forfeit", 100), ("Bee 1", None, "team-forfeit", 100)]

    @pytest.mark.parametrize(("division", "euros"), [(1, 570), (2, 380), (3, 150), (4, 50), (5, 50)])
    def test_the_fine_is_the_sum_of_the_announced_tariff_doubled_without_a_days_notice(self, division, euros):
        notices = ("2016-09-24 14:00:00", "2016-09-24 14:00:01")
        fines = [amount(stays_away(duel(division), "Bee 1").announce(1, "Bee 1", when)) for when in notices]
        assert [*fines, amount(stays_away(duel(division), "Bee 1"))] == [euros, 2 * euros, 2 * euros]

    @pytest.mark.parametrize(
        ("sunday", "notice", "euros"),
        [
            (date(2016, 10, 30), "2016-10-29 15:00:00", 50),
            (date(2016, 10, 30), "2016-10-29 15:00:01", 100),
            (date(2017, 3, 26), "2017-03-25 13:00:00", 50),
            (date(2017, 3, 26), "2017-03-25 13:00:01", 100),
        ],
    )
    def test_the_notice_is_24_real_hours_when_the_clocks_change(self, sunday, notice, euros):
        assert amount(stays_away(duel(first_day=sunday), "Bee 1").announce(1, "Bee 1", notice)) == euros

    def test_an_announced_forfeit_scores_from_the_start_without_a_card(self):
        league = duel().announce(1, "Ant 1", IN_TIME)
        assert league.at("2016-09-25 13:59:59").line("Bee 1") == (0, 0, 0)
        assert league.at("2016-09-25 14:00:00").line("Bee 1") == (1, 2, 4)


class TestCompensation:
    def test_the_visitor_gets_half_of_each_unannounced_fine_rounded_down(self):
        received = [fine for fine in without(duel(), "Ant 1", 3, 4).at().fines if fine[0] == "Bee 1"]
        assert received == [("Bee 1", 3, "compensation", -9.37), ("Bee 1", 4, "compensation", -9.37)]

    def test_the_visitor_gets_half_of_an_unannounced_team_fine(self):
        fines = stays_away(duel(1), "Ant 1").upheld().fines
        assert fines == [("Ant 1", None, "team-forfeit", 1140), ("Bee 1", None, "compensation", -570)]

    def test_an_announced_absence_gives_none(self):
        assert amount(without(duel(), "Ant 1", 4).announce(1, "Ant 1", IN_TIME, 4)) == 12.50
        assert amount(stays_away(duel(), "Ant 1").announce(1, "Ant 1", IN_TIME)) == 50

    def test_the_home_club_gets_none(self):
        assert without(duel(), "Bee 1", 4).at().fines == [("Bee 1", 4, "board-forfeit", 18.75)]


class TestExclusion:
    def forfeits_in(self, round_):
        return stays_away(duel(), "Ant 1", round_).play_the_rest()

    def test_a_team_forfeit_excludes_only_once_upheld(self):
        assert self.forfeits_in(5).at().excluded == {}
        assert self.forfeits_in(5).rule("uphold", 5, "Ant 1", "team-forfeit").at().excluded == {"Ant 1": 5}

    @pytest.mark.parametrize("round_", [2, 10])
    def test_before_the_last_round_its_matches_are_struck_for_the_opponents_too(self, round_):
        verdict = self.forfeits_in(round_).upheld()
        assert (verdict.line("Ant 1"), verdict.line("Bee 1")) == ((0, 0, 0), (10, 0, 15))

    def test_in_the_last_round_its_own_season_is_annulled_and_the_opponents_keep_their_results(self):
        verdict = self.forfeits_in(11).upheld()
        assert (verdict.line("Ant 1"), verdict.line("Bee 1")) == ((0, 0, 0), (11, 0, 16.5))
        assert verdict.line(verdict.league.opponent(11, "Ant 1")) == (11, 4, 20)

    def test_its_later_matches_are_byes_and_raise_nothing_but_earlier_fines_stand(self):
        league = stays_away(without(duel(), "Bee 1", 4), "Bee 1", 2)
        verdict = league.play(3, "Bee 1", "==-+", against=[2, 1, 3, 4]).steps(3, "Bee 1").upheld()
        assert verdict.findings == {(1, "Bee 1", 4, "board-forfeit"), (2, "Bee 1", None, "team-forfeit")}
        assert ("Bee 1", 4, "board-forfeit", 18.75) in verdict.fines
        assert sorted(round_ for round_, _ in verdict.judgement.byes) == list(range(3, 12))

    def test_it_ranks_last_and_goes_down(self):
        verdict = self.forfeits_in(11).upheld()
        assert verdict.ranking("4A")[-2:] == [(11, "Bee 1"), (12, "Ant 1")]
        assert [row.team for row in verdict.rows.values() if row.zone == "relegation"] == ["Bee 1", "Ant 1"]
