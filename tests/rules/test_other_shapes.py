"""A league of another shape needs only another rulebook: six divisions, a series of 10, a double round robin of 4."""

from tests.rules.builder import FRBE, SUNDAYS, League

SIX_DIVISIONS = (
    FRBE
    + """
[divisions.6]
name = "VI"
boards = 3
series_size = 4
promoted = 2
relegated = 0
entry_fee = 10
prizes = []
announced = [6, 5, 4]
unannounced = 9
board_notice = { day = -1, by = "18:00" }
"""
)


def league(**overrides):
    """Division I starts two Sundays late: its round 1 is on the day of the others' round 3.

    Ant 1 has places 1 to 8 of the club's list, and Ant 2 places 9 to 11.
    """
    return (
        League(SIX_DIVISIONS, divisions={"1": {"series_size": 10}, "5": {"relegated": 2}}, **overrides)
        .series("1A", "Ant 1", ..., size=10, dates=SUNDAYS[2:])
        .series("6A", "Ant 2", "Bee 1", "Cat 1", "Dog 1", legs=2)
    )


def test_a_series_of_ten_plays_nine_rounds_and_drops_places_nine_and_ten():
    verdict = league().play_the_rest().at()
    assert verdict.line("Ant 1") == (9, 18, 40.5)
    assert [row.rank for row in verdict.judgement.tables["1A"] if row.zone == "relegation"] == [9, 10]


def test_when_two_teams_meet_twice_both_matches_count():
    verdict = league().meet("Ant 2", "Bee 1", "111").meet("Ant 2", "Bee 1", "===").at()
    assert (verdict.line("Ant 2"), verdict.line("Bee 1")) == ((2, 3, 4.5), (2, 1, 1.5))
    assert verdict.rows["Bee 1"].sonneborn_match == 3


def test_a_play_off_is_due_across_the_second_promotion_place_once_both_legs_are_played():
    level = league().meet("Bee 1", "Cat 1", None).meet("Bee 1", "Cat 1", None).play_the_rest()
    rows = level.at().judgement.tables["6A"]
    assert [(row.zone, row.play_off_due) for row in rows] == [
        ("promotion", False),
        ("promotion", True),
        (None, True),
        (None, False),
    ]
    assert not any(row.play_off_due for row in level.play(6, "Dog 1", "==.").at().rows.values())


def test_the_last_round_is_that_of_the_series():
    assert league().play_the_rest().rule("exclude", 5, "Dog 1").at().line("Ant 2")[0] == 4
    assert league().play_the_rest().rule("exclude", 6, "Dog 1").at().line("Ant 2")[0] == 6


def test_two_of_three_players_are_enough_and_the_division_has_its_own_tariff():
    assert league().play(1, "Dog 1", "==-").upheld().fines == [("Dog 1", 3, "board-forfeit", 9)]
    assert league().play(1, "Dog 1", "=--").upheld().fines == [("Dog 1", None, "team-forfeit", 30)]


def test_the_division_has_its_own_notice_limit():
    for time, euros in (("18:00:00", 4), ("18:00:01", 9)):
        absent = league().play(1, "Dog 1", "==-").announce(1, "Dog 1", f"2016-09-24 {time}", 3)
        assert absent.at().fines == [("Dog 1", 3, "board-forfeit", euros)]


def test_double_booking_goes_by_date_and_not_by_round_number():
    booked = league().play(1, "Ant 1", players=[1, 2, 3, 4, 5, 6, 7, 9]).play(1, "Ant 2").play(3, "Ant 2")
    assert booked.at().findings == {(3, "Ant 2", 1, "double-booking")}


def test_averages_are_compared_by_date_and_not_by_round_number():
    weakened = league().play(1, "Ant 1", players=range(12, 20)).play(1, "Ant 2").play(3, "Ant 2")
    assert weakened.at().findings == {(3, "Ant 2", None, "average-rating")}


def test_match_points_are_the_rulebooks():
    assert league(tables={"win": 3}).play(1, "Ant 2", "1==").at().line("Ant 2") == (1, 3, 2)
