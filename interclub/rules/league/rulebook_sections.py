"""The tables of a rulebook, each with neutral defaults. `rulebook` puts them together."""

import re
from datetime import time
from enum import StrEnum
from fractions import Fraction
from typing import Annotated, Literal, Self

from pydantic import (
    AfterValidator,
    Field,
    PlainValidator,
    model_validator,
)

from interclub.errors import translatable
from interclub.rules.common.time_control import Period, TimeControl
from interclub.rules.league.rulebook_values import (
    Cents,
    Count,
    Halves,
    MatchPoints,
    MonthDay,
    Points,
    Positive,
    RulebookSection,
    Share,
    SignedHalves,
    WallClock,
    match_points,
    written_share,
)

#: The most teams that a series can have.
MAX_SERIES_SIZE = 100
#: How often generated fixtures can pair two teams.
MAX_LEGS = 4


def _colours(pattern: str) -> str:
    if not re.fullmatch(r"[WB]{1,50}", pattern):
        raise ValueError(translatable('must be a pattern of W and B, such as "BW" or "WBBW"'))
    return pattern


def _keep_from(value: object) -> object:
    if value != "last-round" and (value := written_share(value)) is None:
        raise ValueError(translatable('must be a share such as "1/2", or "last-round"'))
    return value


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
    DIFFERENCE = "difference"
    BERLIN = "berlin"
    TOP_BOARD = "top-board"
    ELIMINATION = "elimination"
    LOT = "lot"
    LOWEST_RATING = "lowest-rating"
    YOUNGEST = "youngest"
    DIRECT_MATCH_POINTS = "direct-match-points"
    DIRECT_BOARD_POINTS = "direct-board-points"
    DIRECT_DIFFERENCE = "direct-difference"
    DIRECT_BERLIN = "direct-berlin"

    @classmethod
    def _missing_(cls, value: object) -> "TieBreak | None":
        return cls.SONNEBORN_BERGER_MATCH if value == "sonneborn-berger" else None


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
    weekday: Weekday = Weekday.MONDAY
    start: WallClock = time(19, 30)
    #: The home team's, from board 1; the pattern repeats.
    colours: Annotated[str, AfterValidator(_colours)] = "WB"


class GamePoints(RulebookSection):
    """What a board scores, in half-points."""

    win: Halves = 2
    draw: Halves = 1
    loss: Halves = 0
    absent: SignedHalves = 0
    #: For an absence above a board that was played; by default as any other.
    absent_above: SignedHalves | None = None

    @property
    def is_usual(self) -> bool:
        return (self.win, self.draw, self.loss, self.absent, self.absent_above or 0) == (2, 1, 0, 0, 0)


class Tables(RulebookSection):
    win: MatchPoints = 2
    draw: MatchPoints = 1
    loss: MatchPoints = 0
    #: For a team that forfeits the match.
    forfeit: Annotated[Points | Literal["loss"], PlainValidator(lambda v: v if v == "loss" else match_points(v))] = 0
    win_by: Literal["more", "over-half"] = "more"
    tie_breaks: tuple[TieBreak, ...] = (TieBreak.BOARD_POINTS,)


class AdditionWindow(RulebookSection):
    """Both days are included. Without `filed_from`, it is open until `filed_by`."""

    filed_from: MonthDay | None = None
    filed_by: MonthDay
    play_from: MonthDay


class Additions(RulebookSection):
    nationality: str | None = None
    affiliated_after: MonthDay | None = None
    unrated_only: bool = False
    at_the_end: bool = False
    windows: tuple[AdditionWindow, ...] = ()
    #: In place of windows.
    any_time: bool = False
    #: From the filing until the player may play.
    waiting_days: Count = 0


class Lists(RulebookSection):
    #: With `team`, the list names each player's team, and all of them are its nominees.
    squad: Literal["club", "team"] = "club"
    #: The most players of a club's list, or of a team's.
    size: Positive | None = None
    #: With `filed`, the adjusted ratings only keep the club's own order.
    order: Literal["rating", "filed"] = "rating"
    #: How many belong to each team; by default as many as it has boards.
    nominees: Count | None = None
    shared_ratings: bool = True
    adjustment: Count = 0
    one_span: bool = False
    base_floor: Count = 0
    lowest_rating: Count = 0
    free_titulars: bool = False
    unrated_minimum: Count = 500
    unrated_maximum: Count = 3000
    late_fine: Cents = 0
    correction_fine: Cents = 0
    additions: Additions = Additions()

    @property
    def adjusts(self) -> bool:
        """Otherwise an adjusted rating is no rating, and no reader sees it: see `lists.shown_rating`."""
        return self.order == "rating"

    @property
    def chooses_nominees(self) -> bool:
        """Otherwise they follow from the order of the list."""
        return self.free_titulars or self.squad == "team"

    @model_validator(mode="after")
    def _has_room_for_the_unrated(self) -> Self:
        if self.unrated_minimum > self.unrated_maximum:
            raise ValueError(translatable("`unrated_minimum` must not exceed `unrated_maximum`"))
        return self


class Forfeits(RulebookSection):
    #: With fewer of its players a team forfeits the match. By default one is enough.
    minimum_present: Share | None = None
    #: The opponent's board points for it; by default a win on every board.
    score: Halves | None = None
    #: Deducted for it.
    match_points: MatchPoints = 0
    #: The match is played again, once; the fine and the deduction stand.
    replay: bool = False
    #: The team is excluded once it has forfeited so many matches.
    excluded_after: Positive | None = None
    #: By default the sum of the announced fines of its boards.
    team_fine: Cents | None = None
    team_notice_hours: Count = 0
    unannounced_factor: Positive = 1
    compensation: Share = Fraction(0)
    #: A match point is deducted for every so many defaulted boards of a season.
    boards_per_point: Positive | None = None


