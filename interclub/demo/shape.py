"""The series and the calendars of a full-size league under a given rulebook."""

from collections.abc import Iterator
from datetime import date, timedelta
from string import ascii_uppercase

from interclub.errors import UserError
from interclub.rules.common.berger import rounds_needed
from interclub.rules.league.plan import without
from interclub.rules.league.rulebook import Rulebook
from interclub.rules.league.rulebook_keys import has_belgian_rules
from interclub.rules.league.season import Series

#: For each match day, from today. Last week's is recent enough for its routine findings to be open still.
WEEKS_AWAY = (-11, -8, -6, -3, -1, 0, 1, 3, 6, 8, 11, *range(13, 80, 2))
PLACES = 344
#: A division has twice the series of the one above, up to the first number; the lowest has what it takes.
MAX_SERIES, MAX_IN_LOWEST = 10, 14
DIVISIONS, SIZES, BOARDS = range(4, 9), range(9, 17), range(4, 13)


def is_national(rulebook: Rulebook) -> bool:
    """Whether the full-size league's story is for it; any other rulebook gets the small league."""
    return has_belgian_rules(rulebook) and len(rulebook.divisions) >= DIVISIONS[0]


def check_fit(rulebook: Rulebook) -> None:
    """The story needs clubs with teams in several divisions, and rounds both behind and ahead."""
    demands = [("divisions", len(rulebook.divisions), DIVISIONS)]
    for number, division in rulebook.divisions.items():
        demands.append((f"divisions.{number}.series_size", division.series_size, SIZES))
        demands.append((f"divisions.{number}.boards", division.boards, BOARDS))
    for key, value, allowed in demands:
        if value not in allowed:
            needed = f"{allowed[0]} to {allowed[-1]}"
            raise UserError(
                f"The demo is a full-size league: for {key} it needs {needed}, and {rulebook.name} has {value}."
            )


def invent_series(rulebook: Rulebook, today: date) -> list[Series]:
    days = tuple(today + timedelta(weeks=weeks) for weeks in WEEKS_AWAY)
    found = []
    for number, sizes in _sizes(rulebook):
        dates = without(days, rulebook.divisions[number].skips)
        for letter, size in zip(ascii_uppercase, sizes, strict=False):
            legs = rulebook.calendar.legs(size)
            found.append(Series(number, letter, size, dates[: rounds_needed(size, legs)], legs))
    return found


def _sizes(rulebook: Rulebook) -> Iterator[tuple[int, list[int]]]:
    """The teams that are left over form a small series, if the rulebook lets them meet twice."""
    *upper, lowest = sorted(rulebook.divisions)
    left = PLACES
    for number in upper:
        sizes = [rulebook.divisions[number].series_size] * min(2 ** (number - 1), MAX_SERIES)
        left -= sum(sizes)
        yield number, sizes
    size = rulebook.divisions[lowest].series_size
    full, rest = divmod(min(max(left, 2 * size), MAX_IN_LOWEST * size), size)
    small = max(rest + rest % 2, 4)
    last = small if rulebook.calendar.legs(small) > 1 else size
    yield lowest, [size] * full + ([last] if rest else [])
