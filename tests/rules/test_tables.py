"""Tables (art. 37), and the places that go up and down (art. 32)."""

import pytest

from tests.rules.builder import League, duel

TEAMS = ("Ant 1", "Bee 1", "Cat 1", "Dog 1")


def four(ant_bee, ant_cat, ant_dog, bee_cat, bee_dog, cat_dog, **overrides):
    """A series of division V; each result is seen from the team named first."""
    league = League(**overrides).series("5A", *TEAMS)
    ant, bee, cat, dog = TEAMS
    league.meet(ant, bee, ant_bee).meet(ant, cat, ant_cat).meet(ant, dog, ant_dog)
    return league.meet(bee, cat, bee_cat).meet(bee, dog, bee_dog).meet(cat, dog, cat_dog)


def level_at_the_top(**overrides):
    """Ant and Bee have 4 match points and 7 board points. Bee beat Ant, so its Sonneborn-Berger is better."""
    return four("0===", "11==", "1===", "0===", "11==", "0===", **overrides)


def level_at(place, division=4, size=12):
    """A finished series in pairing order, in which the teams on `place` and the next drew and are level."""
    names = [f"No{number} 1" for number in range(1, size + 1)]
    league = League().series(f"{division}A", *names, size=12)
    return league.meet(names[place - 1], names[place], None).play_the_rest()


def due(league):
    return [row.team for row in league.at().rows.values() if row.play_off_due]


def zones(league):
    return {place: row.zone for place, row in enumerate(league.upheld().rows.values(), 1) if row.zone}


class TestPoints:
    @pytest.mark.parametrize(
        ("results", "ant", "bee"),
        [
            ("1===", (1, 2, 2.5), (1, 0, 1.5)),
            ("10==", (1, 1, 2), (1, 1, 2)),
            ("0000", (1, 0, 0), (1, 2, 4)),
            ("10xx", (1, 1, 1), (1, 1, 1)),
            ("1=xx", (1, 2, 1.5), (1, 0, 0.5)),
        ],
    )
    def test_the_higher_total_takes_two_match_points_and_equal_totals_one_each(self, results, ant, bee):
        verdict = duel().play(1, "Ant 1", results).at()
        assert (verdict.line("Ant 1"), verdict.line("Bee 1")) == (ant, bee)

    def test_a_side_with_no_board_point_takes_no_match_point(self):
        verdict = duel().play(1, "Ant 1", "==xx", ["A", "B", 3, 4], ["C", "D", 3, 4]).upheld()
        assert verdict.line("Ant 1") == verdict.line("Bee 1") == (1, 0, 0)
        assert (verdict.rows["Ant 1"].drawn, verdict.rows["Ant 1"].lost) == (0, 1)

    @pytest.mark.parametrize("results", ["....", "111."])
    def test_a_match_counts_only_once_every_board_has_a_result(self, results):
        verdict = duel().play(1, "Ant 1", results).at()
        assert verdict.line("Ant 1") == verdict.line("Bee 1") == (0, 0, 0)
        assert verdict.codes == []

    def test_with_eleven_teams_winning_every_match_gives_twenty_points_from_ten(self):
        assert League().series("5A", "Ant 1", ..., size=11).play_the_rest().at().line("Ant 1") == (10, 20, 25)

    def test_wins_draws_and_losses_are_counted(self):
        row = duel().play(1, "Ant 1", "1111").play(2, "Ant 1").play(3, "Ant 1", "0===").at().rows["Ant 1"]
        assert (row.won, row.drawn, row.lost) == (1, 1, 1)


class TestOrder:
    def test_match_points_come_before_board_points(self):
        verdict = four("1===", "1===", "1===", "1111", "1111", "1===").at()
        assert verdict.ranking("5A") == list(enumerate(TEAMS, 1))
        assert (verdict.line("Ant 1"), verdict.line("Bee 1")) == ((3, 6, 7.5), (3, 4, 9.5))

    def test_board_points_come_before_sonneborn_berger(self):
        verdict = four("0===", "111=", "1===", "0===", "11==", "0===").at()
        assert verdict.ranking("5A")[:2] == [(1, "Ant 1"), (2, "Bee 1")]
        assert verdict.rows["Ant 1"].ahead_by == "board-points"

    def test_then_sonneborn_berger_on_match_points_decides(self):
        verdict = level_at_the_top().at()
        assert verdict.ranking("5A")[:2] == [(1, "Bee 1"), (2, "Ant 1")]
        assert verdict.rows["Bee 1"].sonneborn_match == 2 * 4 + 2 * 2
        assert verdict.rows["Ant 1"].sonneborn_match == 2 * 2 + 2 * 2

    def test_then_sonneborn_berger_on_board_points_decides(self):
        verdict = four("====", "1===", "1111", "1111", "1===", "1===").at()
        assert verdict.ranking("5A")[:2] == [(1, "Bee 1"), (2, "Ant 1")]
        assert verdict.rows["Bee 1"].sonneborn_board / 4 == 2 * 8.5 + 4 * 4 + 2.5 * 3
        assert verdict.rows["Bee 1"].ahead_by == "sonneborn-berger-board"

    def test_teams_still_equal_share_the_rank_in_pairing_order(self):
        league = League().series("5A", "Dog 1", "Cat 1", "Bee 1", "Ant 1").meet("Cat 1", "Bee 1", None)
        assert league.play_the_rest().at().ranking("5A") == [(1, "Dog 1"), (2, "Cat 1"), (2, "Bee 1"), (4, "Ant 1")]

    def test_excluded_teams_share_the_last_rank_in_pairing_order(self):
        league = League().series("5A", *TEAMS).rule("exclude", 1, "Bee 1").rule("exclude", 3, "Ant 1")
        assert league.at().ranking("5A") == [(1, "Cat 1"), (1, "Dog 1"), (3, "Ant 1"), (3, "Bee 1")]

    def test_a_team_annulled_in_the_last_round_adds_nothing_to_sonneborn_berger(self):
        verdict = level_at_the_top().rule("exclude", 3, "Ant 1").at()
        assert (verdict.line("Bee 1"), verdict.rows["Bee 1"].sonneborn_match) == ((3, 4, 7), 2 * 2)


