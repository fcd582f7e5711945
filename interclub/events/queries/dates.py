"""The days of an event's rounds."""

from collections.abc import Callable, Collection, Sequence
from datetime import date, timedelta
from itertools import count, islice, pairwise

from interclub.core.language import _
from interclub.errors import UserError
from interclub.rules.events.settings import MAX_ROUNDS

YEARS = range(1900, 2200)


def spread(
    first: date,
    rounds: int,
    days_apart: int,
    skipped: Collection[date] = (),
    is_holiday: Callable[[date], bool] = lambda _day: False,
) -> tuple[date, ...]:
    """With no days between the rounds, the one date holds for them all. The first day is played even on a holiday."""
    _check_year(first)
    days = (first + timedelta(days_apart * step) for step in count())
    played = (day for day in days if day not in skipped and (day == first or not is_holiday(day)))
    dates = tuple(islice(played, rounds)) if days_apart else (first,)
    # A mistyped day would otherwise leave a round on the evening that was to be free.
    for day in sorted(skipped):
        if not days_apart or day < first or (day - first).days % days_apart:
            raise UserError(_("No round would fall on %(day)s, so it cannot be skipped.", day=day.isoformat()))
    return dates


def checked_dates(dates: Sequence[date], rounds: int | None) -> tuple[date, ...]:
    """Dates past the last round are dropped."""
    kept = tuple(dates[: rounds or MAX_ROUNDS])
    if not kept:
        raise UserError(_("Give the date of the first round at least."))
    for day in kept:
        _check_year(day)
    for number, (earlier, later) in enumerate(pairwise(kept), 2):
        if later < earlier:
            raise UserError(_("Round %(number)d cannot be played before the round that precedes it.", number=number))
    return kept


def _check_year(day: date) -> None:
    if day.year not in YEARS:
        raise UserError(_("Check the year of %(day)s.", day=day.isoformat()))
