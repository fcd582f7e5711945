"""The rulebook's settings, and how its TOML text becomes them.

Seasons pin the text that they were created with, so a setting that is added later needs a default.
"""

import re
import tomllib
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from enum import StrEnum
from fractions import Fraction
from functools import cached_property
from typing import Annotated, Any, Literal, Self
from zoneinfo import ZoneInfo

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator

from interclub.errors import UserError, translatable
from interclub.rules.common.deadline import Deadline
from interclub.rules.common.time_control import Period, TimeControl
from interclub.rules.league.codes import Code


class RulebookError(UserError):
    """A rulebook that cannot be used; the message names the key."""


def _cents(euros: object) -> int:
    if isinstance(euros, bool) or not isinstance(euros, int | float):
        raise ValueError(translatable("must be an amount in euros, such as 12.50"))
    cents = Decimal(str(euros)) * 100
    if not cents.is_finite() or not 0 <= cents < 10**9 or cents % 1:
        raise ValueError(translatable("must be zero or more, in whole cents"))
    return int(cents)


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


WallClock = Annotated[time, BeforeValidator(_wall_clock)]
Cents = Annotated[int, BeforeValidator(_cents)]
Tariff = Annotated[tuple[Cents, ...], BeforeValidator(lambda value: value if isinstance(value, list) else [value])]
Count = Annotated[int, Field(ge=0, le=10_000, strict=True)]
Positive = Annotated[int, Field(ge=1, le=10_000, strict=True)]
Share = Annotated[Fraction, Field(ge=0, le=1), BeforeValidator(_share)]
MonthDay = Annotated[str, AfterValidator(_month_day)]


