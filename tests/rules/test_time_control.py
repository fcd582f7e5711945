import pytest

from interclub.core.language import figures
from interclub.rules.common.time_control import Period, TimeControl

LEAGUE = TimeControl((Period(90, 40), Period(30)), 30)
CLASSIC = TimeControl((Period(120, 40), Period(60, 20), Period(30)))


@pytest.mark.parametrize(
    ("control", "minutes"), [(LEAGUE, 150), (TimeControl((Period(100),), 10), 110), (CLASSIC, 180)]
)
def test_sixty_moves_count_the_increments_and_only_the_periods_that_they_reach(control, minutes):
    assert control.minutes_for() == minutes


@pytest.mark.parametrize(
    ("control", "words"),
    [
        (LEAGUE, "90 minutes for 40 moves, then 30 minutes, with 30 seconds added per move from move 1"),
        (CLASSIC, "120 minutes for 40 moves, then 60 minutes for 20 moves, then 30 minutes"),
        (TimeControl((Period(1),), 1), "1 minute, with 1 second added per move from move 1"),
    ],
)
def test_a_time_control_is_told_in_words(control, words):
    assert figures.time_control(control) == words
