"""A cell's text as a value. Each reader raises a ValueError that says what the cell should hold."""

import re
from collections.abc import Callable, Mapping
from datetime import UTC, date, datetime, time, tzinfo
from decimal import Decimal
from enum import StrEnum
from functools import cache
from typing import TypeVar

from babel.dates import get_month_names

from interclub.core.language import _, locale_of
from interclub.core.language.catalogue import LANGUAGES
from interclub.core.language.currencies import without_currency
from interclub.rules.common.results import Result
from interclub.rules.common.text import fold

E = TypeVar("E", bound=StrEnum)

#: What a 32-bit database column holds.
MAX_INTEGER = 2**31 - 1
#: Wide enough for any birth date, and far enough from the calendar's ends for any sum of dates.
YEARS = range(1900, 3000)
MAX_ID_LENGTH = 40

# Three zeros may be thousands (1.000), so they do not count as a spreadsheet's decimals.
_WHOLE = re.compile(r"([+-]?[0-9]{1,40})(?:[.,]00?)?")
_DAY_FIRST = re.compile(r"([0-9]{1,2})[/.-]([0-9]{1,2})[/.-]([0-9]{4})(?![0-9])")
_YEAR_FIRST = re.compile(r"([0-9]{4})[/.-]([0-9]{1,2})[/.-]([0-9]{1,2})(?![0-9])")
_BEFORE_TIME = re.compile(r".+?(?= [0-9]{1,2}[:hu][0-9]{2}|$)", re.I | re.S)
_TIME = re.compile(
    r"[T ]+([0-9]{1,2}[:hu]|[0-9]{2})([0-9]{2})(?::?([0-9]{2})(?:[.,][0-9]+)?)? ?(Z|UTC|[+-][0-9:]{2,8})?", re.I
)
_CLOCK = re.compile(
    r"([0-9]{1,2})(?:[:.hu]?([0-5][0-9])(?::([0-5][0-9]))?)? ?(?:([ap])\.?m\.?|h|u|uhr|uur)?", re.IGNORECASE
)
_YES = {"yes", "y", "true", "1", "x", "oui", "vrai", "ja", "waar", "wahr"}
_NO = {"no", "n", "false", "0", "non", "faux", "nee", "onwaar", "nein", "falsch"}


def text(limit: int) -> Callable[[str], str]:
    def read(cell: str) -> str:
        if len(cell) > limit:
            raise ValueError(_("is longer than %(most)s characters", most=limit))
        return cell

    return read


def whole(lowest: int = 0, highest: int = MAX_INTEGER) -> Callable[[str], int]:
    def read(cell: str) -> int:
        number = _WHOLE.fullmatch(re.sub(r"(?<=[0-9])\s(?=[0-9]{3}\b)", "", cell))
        if not number or not lowest <= int(number[1]) <= highest:
            raise ValueError(
                _(
                    "must be a whole number from %(lowest)s to %(highest)s, in plain digits",
                    lowest=lowest,
                    highest=highest,
                )
            )
        return int(number[1])

    return read


def choice(options: type[E]) -> Callable[[str], E]:
    def read(cell: str) -> E:
        try:
            return options(re.sub(r"[ _]", "-", cell.lower()))
        except ValueError:
            raise ValueError(_("must be one of %(options)s", options=", ".join(options))) from None

    return read


def yes_or_no(cell: str) -> bool:
    if cell.lower() not in _YES | _NO:
        raise ValueError(_("must be yes or no"))
    return cell.lower() in _YES


def player_id(cell: str) -> str:
    """A member number loses its leading zeros and a spreadsheet's decimals; anything else is a guest's id."""
    if re.fullmatch(r"[+-]?[0-9][0-9.,\s]*(E[+-]?[0-9]+)?", cell, re.I):
        return str(whole()(cell))
    return text(MAX_ID_LENGTH)(cell)


def postcode(limit: int) -> Callable[[str], str]:
    """Without the separator or the decimals that a spreadsheet gives a number."""

    def read(cell: str) -> str:
        number = re.fullmatch(r"([0-9]{1,2})[., ]?([0-9]{3})(?:[.,]00?)?", cell)
        return number[1] + number[2] if number else text(limit)(cell)

    return read


def cents(cell: str) -> int:
    euros = re.fullmatch(r"[0-9]{1,7}(?:[.,][0-9]{1,2})?", without_currency(cell))
    if not euros:
        raise ValueError(_("must be an amount below ten million, such as 18.75"))
    return int(Decimal(euros[0].replace(",", ".")) * 100)


def half_points(cell: str) -> int:
    points = re.fullmatch(r"([0-9]{0,3})(?:(½|[.,]50?)|[.,]00?)?", cell)
    if not points:
        raise ValueError(_("must be a score such as 4 or 4.5"))
    return 2 * int(points[1] or 0) + bool(points[2])


def match_points(cell: str) -> float:
    halves = half_points(cell)
    return halves / 2 if halves % 2 else halves // 2


