"""The numbers of the rating, and what follows from them alone."""

from datetime import date
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

Count = Annotated[int, Field(ge=0, le=9999, strict=True)]
Positive = Annotated[int, Field(ge=1, le=9999, strict=True)]
Month = Annotated[int, Field(ge=1, le=12, strict=True)]


def _from_zero(steps: tuple[tuple[int, int], ...]) -> tuple[tuple[int, int], ...]:
    if all(lowest for lowest, _value in steps):
        raise ValueError("one step must start at 0")
    return steps


#: From a rating upwards, a value.
Steps = Annotated[tuple[tuple[Count, Positive], ...], AfterValidator(_from_zero)]


def _step(steps: Steps, rating: int) -> int:
    return max(step for step in steps if step[0] <= rating)[1]


def months_before(day: date, months: int) -> date:
    year, month = divmod(12 * day.year + day.month - 1 - months, 12)
    return date(year, month + 1, 1)


class RatingRules(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    list_months: Annotated[tuple[Month, ...], Field(min_length=1)]
    category_month: Month
    categories: dict[str, Count]
    provisional_games: Positive
    established_games: Positive
    k_by_games: tuple[tuple[Positive, Positive], ...]
    k_by_rating: Steps
    floor: Count
    cap: Positive
    recalculation_games: Positive
    recalculation_change: Count
    starting_games: Steps
    federation: str
    minutes: Steps
    late_months: Count
    # Lists that are stored lack these.
    rounds_per_day: Positive = 3
    hours_per_day: Positive = 12
    return_days: Count = 30
    youth_return_days: Count = 7
    reminder_days: tuple[Count, ...] = (7, 1)

    def k(self, games: int, rating: int) -> int:
        """Art. 10.f.2, for a player who has that many games behind them."""
        early = [step for step in self.k_by_games if games < step[0]]
        return min(early)[1] if early else _step(self.k_by_rating, rating)

    def category(self, rating: int | None) -> str:
        """Art. 10.b."""
        reached = [(lowest, name) for name, lowest in self.categories.items() if rating and lowest <= rating]
        return max(reached)[1] if reached else ""

    def games_credited(self, rating: int) -> int:
        """Art. 10.h."""
        return _step(self.starting_games, rating)

    def minutes_needed(self, highest_rating: int) -> int:
        """Art. 12.a."""
        return _step(self.minutes, highest_rating)

    def list_after(self, day: date) -> date:
        """Art. 10.a."""
        return min(one for one in self._list_days(day) if one > day)

    def list_in_force(self, day: date) -> date:
        return max(one for one in self._list_days(day) if one <= day)

    def _list_days(self, around: date) -> list[date]:
        return [date(around.year + years, month, 1) for years in (-1, 0, 1) for month in self.list_months]
