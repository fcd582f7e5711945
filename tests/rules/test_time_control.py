import pytest

from interclub.core.language import figures
from interclub.rules.common.time_control import Period, TimeControl, notation, read_time_control, report_text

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


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("5", "5 min"),
        ("3+2", "3 min + 2 s"),
        ("15' + 10\"", "15 min + 10 s"),
        ("15\u2019+10\u2019\u2019", "15 min + 10 s"),
        ("90 minutes and 30 seconds a move", "90 min + 30 s"),
        ("90 min. + 30 sec./move", "90 min + 30 s"),
        ("1h30 + 30s", "90 min + 30 s"),
        ("1 h 30 min + 30 s", "90 min + 30 s"),
        ("100 minuten per persoon per partij, met 10 seconden per zet vanaf zet 1", "100 min + 10 s"),
        ("90/40+30+30", "90 min/40 + 30 min + 30 s"),
        ("40/90, 30 + 30", "90 min/40 + 30 min + 30 s"),
        ("90'/40 + 30' + 30''", "90 min/40 + 30 min + 30 s"),
        ("40 coups en 2 heures, puis 30 minutes", "120 min/40 + 30 min"),
        ("90 Minuten für 40 Züge, dann 30 Minuten mit 30 Sekunden pro Zug", "90 min/40 + 30 min + 30 s"),
        ("100 min/40 + 50 min/20 + 15 min + 30 s", "100 min/40 + 50 min/20 + 15 min + 30 s"),
        ("40 min/20 + 10 min", "40 min/20 + 10 min"),
    ],
)
def test_a_time_control_is_read_as_people_write_it(text, meant):
    control = read_time_control(text)
    assert notation(control) == meant
    assert read_time_control(meant) == read_time_control(report_text(control)) == control


@pytest.mark.parametrize(
    "text",
    ["", "rapid", "0", "-5", "1.5 h", "5 min, 3 s delay", "90 min + 30 min", "90/40", "5400+30", "30 s", "9" * 5000],
)
def test_a_time_control_that_is_in_doubt_is_refused(text):
    with pytest.raises(ValueError, match="must be a time control"):
        read_time_control(text)
