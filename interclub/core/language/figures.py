"""Amounts, scores and times as people write them."""

from collections.abc import Iterable
from datetime import date, datetime
from decimal import Decimal
from functools import lru_cache
from zoneinfo import ZoneInfo

from babel.dates import format_date, get_day_names
from babel.numbers import format_currency, format_decimal

from interclub.core.language import _, locale, ngettext, wording
from interclub.rules.common.deadline import Deadline, is_undated
from interclub.rules.common.results import Result
from interclub.rules.common.time_control import Period, TimeControl


def euros(cents: int) -> str:
    """In the league's currency, which is counted in hundredths whatever it is."""
    return _amount(cents, wording.current().currency, locale())


@lru_cache(maxsize=1024)
def _amount(cents: int, currency: str, locale: str) -> str:
    return format_currency(Decimal(cents) / 100, currency, locale=locale, currency_digits=False)


def number(value: int) -> str:
    return format_decimal(value, locale=locale())


def average(value: float) -> str:
    """Of ratings, which are written without grouping."""
    return format_decimal(value, "0" if value == round(value) else "0.00", locale=locale())


def hundredths(value: int, *, signed: bool = False) -> str:
    return format_decimal(Decimal(value) / 100, "+0.00;\N{MINUS SIGN}0.00" if signed else "0.00", locale=locale())


def points(halves: int) -> str:
    return quarters(halves / 2)


def quarters(value: float) -> str:
    """A number that is counted in quarters at the finest, such as match points."""
    whole, rest = divmod(round(abs(value) * 4), 4)
    text = f"{whole or ''}{'¼½¾'[rest - 1]}" if rest else str(whole)
    return "\N{MINUS SIGN}" + text if value < 0 else text


def score(halves: tuple[int, int]) -> str:
    return "–".join(map(points, halves))


def result(value: Result | None) -> str:
    return score(value.halves) + (" F" if value.is_forfeit else "") if value else ""


def time_control(control: TimeControl) -> str:
    text, *later = map(_period, control.periods)
    for period in later:
        text = _("%(first)s, then %(next)s", first=text, next=period)
    if not control.increment:
        return text
    return ngettext(
        "%(time)s, with %(num)s second added per move from move 1",
        "%(time)s, with %(num)s seconds added per move from move 1",
        control.increment,
        time=text,
    )


def _period(period: Period) -> str:
    minutes = ngettext("%(num)s minute", "%(num)s minutes", period.minutes)
    if period.moves is None:
        return minutes
    return ngettext("%(time)s for %(num)s move", "%(time)s for %(num)s moves", period.moves, time=minutes)


def _date(value: date, pattern: str) -> str:
    """German writes the day as an ordinal, with a full stop."""
    if is_undated(value):
        return _("no date yet")
    return format_date(value, pattern.replace("d ", "d. ") if locale().startswith("de") else pattern, locale=locale())


def day(value: date) -> str:
    return _date(value, "EEE d MMM y")


def days(values: Iterable[date]) -> str:
    """Each once, in order."""
    return ", ".join(map(day, sorted(set(values))))


def short_day(value: date) -> str:
    return _date(value, "d MMM")


def month(value: date) -> str:
    return _date(value, "LLLL y")


def weekday(number: int) -> str:
    """As `date.weekday` counts."""
    return str(get_day_names("wide", locale=locale())[number])


def moment(value: datetime, zone: ZoneInfo) -> str:
    local = value.astimezone(zone)
    return day(local) if is_undated(local) else f"{_date(local, 'EEE d MMM')}, {local:%H:%M}"


def deadline(value: Deadline, zone: ZoneInfo) -> str:
    """Midnight is named with the day that it ends: "Monday 00:00" gets read as Monday night."""
    if value.inclusive:
        return _("by %(moment)s", moment=moment(value.at, zone))
    local = value.at.astimezone(zone)
    if (local.hour, local.minute) != (0, 0):
        return _("before %(moment)s", moment=moment(value.at, zone))
    evening = date.fromordinal(local.toordinal() - 1)
    return _("before midnight on %(day)s", day=_date(evening, "EEE d MMM"))