def words(cell: str) -> tuple[str, ...]:
    """Each once, in small letters and in order."""
    return tuple(sorted(set(re.findall(r"[\w-]+", cell.lower()))))


def result(cell: str) -> Result:
    plain = re.sub(r"\s", "", cell.upper())
    plain = re.sub(r"[\u2010-\u2015\u2212]", "-", plain)
    plain = re.sub(r"½|0?[.,]5", "1/2", plain)
    plain = re.sub(r"^([01])FF?-([01])(?:FF?)?$|^([01])-([01])\(?FF?\)?$", r"\1\3-\2\4F", plain)
    try:
        return Result("1/2-1/2" if plain == "1/2" else plain)
    except ValueError:
        if _DAY_FIRST.match(cell) or _YEAR_FIRST.match(cell) or re.fullmatch(r"\d+[-/ ]\w{3,}\.?|\w{3,}-\d+", cell):
            raise ValueError(
                _("a spreadsheet made this result a date; format the column as text and retype it")
            ) from None
        raise ValueError(_("must be a result: 1-0, 1/2-1/2, 0-1, 1-0F, 0-1F or 0-0F")) from None


def day(cell: str) -> date:
    """A spreadsheet may have added midnight."""
    found, rest = _leading_day(cell)
    if not re.fullmatch(r"([T ]+0?0:00(:00(\.0+)?)?)?", rest):
        raise ValueError(_("must be a date without a time, such as 2016-09-25"))
    return found


def with_month_name(cell: str) -> tuple[int, int, int] | None:
    """The year as written, month and day of "Mar 14, 2026" or "samedi 14 mars 2026"; a weekday's name stands first."""
    words, numbers = re.findall(r"[a-z]{3,}", fold(cell)), re.findall(r"[0-9]+", cell)
    months = [_months()[word] for word in words if word in _months()]
    if not months or len(numbers) != 2 or max(map(len, numbers)) > 4:
        return None
    number, year = sorted(numbers, key=lambda digits: len(digits) == 4)
    return int(year), months[-1], int(number)


@cache
def _months() -> Mapping[str, int]:
    months = {"sep": 9, "sept": 9, "mrz": 3}
    for language in LANGUAGES:
        for width in ("wide", "abbreviated"):
            for number, name in get_month_names(width, locale=locale_of(language)).items():
                months[fold(name).rstrip(".")] = number
    return months


def moment(cell: str) -> datetime:
    """Naive unless the cell has an offset; see `in_utc`."""
    found, rest = _leading_day(cell)
    clock = _TIME.fullmatch(rest)
    if not clock:
        raise ValueError(_("must be a date and a 24-hour time, such as 2016-09-25T19:30"))
    hour, minute, second, offset = (part.upper().replace("UTC", "Z") for part in clock.groups(""))
    try:
        return datetime.fromisoformat(f"{found}T{hour.rstrip(':HU'):0>2}:{minute}:{second:0>2}{offset}")
    except ValueError:
        raise ValueError(_("is not a time of day")) from None


def clock(cell: str) -> time:
    """Such as 19:30, 19.30, 19h30, 19h or 7:30 pm."""
    found = _CLOCK.fullmatch(cell)
    if found and (found[2] or found[4] or not cell.isdigit()):
        hour, minute, second = (int(part or 0) for part in found.groups()[:3])
        if half := found[4]:
            hour = hour % 12 + 12 * (half in "pP") if 1 <= hour <= 12 else 24
        if hour < 24:
            return time(hour, minute, second)
    raise ValueError(_("must be a time of day, such as 19:30"))


def in_utc(value: datetime, zone: tzinfo) -> datetime:
    if value.tzinfo:
        return value.astimezone(UTC)
    first, second = (value.replace(tzinfo=zone, fold=fold) for fold in (0, 1))
    if first.timestamp() > second.timestamp():
        raise ValueError(_("does not exist in %(zone)s: the clocks went forward", zone=zone))
    if first.timestamp() < second.timestamp():
        raise ValueError(
            _(
                "came twice in %(zone)s; write %(first)s or %(second)s",
                zone=zone,
                first=first.isoformat(),
                second=second.isoformat(),
            )
        )
    return first.astimezone(UTC)


def _leading_day(cell: str) -> tuple[date, str]:
    if found := _YEAR_FIRST.match(cell) or re.match(r"([0-9]{4})([0-9]{2})([0-9]{2})(?![0-9])", cell):
        year, month, number = map(int, found.groups())
    elif found := _DAY_FIRST.match(cell):
        number, month, year = map(int, found.groups())
    elif (found := _BEFORE_TIME.match(cell)) and (named := with_month_name(found[0])) and named[0] in YEARS:
        year, month, number = named
    else:
        raise ValueError(_("must have a date such as 2016-09-25 or 25/09/2016"))
    if year not in YEARS:
        raise ValueError(_("must lie in the years %(first)s to %(last)s", first=YEARS[0], last=YEARS[-1]))
    try:
        return date(year, month, number), cell[found.end() :]
    except ValueError:
        raise ValueError(_("is not a day in the calendar; write it as 2016-09-25, or day first")) from None
