"""Whether a tournament is slow enough to be rated (art. 12.a), and when its results are due (art. 12.b and 59)."""

from collections import Counter
from collections.abc import Iterable
from datetime import date, timedelta
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

from interclub.rules.rating.settings import RatingRules


class PaceLimit(StrEnum):
    MINUTES = "minutes"
    ROUNDS = "rounds"
    HOURS = "hours"


class PaceProblem(NamedTuple):
    limit: PaceLimit
    #: Minutes for each player, rounds on the day, or minutes of play on the day.
    found: int
    #: Minutes for each player, rounds on a day, or hours on a day.
    allowed: int
    day: date | None = None
    #: The rating that calls for more minutes; 0 if they are too few for anybody.
    rating: int = 0


def pace_problems(
    rules: RatingRules, minutes: Fraction | int, highest_rating: int, round_days: Iterable[date]
) -> list[PaceProblem]:
    """`minutes` is each player's time for 60 moves, so a round lasts twice that. Only the first bad day is named."""
    problems = []
    if minutes < (needed := rules.minutes_needed(highest_rating)):
        rating = highest_rating if needed > rules.minutes_needed(0) else 0
        problems.append(PaceProblem(PaceLimit.MINUTES, int(minutes), needed, rating=rating))
    for day, rounds in sorted(Counter(round_days).items()):
        if rounds > rules.rounds_per_day:
            return [*problems, PaceProblem(PaceLimit.ROUNDS, rounds, rules.rounds_per_day, day)]
        if (length := 2 * minutes * rounds) > 60 * rules.hours_per_day:
            return [*problems, PaceProblem(PaceLimit.HOURS, int(length), rules.hours_per_day, day)]
    return problems


def rating_ceiling(rules: RatingRules, minutes: Fraction | int) -> int | None:
    """Return the lowest rating for which the minutes are too few; None if they are enough for anybody."""
    return min((rating for rating, needed in rules.minutes if minutes < needed), default=None)


def due_day(rules: RatingRules, last_day: date, *, youth: bool) -> date:
    """Return the last day on which the results are in time."""
    return last_day + timedelta(rules.youth_return_days if youth else rules.return_days)


def reminder_day(rules: RatingRules, last_day: date, due: date, today: date) -> date | None:
    """Return the day of the latest reminder that has come. None falls before the tournament is over."""
    days = (max(due - timedelta(ahead), last_day + timedelta(1)) for ahead in rules.reminder_days)
    return max((day for day in (*days, due + timedelta(1)) if day <= today), default=None)