class RulebookSection(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Limit(RulebookSection):
    """A deadline relative to the day of a match."""

    day: Annotated[int, Field(ge=-365, le=365, strict=True)]
    by: WallClock | None = None
    before: WallClock | None = None

    @model_validator(mode="after")
    def _has_one_time(self) -> Self:
        if (self.by is None) == (self.before is None):
            raise ValueError(translatable("needs either `by` or `before`"))
        return self


class TieBreak(StrEnum):
    BOARD_POINTS = "board-points"
    PLAY_OFF = "play-off"
    SONNEBORN_BERGER_MATCH = "sonneborn-berger-match"
    SONNEBORN_BERGER_BOARD = "sonneborn-berger-board"


class Weekday(StrEnum):
    MONDAY = "monday"
    TUESDAY = "tuesday"
    WEDNESDAY = "wednesday"
    THURSDAY = "thursday"
    FRIDAY = "friday"
    SATURDAY = "saturday"
    SUNDAY = "sunday"

    @property
    def number(self) -> int:
        """As `date.weekday` counts."""
        return list(Weekday).index(self)


class Matches(RulebookSection):
    #: On which a new season proposes its rounds.
    weekday: Weekday = Weekday.SUNDAY
    start: WallClock
    home_has_white: Literal["odd", "even"]


class Tables(RulebookSection):
    win: Count
    draw: Count
    loss: Count
    tie_breaks: tuple[TieBreak, ...]


class AdditionWindow(RulebookSection):
    """Both days are included. Without `filed_from`, it is open until `filed_by`."""

    filed_from: MonthDay | None = None
    filed_by: MonthDay
    play_from: MonthDay


class Additions(RulebookSection):
    nationality: str | None = None
    affiliated_after: MonthDay | None = None
    unrated_only: bool = True
    at_the_end: bool = True
    windows: tuple[AdditionWindow, ...]


class Lists(RulebookSection):
    adjustment: Count
    one_span: bool = False
    base_floor: Count
    lowest_rating: Count = 0
    free_titulars: bool = False
    unrated_minimum: Count
    unrated_maximum: Count
    late_fine: Cents
    correction_fine: Cents
    additions: Additions

    @model_validator(mode="after")
    def _has_room_for_the_unrated(self) -> Self:
        if self.unrated_minimum > self.unrated_maximum:
            raise ValueError(translatable("`unrated_minimum` must not exceed `unrated_maximum`"))
        return self


class Lineups(RulebookSection):
    averages_not_compared: tuple[frozenset[int], ...]
    #: Whether a reserve above the cap costs the board fine, beside the game.
    reserve_cap_fined: bool = True


class Forfeits(RulebookSection):
    minimum_present: Share
    team_notice_hours: Count
    unannounced_factor: Positive
    compensation: Share


class Results(RulebookSection):
    boards: Limit
    signature: Limit
    confirmation: Limit
    last_hour: Limit
    fined_from: Literal["each-step", "last-hour"]
    late_fine: Cents
    wrong_data_fine: Cents
    wrong_data_article: str


class ReviewRules(RulebookSection):
    plea_days: Count
    lapse_days: Count
    largest_fine: Cents
    sanctions_article: str


class Preparation(RulebookSection):
    transfers_from: MonthDay
    transfers_until: MonthDay
    calendar_notice_days: Count
    objection_days: Count
    duty_request_days: Count
    duty_players: Positive
    duty_first_team_only: bool = False
    #: Whether two teams of a club whom the table pairs later must play before round 1.
    derbies_before_round_1: bool = False
    central_divisions: frozenset[int]


class Calendar(RulebookSection):
    """The defaults are for seasons that were pinned without this section."""

    #: What a new season proposes: entries open, entries close, lists open, lists are due.
    sign_up: tuple[MonthDay, MonthDay, MonthDay, MonthDay] | None = None
    #: A Berger table of at most this many places is played twice.
    double_up_to: Annotated[int, Field(ge=0, le=100, multiple_of=2, strict=True)] = 0

    def legs(self, places: int) -> int:
        return 2 if places <= self.double_up_to else 1


class Arbiters(RulebookSection):
    """The defaults are for seasons that were pinned without this section."""

    divisions: frozenset[int] = frozenset({1})
    match_hours: Positive = 6
    day_allowance: Cents = 0
    kilometre_allowance: Cents = 0


class ClockPeriod(RulebookSection):
    minutes: Positive
    moves: Positive | None = None


def _end_with_the_game(periods: tuple[ClockPeriod, ...]) -> tuple[ClockPeriod, ...]:
    if not periods or periods[-1].moves or not all(period.moves for period in periods[:-1]):
        raise ValueError(translatable("needs `moves` in each period but the last, which is for the rest of the game"))
    return periods


Periods = Annotated[tuple[ClockPeriod, ...], AfterValidator(_end_with_the_game)]


def _control(periods: Periods, increment: int = 0) -> TimeControl:
    return TimeControl(tuple(Period(period.minutes, period.moves) for period in periods), increment)


class ClockRules(RulebookSection):
    periods: Periods
    #: Seconds per move.
    increment: Count = 0
    default_minutes: Count
    #: On an analogue clock, at the request of a visually impaired player.
    impaired_periods: Periods | None = None

    @property
    def control(self) -> TimeControl:
        return _control(self.periods, self.increment)

    @property
    def impaired(self) -> TimeControl | None:
        return _control(self.impaired_periods) if self.impaired_periods else None


class HallRules(RulebookSection):
    person_in_charge: bool = False
    board: bool = False


class PressRules(RulebookSection):
    """The mail goes out at a division's `team_score`."""

    #: One that could not go out in this time is no news any more, and is dropped.
    within_hours: Positive


class GamesRules(RulebookSection):
    divisions: frozenset[int]
    days: Count
    #: Before they are due; with 0 the host is told only once they are overdue.
    reminder_days: Count = 0


class Disputes(RulebookSection):
    reserve_days: Count
    reserve_in_working_days: bool = False
    arbiter_appeal_working_days: Count
    holidays: str
    complaint_days: Count
    #: Whether they count from the facts, and not from the end of the competition.
    complaint_from_facts: bool = False
    commission_days: Count
    commission_deposit: Cents


class ClosingRules(RulebookSection):
    """The defaults are for seasons that were pinned without this section."""

    one_team_per_club: frozenset[int] = frozenset({1})
    double_drop_from: frozenset[int] = frozenset({1, 2, 3})
    double_drop: Positive = 2
    step_down_seasons: Count = 2
    #: Whether a club that drops a team above its lowest division has stepped its next team down.
    withdrawal_steps_down: bool = False
    teams_fewer: Count = 1
    play_off_matches: Count = 3
    #: Whether three or more level teams may play a Hutton event.
    hutton_play_off: bool = False
    cup_places: Count = 6
    #: The divisions whose teams must match their places before the movements are final.
    balanced: frozenset[int] = frozenset()


class Division(RulebookSection):
    name: str
    boards: Annotated[int, Field(ge=1, le=50)]
    series_size: Annotated[int, Field(ge=2, le=100)]
    promoted: Count
    relegated: Count
    #: For the whole division: the best of those just under the promotion line, and the worst just above the other.
    extra_promoted: Count = 0
    extra_relegated: Count = 0
    #: A fixed number of series; with 0 the division keeps the places that it has.
    series: Count = 0
    #: Places that are not filled next season.
    byes: Count = 0
    entry_fee: Cents
    prizes: tuple[Cents, ...]
    announced: Tariff
    unannounced: Tariff
    board_notice: Limit
    team_score: Limit | None = None
    #: The rounds of the common calendar that a new season proposes to leave out.
    skips: frozenset[Positive] = frozenset()
    #: Where titulars are freely chosen; without it, a team has as many as it has boards.
    most_titulars: Positive | None = None
    reserve_cap: Positive | None = None
    order_tolerance: Count = 0

    @model_validator(mode="after")
    def _has_room_for_a_full_team(self) -> Self:
        if self.most_titulars is not None and self.most_titulars < self.boards:
            raise ValueError(translatable("`most_titulars` must not be less than `boards`"))
        return self

    @model_validator(mode="after")
    def _has_a_fine_per_board(self) -> Self:
        if len(self.announced) not in (1, self.boards):
            raise ValueError(translatable("`announced` needs one amount, or one for each board"))
        if len(self.unannounced) not in (1, self.boards):
            raise ValueError(translatable("`unannounced` needs one amount, or one for each board"))
        return self

    def may_go_up(self, place: int) -> bool:
        return bool(self.extra_promoted) and place == self.promoted + 1

    def may_go_down(self, place: int, last_safe: int) -> bool:
        """However small its series, no winner or promoted team does."""
        return bool(self.extra_relegated) and place == last_safe > max(self.promoted + bool(self.extra_promoted), 1)

    def board_fine(self, board: int, *, announced: bool) -> int:
        tariff = self.announced if announced else self.unannounced
        return tariff[min(board, len(tariff)) - 1]


class Rulebook(RulebookSection):
    """Amounts are in cents."""

    # With the length in the pattern, pydantic would compile all of Unicode's letters 60 times, into about 4 MB.
    name: Annotated[str, Field(pattern=r"^[\w-]+$", max_length=60)]
    timezone: ZoneInfo
    #: The dotted keys of the settings that no official text confirms.
    unconfirmed: tuple[str, ...] = ()
    #: Whether they cost nothing until the season confirms them. Seasons that were pinned without this apply them.
    confirm_first: bool = False
    matches: Matches
    tables: Tables
    lists: Lists
    lineups: Lineups
    forfeits: Forfeits
    results: Results
    review: ReviewRules
    preparation: Preparation
    calendar: Calendar = Calendar()
    arbiters: Arbiters = Arbiters()
    clock: ClockRules | None = None
    hall: HallRules | None = None
    press: PressRules | None = None
    games: GamesRules | None = None
    disputes: Disputes
    closing: ClosingRules = ClosingRules()
    divisions: Annotated[dict[int, Division], Field(min_length=1)]
    articles: dict[Code, str]

    @property
    def extends_by_date(self) -> bool:
        """Whether a whole round's extension goes by the common round: only if the rules provide for short series.

        Otherwise it goes by each series' own number, on which the stored rulings of such seasons depend.
        """
        return bool(self.calendar.double_up_to) or any(division.skips for division in self.divisions.values())

    def article(self, code: Code) -> str:
        return self.articles.get(code, "")

    def moment(self, day: date, at: time = time.min) -> datetime:
        """A wall-clock time of the league, in UTC, so that sums and comparisons survive a clock change."""
        return datetime.combine(day, at, self.timezone).astimezone(UTC)

    def day_of(self, moment: datetime) -> date:
        return moment.astimezone(self.timezone).date()

    def end_of(self, day: date, days_later: int = 0) -> datetime:
        """The first moment that is no longer on that day."""
        return self.moment(day + timedelta(days=days_later + 1))

    def deadline(self, limit: Limit, match_day: date) -> Deadline:
        at = limit.by or limit.before or time.min
        return Deadline(self.moment(match_day + timedelta(days=limit.day), at), inclusive=limit.by is not None)


@dataclass(frozen=True)
class PinnedRulebook:
    """A rulebook's text and a season's overrides of it (plain JSON values), as the season keeps them."""

    text: str
    overrides: Mapping[str, Any] = field(default_factory=dict)

    @cached_property
    def rulebook(self) -> Rulebook:
        try:
            written = tomllib.loads(self.text)
        except (ValueError, RecursionError) as error:
            raise RulebookError(f"The rulebook is not valid TOML: {error}") from error
        try:
            return Rulebook.model_validate(_merged(written, self.overrides))
        except ValidationError as error:
            problems = (f"{'.'.join(map(str, problem['loc']))}: {problem['msg']}" for problem in error.errors())
            raise RulebookError(f"The rulebook is invalid: {'; '.join(problems)}") from error

    @cached_property
    def doubted(self) -> tuple[str, ...]:
        """The unconfirmed settings that the season does not set itself. It confirms all with `unconfirmed = []`."""
        return tuple(key for key in self.rulebook.unconfirmed if not _sets(self.overrides, key))

    @property
    def awaits_confirmation(self) -> bool:
        """Until then no finding is upheld or charged, and the season is not closed."""
        return self.rulebook.confirm_first and bool(self.doubted)

    def confirmed(self) -> "PinnedRulebook":
        return PinnedRulebook(self.text, {**self.overrides, "unconfirmed": []}) if self.doubted else self


def _sets(table: object, key: str) -> bool:
    name, _dot, rest = key.partition(".")
    return isinstance(table, Mapping) and name in table and (not rest or _sets(table[name], rest))


def _merged(base: Mapping[str, Any], overrides: Mapping[str, Any]) -> dict[str, Any]:
    merged = dict(base)
    if overrides.keys() & {"by", "before"}:  # one replaces the other
        merged = {key: value for key, value in base.items() if key not in ("by", "before")}
    for key, value in overrides.items():
        both_are_tables = isinstance(value, Mapping) and isinstance(base.get(key), Mapping)
        merged[key] = _merged(base[key], value) if both_are_tables else value
    return merged
