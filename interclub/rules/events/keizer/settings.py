"""The ladder's numbers."""

from datetime import date, time
from fractions import Fraction
from typing import Annotated, Self

from pydantic import AfterValidator, Field, model_validator

from interclub.errors import translatable
from interclub.rules.events.settings import MAX_ROUNDS, PresetSection
from interclub.rules.events.swiss.sheet import Edition

Count = Annotated[int, Field(ge=0, le=MAX_ROUNDS)]
Limit = Annotated[int, Field(ge=1, le=MAX_ROUNDS)]
Percent = Annotated[int, Field(ge=0, le=100)]
Value = Annotated[int, Field(ge=0, le=10_000)]
Passes = Annotated[int, Field(ge=0, le=10)]
A_COMMON_YEAR, A_LEAP_YEAR = 2001, 2004


def _day_of_year(text: str) -> str:
    try:
        return f"{date.fromisoformat(f'{A_LEAP_YEAR}-{text}'):%m-%d}"
    except ValueError:
        raise ValueError(translatable('must be a month and a day, such as "12-25"')) from None


DayOfYear = Annotated[str, AfterValidator(_day_of_year)]


class Keizer(PresetSection):
    """config/events/keizer.toml explains each."""

    holidays: Annotated[tuple[DayOfYear, ...], Field(max_length=100)] = ()
    holiday_notice_days: Count = 14

    report_until: time = time(18)
    game_lost_at: time = time(20, 30)
    forfeit_at: time = time(21)
    unannounced_allowed: Count = 1

    top_value: Value = 110
    value_step: Value = 1
    players_per_value: Limit = 2
    lowest_value: Value = 1
    passes: Annotated[Passes, Field(ge=1)] = 1
    final_passes: Passes = 1

    most_meetings: Limit = 2
    meetings_per_period: Limit = 1
    rounds_between: Count = 4
    period_end_month: Annotated[int, Field(ge=1, le=12)] = 1
    period_end_day: Annotated[int, Field(ge=1, le=31)] = 15
    colour_balance: Limit = 2
    colour_run: Limit = 2
    most_byes: Limit = 1
    bye_exempt: Value = 25
    swiss_rounds: Count = 3
    accelerated_rounds: Count = 2
    edition: Edition = "2026"

    floor: Fraction = Fraction(1, 3)
    bye_bonus: Percent = 15
    notified_deduction: Percent = 15
    paid_absences: Count = 5
    paid_percent: Percent = 20
    unpaid_least: Percent = 40
    unpaid_most: Percent = 60
    pays_before_entry: bool = True

    outsider_top_value: Value = 110
    outsider_above: Value = 2000
    outsider_class: Annotated[Value, Field(ge=1)] = 100
    outsider_step: Value = 3
    outsider_lowest_value: Value = 80

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        try:
            date(A_COMMON_YEAR, self.period_end_month, self.period_end_day)
        except ValueError:
            raise ValueError(translatable("The first period must end on a day that every year has.")) from None
        if not 0 <= self.floor <= 1:
            raise ValueError(translatable("The least share of the own value must lie between 0 and 1."))
        if self.unpaid_least > self.unpaid_most or self.lowest_value > self.top_value:
            raise ValueError(translatable("A lower bound cannot be above its upper bound."))
        if any(moment.tzinfo for moment in (self.report_until, self.game_lost_at, self.forfeit_at)):
            raise ValueError(translatable("Give times without a time zone, such as 18:00."))
        return self

    def is_holiday(self, day: date) -> bool:
        """Art. 3.4.a."""
        return f"{day:%m-%d}" in self.holidays

    def value_at(self, place: int) -> int:
        """Art. 5.3. Places count from 0."""
        return max(self.lowest_value, self.top_value - place // self.players_per_value * self.value_step)

    def outsider_value(self, rating: int) -> int:
        """The table of art. 8.13."""
        classes_down = max(0, (self.outsider_above - rating) // self.outsider_class + 1)
        return max(self.outsider_lowest_value, self.outsider_top_value - classes_down * self.outsider_step)

    def period_end(self, start: date) -> date:
        """Art. 5.5: the last day of the first period, for a season that starts on that day."""
        end = date(start.year, self.period_end_month, self.period_end_day)
        return end if end >= start else end.replace(year=start.year + 1)