class TestZones:
    @pytest.mark.parametrize(
        ("division", "teams", "expected"),
        [
            (1, 12, {1: "champion", 11: "relegation", 12: "relegation"}),
            (4, 12, {1: "promotion", 11: "relegation", 12: "relegation"}),
            pytest.param(4, 11, {1: "promotion", 11: "relegation"}, id="a bye takes place 12"),
            pytest.param(4, 10, {1: "promotion"}, id="two byes take both"),
            (5, 12, {1: "promotion"}),
        ],
    )
    def test_the_first_goes_up_and_places_eleven_and_twelve_go_down(self, division, teams, expected):
        assert zones(level_at(5, division, teams)) == expected

    def test_every_excluded_team_goes_down(self):
        league = level_at(5)
        for number in (1, 2, 3):
            league.rule("exclude", 1, f"No{number} 1")
        assert zones(league) == {1: "promotion", 10: "relegation", 11: "relegation", 12: "relegation"}

    def test_nobody_is_in_a_zone_before_the_first_result(self):
        assert zones(duel()) == {}


class TestPlayOff:
    @pytest.mark.parametrize(("division", "place"), [(1, 1), (4, 1), (5, 1), (1, 10), (4, 10)])
    def test_one_is_due_across_first_place_or_the_relegation_line(self, division, place):
        assert due(level_at(place, division)) == [f"No{place} 1", f"No{place + 1} 1"]

    @pytest.mark.parametrize(("division", "place"), [(4, 2), (4, 9), (4, 11), (5, 10)])
    def test_none_is_due_for_another_tie(self, division, place):
        assert due(level_at(place, division)) == []

    def test_none_is_due_until_the_series_is_finished(self):
        assert due(level_at(1).play(1, "No6 1", "===.")) == []

    def test_a_series_with_an_excluded_team_finishes_without_it(self):
        assert due(level_at(1).rule("exclude", 3, "No6 1")) == ["No1 1", "No2 1"]

    def test_until_it_is_played_sonneborn_berger_gives_a_provisional_order(self):
        assert due(level_at_the_top().play_off(4, "Ant 1", "Bee 1")) == ["Bee 1", "Ant 1"]

    def test_it_comes_before_sonneborn_berger_and_adds_no_points(self):
        league = level_at_the_top().play_off(4, "Ant 1", "Bee 1").play(4, "Ant 1", "1===")
        assert league.at().ranking("5A")[:2] == [(1, "Ant 1"), (2, "Bee 1")]
        assert (league.at().line("Ant 1"), due(league)) == ((3, 4, 7), [])

    def test_a_drawn_one_is_settled_by_lot(self):
        league = level_at_the_top().play_off(4, "Ant 1", "Bee 1").play(4, "Ant 1")
        assert due(league) == ["Bee 1", "Ant 1"]
        league.rule("lot", 4, "Ant 1")
        assert (league.at().ranking("5A")[0], due(league)) == ((1, "Ant 1"), [])

    def test_a_lot_does_not_overturn_a_result(self):
        league = level_at_the_top().play_off(4, "Ant 1", "Bee 1").play(4, "Ant 1", "1===").rule("lot", 4, "Bee 1")
        assert league.at().ranking("5A")[0] == (1, "Ant 1")

    def test_a_play_off_of_three_decides_nothing_until_all_its_matches_are_played(self):
        league = four("====", "====", "1===", "====", "1===", "1===")
        league.play_off(4, "Cat 1", "Bee 1").play_off(5, "Ant 1", "Cat 1").play_off(6, "Bee 1", "Ant 1")
        assert due(league.play(4, "Cat 1", "1111")) == ["Ant 1", "Bee 1", "Cat 1"]
        league.play(5, "Ant 1", "1111").play(6, "Ant 1", "1111")
        assert (league.at().ranking("5A")[:3], due(league)) == ([(1, "Ant 1"), (2, "Cat 1"), (3, "Bee 1")], [])

    def test_a_rulebook_without_play_offs_has_none(self):
        assert due(level_at_the_top(tables={"tie_breaks": ["board-points", "sonneborn-berger-match"]})) == []
