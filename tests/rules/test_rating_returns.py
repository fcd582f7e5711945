"""Art. 12.a, 12.b and 59."""

from datetime import date

import pytest

from interclub.rating.formats.rating_settings import read_rating_rules
from interclub.rules.common.time_control import read_time_control
from interclub.rules.rating.returns import PaceLimit, due_day, pace_problems, rating_ceiling, reminder_day

RULES = read_rating_rules()
END = date(2026, 7, 11)


def limits(minutes, rating=0, rounds=1, rules=RULES):
    return [problem.limit for problem in pace_problems(rules, minutes, rating, [END] * rounds)]


def test_100_minutes_and_10_seconds_give_110_which_is_enough_until_gus_enters():
    minutes = read_time_control("100 minutes + 10 seconds").minutes_for()
    assert (minutes, limits(minutes, 2199), limits(minutes, 2210)) == (110, [], [PaceLimit.MINUTES])


@pytest.mark.parametrize(("rating", "minutes"), [(0, 60), (1599, 60), (1600, 90), (2199, 90), (2200, 120)])
def test_the_highest_rating_sets_the_minutes(rating, minutes):
    assert (limits(minutes, rating), limits(minutes - 1, rating)) == ([], [PaceLimit.MINUTES])


def test_the_ceiling_is_the_lowest_rating_that_needs_more():
    assert [rating_ceiling(RULES, minutes) for minutes in (59, 60, 110, 120)] == [0, 1600, 2200, None]


def test_a_day_has_three_rounds_and_twelve_hours_at_most():
    assert limits(120, rounds=3) == []
    assert limits(121, rounds=3) == [PaceLimit.HOURS]
    assert limits(60, rounds=4) == [PaceLimit.ROUNDS]
    assert limits(60, rounds=4, rules=read_rating_rules("rounds_per_day = 4")) == []


def test_results_are_due_after_30_days_and_a_youth_championships_after_7():
    assert [due_day(RULES, END, youth=youth) for youth in (False, True)] == [date(2026, 8, 10), date(2026, 7, 18)]


def test_no_reminder_falls_before_the_tournament_is_over():
    found = [reminder_day(RULES, END, date(2026, 7, 18), date(2026, 7, day)) for day in (11, 12, 16, 18, 19, 30)]
    assert [day and day.day for day in found] == [None, 12, 12, 17, 19, 19]
