"""The kinds of value that a rulebook's settings take."""

import re
from contextlib import suppress
from datetime import date, time
from decimal import Decimal
from fractions import Fraction
from typing import Annotated

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, PlainValidator

from interclub.errors import translatable

#: Match points. They come in halves, which a float holds exactly; `tidy` keeps a whole number an int.
Points = int | float


def tidy(points: float) -> Points:
    """So that 3 is never shown or stored as 3.0."""
    return int(points) if points == int(points) else points


def cents(euros: object) -> int:
    if isinstance(euros, bool) or not isinstance(euros, int | float):
        raise ValueError(translatable("must be an amount, such as 12.50"))
    amount = Decimal(str(euros)) * 100
    if not amount.is_finite() or not 0 <= amount < 10**9 or amount % 1:
        raise ValueError(translatable("must be zero or more, with two decimals at most"))
    return int(amount)


def _halves(points: object) -> int:
    if isinstance(points, bool) or not isinstance(points, int | float) or not abs(points) <= 10_000 or points * 2 % 1:
        raise ValueError(translatable("must be a whole or half number, such as 1 or 0.5"))
    return int(points * 2)


def match_points(points: object) -> Points:
    if (halves := _halves(points)) < 0:
        raise ValueError(translatable("must be zero or more"))
    return tidy(halves / 2)


def _month_day(text: str) -> str:
    with suppress(ValueError):
        if re.fullmatch(r"\d\d-\d\d", text) and date.fromisoformat(f"2001-{text}"):
            return text
    raise ValueError(translatable("must be a month and a day, such as 01-03"))


def _wall_clock(value: object) -> time:
    """Left to itself, pydantic reads 14 as fourteen seconds past midnight, and keeps an offset."""
    with suppress(ValueError):
        clock = time.fromisoformat(value) if isinstance(value, str) else value
        if isinstance(clock, time) and not clock.tzinfo:
            return clock
    raise ValueError(translatable('must be a time of day with no offset, such as "14:00"'))


def _share(value: object) -> object:
    """Fraction would work out every digit of "1e999999999"."""
    if isinstance(value, str) and re.search(r"e[-+]?[\d_]{4}", value, re.I):
        raise ValueError(translatable('must be a share, such as "1/2"'))
    return value


def written_share(value: object) -> Fraction | None:
    """For a setting that takes a share or something else: None unless it is a text such as "1/2"."""
    if isinstance(value, str) and re.fullmatch(r"[0-9]{1,3}(/[1-9][0-9]{0,2})?", value) and Fraction(value) <= 1:
        return Fraction(value)
    return None


def is_count(value: object) -> bool:
    return type(value) is int and 0 <= value <= 100_000


WallClock = Annotated[time, BeforeValidator(_wall_clock)]
Cents = Annotated[int, BeforeValidator(cents)]
Tariff = Annotated[tuple[Cents, ...], BeforeValidator(lambda value: value if isinstance(value, list) else [value])]
Count = Annotated[int, Field(ge=0, le=10_000, strict=True)]
Positive = Annotated[int, Field(ge=1, le=10_000, strict=True)]
Share = Annotated[Fraction, Field(ge=0, le=1), BeforeValidator(_share)]
MonthDay = Annotated[str, AfterValidator(_month_day)]
MatchPoints = Annotated[Points, PlainValidator(match_points)]
#: Board points, written as 0.5 and kept as half-points.
Halves = Annotated[int, BeforeValidator(lambda value: int(match_points(value) * 2))]
SignedHalves = Annotated[int, BeforeValidator(_halves)]


class RulebookSection(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")
