"""The dates of a TRF: its first and last day (042, 052) and its rounds' (132), however a program writes them."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from itertools import pairwise
from typing import Any, NamedTuple

from interclub.core.files import cells
from interclub.core.language import _, figures
from interclub.events.formats.trf import layout
from interclub.events.formats.trf.layout import Span
from interclub.events.formats.trf.lines import TrfLine

CODES = (*layout.DATES, "132")
#: The first two-digit year that is of the last century.
CENTURY_PIVOT = 70
#: A reading that spreads a tournament over more days is the less likely one.
MAX_DAYS = 400

_TIME = re.compile(r"(,?\s+|T)[0-9]{1,2}:[0-9]{2}.*?(?= [0-9]{4}$|$)")
#: A year, perhaps with its month or its season.
_NO_DAY = re.compile(r"([^\W\d]+\.? |[0-9]{1,2}[/.-])?[0-9]{4}([/.-]([0-9]{1,2}|\?\?)([/.-](00|\?\?))?)?")
_SHORT = re.compile(r"([0-9]{1,2})[/.-]([0-9]{1,2})[/.-]([0-9]{1,2})")
_ROUND_DATE = re.compile(r"[0-9]{4}[/.-][0-9]{2}[/.-][0-9]{2}|/ +/|\S+")


class _Date(NamedTuple):
    """The two readings differ only for a year of two digits. None is no day in the calendar."""

    line: TrfLine
    span: Span
    round: int
    year_first: date | None
    day_first: date | None

    def read(self, year_first: bool) -> date | None:
        return self.year_first if year_first else self.day_first


def read_dates(lines: Sequence[TrfLine]) -> dict[str, Any]:
    """Reads the `start`, `end` and `round_dates` of a `Trf`. ValidationProblems and notes go to the lines."""
    found = [
        _Date(line, span, round_, *_readings(span.of(line.text)))
        for line in lines
        for round_, span in _spans(line).items()
        if re.search(r"[1-9A-Za-z]", span.of(line.text))
    ]
    misfits = _misfit(found, year_first=True), _misfit(found, year_first=False)
    year_first = _by_custom(found) if misfits[0] == misfits[1] else misfits[0] < misfits[1]
    days: dict[tuple[str, int], date] = {}
    for one in found:
        if (day := one.read(year_first)) is None and _NO_DAY.fullmatch(one.span.of(one.line.text).strip()):
            one.line.note(_("names no single day, so its date was not read"))
        elif day is None:
            one.line.refuse(one.span, _("must have a date such as 2016-09-25 or 25/09/2016"))
        elif days.setdefault((layout.CODE.of(one.line.text), one.round), day) != day:
            one.line.refuse(layout.CODE, _("comes twice with different values; a file holds one tournament"))
    rounds = range(1, max((round_ for _code, round_ in days), default=0) + 1)
    dates = {name: days.get((code, 0)) for code, name in layout.DATES.items()}
    return {**dates, "round_dates": tuple(days.get(("132", round_)) for round_ in rounds)}


def _spans(line: TrfLine) -> dict[int, Span]:
    """By round, or 0 for a line with one date. Dates that are not in their rounds' columns count from round 1."""
    if layout.CODE.of(line.text) in layout.DATES:
        return {0: Span(layout.CODE.last + 1, len(line.text))}
    spans = [Span(word.start() + 1, word.end()) for word in _ROUND_DATE.finditer(line.text, layout.CODE.last)]
    rounds = [round((span.first - layout.ROUND_DATE.first) / layout.ROUND_WIDTH) + 1 for span in spans]
    if all(after.first - before.last <= layout.ROUND_DATE.width for before, after in pairwise(spans)):
        return dict(enumerate(spans, max([1, *rounds[:1]])))
    if rounds[0] < 1 or len(set(rounds)) < len(rounds):
        line.refuse(spans[0], _("must have each date in the columns of its round, from column 92"))
        return {}
    return dict(zip(rounds, spans, strict=True))


def _misfit(dates: Sequence[_Date], *, year_first: bool) -> tuple[int, bool, bool, int]:
    """The format has the year first, but programs also write it last. A file's dates fit together in one order."""
    days = [day for one in dates if (day := one.read(year_first))]
    spread = (max(days) - min(days)).days if days else 0
    ordered = sorted(dates, key=lambda one: (layout.CODE.of(one.line.text) == "052", one.round))
    first, last = (ordered[index].read(year_first) if ordered else None for index in (0, -1))
    return len(dates) - len(days), spread > MAX_DAYS, bool(first and last and first > last), spread


def _by_custom(dates: Sequence[_Date]) -> bool:
    """Whether the year is first, where both orders fit. FIDE and the federation put it first, with slashes."""
    one = next((one for one in dates if not one.round and one.year_first != one.day_first), None)
    if one is None or not (one.year_first and one.day_first):
        return True
    year_first = "/" in one.span.of(one.line.text)
    taken, other = map(figures.day, (one.year_first, one.day_first) if year_first else (one.day_first, one.year_first))
    one.line.note(_("was read as %(one)s; if it is %(other)s, write the year with four digits", one=taken, other=other))
    return year_first


def _readings(text: str) -> tuple[date | None, date | None]:
    text = re.sub(r"(?<=[0-9][./]) (?=[0-9])", "", _TIME.sub("", text.strip())).removesuffix(".")
    if short := _SHORT.fullmatch(text):
        first, month, last = map(int, short.groups())
        return _day(first, month, last), _day(last, month, first)
    if named := cells.with_month_name(text):
        return _day(*named), _day(*named)
    day = _month_first(text)
    with suppress(ValueError):
        day = cells.day(text)
    return day, day


def _day(year: int, month: int, day: int) -> date | None:
    if year < 100:
        year += 1900 if year >= CENTURY_PIVOT else 2000
    try:
        return date(year, month, day) if year in cells.YEARS else None
    except ValueError:
        return None


def _month_first(text: str) -> date | None:
    """Only counts where the day cannot be first, as in 03/14/2026."""
    parts = re.fullmatch(r"([0-9]{1,2})/([0-9]{1,2})/([0-9]{4})", text)
    return _day(int(parts[3]), int(parts[1]), int(parts[2])) if parts else None