class Withdrawals(RulebookSection):
    """What becomes of the matches of a team that withdraws or is excluded. By default they are struck."""

    #: With this share of its matches played they stand, and the rest are forfeits. With `last-round` they stand only
    #: if it goes out in the last round.
    keep_from: Annotated[Fraction | Literal["last-round"], PlainValidator(_keep_from)] | None = None
    in_tie_breaks: bool = True


class Results(RulebookSection):
    boards: Limit | None = None
    signature: Limit | None = None
    confirmation: Limit | None = None
    last_hour: Limit | None = None
    fined_from: Literal["each-step", "last-hour"] = "each-step"
    late_fine: Cents = 0
    wrong_data_fine: Cents = 0
    wrong_data_article: str = ""


class ReviewRules(RulebookSection):
    plea_days: Count = 0
    lapse_days: Count | None = None
    largest_fine: Cents = 0
    sanctions_article: str = ""


class Preparation(RulebookSection):
    transfers_from: MonthDay = "06-01"
    transfers_until: MonthDay = "07-31"
    calendar_notice_days: Count = 0
    objection_days: Count = 0
    duty_request_days: Count = 0
    duty_players: Positive = 1
    duty_first_team_only: bool = False
    #: Whether two teams of a club whom the table pairs later must play before round 1.
    derbies_before_round_1: bool = False
    central_divisions: frozenset[int] = frozenset()


class Fixtures(RulebookSection):
    """What is proposed for a new season's fixtures."""

    dates: Literal["rounds", "home-nights"] = "rounds"
    #: On home nights: how often two teams meet, and the last day for matches within one club.
    legs: Annotated[int, Field(ge=1, le=MAX_LEGS, strict=True)] = 1
    derbies_by: MonthDay | None = None


class Moving(RulebookSection):
    """How clubs give a match another time or place. The director always can."""

    direction: Literal["earlier", "either"] = "either"
    #: Who may propose and answer: a club's managers, or its captains too.
    agreed_by: Literal["managers", "captains"] = "captains"
    consent: Literal["opponent", "director"] = "opponent"
    #: With `preparation.calendar_notice_days`, the longer of the two holds.
    notice_days: Count = 0
    #: The last day to which a match can be put off.
    latest: MonthDay | None = None
    last_round_fixed: bool = False
    #: The date by which a moved match counts for the rules across a club's teams.
    eligibility: Literal["original", "actual"] = "actual"


class Calendar(RulebookSection):
    #: What a new season proposes: entries open, entries close, lists open, lists are due.
    sign_up: tuple[MonthDay, MonthDay, MonthDay, MonthDay] | None = None
    #: A Berger table of at most this many places is played twice.
    double_up_to: Annotated[int, Field(ge=0, le=100, multiple_of=2, strict=True)] = 0
    #: A ruling on a whole round covers a shorter series' round of that date; otherwise its round of that number.
    rounds_by_date: bool = True

    def legs(self, places: int) -> int:
        return 2 if places <= self.double_up_to else 1


class Arbiters(RulebookSection):
    divisions: frozenset[int] = frozenset()
    play_offs: bool = True
    match_hours: Positive = 6
    #: None until the league has said. That pays nothing.
    day_allowance: Cents | None = None
    kilometre_allowance: Cents | None = None

    @property
    def has_rates(self) -> bool:
        return self.day_allowance is not None and self.kilometre_allowance is not None


class StandingRules(RulebookSection):
    """Who may play (art. 3 and 14)."""

    board_years: Annotated[int, Field(ge=1, le=99, strict=True)] = 2
    active_games: Positive = 10
    active_years: Annotated[int, Field(ge=1, le=99, strict=True)] = 2


class GradeRules(RulebookSection):
    """The arbiters' grades and norms (art. 9)."""

    season_month: Annotated[int, Field(ge=1, le=12, strict=True)] = 7
    league_matches: Positive = 5
    rated_over: Count = 50
    strong_players: Positive = 10
    strong_average: Positive = 2200
    large_over: Count = 150
    norms: Positive = 4
    least_league_norms: Count = 1
    most_league_norms: Count = 3
    chief_norms: Count = 1
    fide_norms: Count = 1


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
    reserve_days: Count = 0
    reserve_in_working_days: bool = False
    arbiter_appeal_working_days: Count = 0
    holidays: str = ""
    complaint_days: Count = 0
    #: Whether they count from the facts, and not from the end of the competition.
    complaint_from_facts: bool = False
    commission_days: Count = 0
    commission_deposit: Cents = 0


class ClosingRules(RulebookSection):
    one_team_per_club: frozenset[int] = frozenset()
    double_drop_from: frozenset[int] = frozenset()
    double_drop: Positive = 2
    step_down_seasons: Count = 0
    #: Whether a club that drops a team above its lowest division has stepped its next team down.
    withdrawal_steps_down: bool = False
    teams_fewer: Count = 0
    play_off_matches: Count = 0
    #: Whether three or more level teams may play a Hutton event.
    hutton_play_off: bool = False
    #: The last place that may go to the European Club Cup, 0 for none; and how many clubs qualify.
    cup_places: Count = 0
    cup_qualified: Positive = 1
    #: The divisions whose teams must match their places before the movements are final.
    balanced: frozenset[int] = frozenset()
