"""The rulebook's settings, and how its TOML text becomes them.

What a rulebook leaves out is off: each section has neutral defaults, and `Rulebook.has` says whether a part is on.
Seasons pin the text that they were created with, so a setting that is added later needs a default.
"""

import re
import tomllib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time, timedelta
from enum import StrEnum
from functools import cached_property
from typing import Annotated, Any, Literal, Self
from zoneinfo import ZoneInfo

from pydantic import (
    AfterValidator,
    Field,
    ValidationError,
    ValidationInfo,
    field_validator,
    model_validator,
)

from interclub.errors import UserError, translatable
from interclub.rules.common.deadline import Deadline
from interclub.rules.common.ids import is_member, is_number
from interclub.rules.league.codes import FIXED_CODES, REPEAT, Code, read_code
from interclub.rules.league.rulebook_eligibility import RatingRule, Rule, Rules, Sanction
from interclub.rules.league.rulebook_sections import (
    MAX_SERIES_SIZE,
    Arbiters,
    Calendar,
    ClockRules,
    ClosingRules,
    Disputes,
    Fixtures,
    Forfeits,
    GamePoints,
    GamesRules,
    GradeRules,
    HallRules,
    Limit,
    Lists,
    Matches,
    Moving,
    Preparation,
    PressRules,
    Results,
    ReviewRules,
    StandingRules,
    Tables,
    TieBreak,
    Withdrawals,
)
from interclub.rules.league.rulebook_upgrade import Document, upgraded
from interclub.rules.league.rulebook_values import (
    Cents,
    Count,
    Positive,
    RulebookSection,
    Tariff,
)

#: The sections that a division may set for itself. Whatever concerns a match reads them from its `Division`.
BY_DIVISION = ("matches", "game_points", "tables", "forfeits", "withdrawals", "results", "moving", "eligibility")


class RulebookError(UserError):
    """A rulebook that cannot be used; the message names the key."""


class Part(StrEnum):
    """What a league may do without."""

    FINES = "fines"
    FEES = "fees"
    PRIZES = "prizes"
    #: Any of those three, a deposit or an allowance.
    MONEY = "money"
    #: Without lists, a player is registered by playing.
    LISTS = "lists"
    ADDITIONS = "additions"
    ELIGIBILITY = "eligibility"
    #: Findings for absences. An absence scores as one in any league.
    FORFEITS = "forfeits"
    #: For results.
    DEADLINES = "deadlines"
    SIGNATURES = "signatures"
    #: The time to plead, and the lapse of findings.
    REVIEW = "review"
    DISPUTES = "disputes"
    ARBITERS = "arbiters"
    #: The register of the arbiters' grades and norms.
    GRADES = "grades"
    PREPARATION = "preparation"
    CLOSING = "closing"
    #: Promotion and relegation.
    MOVEMENTS = "movements"
    PLAY_OFFS = "play-offs"
    CLOCK = "clock"
    HALL = "hall"
    PRESS = "press"
    #: The sending in of games.
    GAMES = "games"
    #: Bans for debt, the reach of suspensions, and dues.
    STANDING = "standing"
    #: What only that federation has: its postcodes, payment references, national report, and its API.
    BELGIUM = "belgium"
    #: That federation's rating list.
    NATIONAL_RATING = "national-rating"


def _currency(code: str) -> str:
    if not re.fullmatch("[A-Z]{3}", code):
        raise ValueError(translatable('must be the code of a currency, such as "GBP"'))
    return code


class Division(RulebookSection):
    """Its sections are the league's, with whatever it sets for itself."""

    #: By default its number.
    name: str
    boards: Annotated[int, Field(ge=1, le=50)]
    series_size: Annotated[int, Field(ge=2, le=MAX_SERIES_SIZE)] = MAX_SERIES_SIZE
    promoted: Count = 0
    relegated: Count = 0
    #: For the whole division: the best of those just under the promotion line, and the worst just above the other.
    extra_promoted: Count = 0
    extra_relegated: Count = 0
    #: A fixed number of series; with 0 the division keeps the places that it has.
    series: Count = 0
    #: Places that are not filled next season.
    byes: Count = 0
    entry_fee: Cents = 0
    prizes: tuple[Cents, ...] = ()
    announced: Tariff = (0,)
    unannounced: Tariff = (0,)
    #: Without it, any notice before the start is in time.
    board_notice: Limit | None = None
    team_score: Limit | None = None
    #: The rounds of the common calendar that a new season proposes to leave out.
    skips: frozenset[Positive] = frozenset()
    #: Where titulars are freely chosen; without it, a team has as many as it has boards.
    most_titulars: Positive | None = None
    matches: Matches = Matches()
    game_points: GamePoints = GamePoints()
    tables: Tables = Tables()
    forfeits: Forfeits = Forfeits()
    withdrawals: Withdrawals = Withdrawals()
    results: Results = Results()
    moving: Moving = Moving()
    #: Ask `Rulebook.rules_in` for those that hold here.
    eligibility: Rules = Field(default_factory=dict)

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

    @property
    def any_size(self) -> bool:
        """Whether a series has as many places as teams."""
        return "series_size" not in self.model_fields_set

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
    #: FIDE's code of the federation that it is played in.
    country: Annotated[str, Field(pattern=r"^([A-Z]{3})?$")] = ""
    #: Whose words and articles it takes over: a file in `config/federations`.
    federation: Literal["", "frbe"] = ""
    currency: Annotated[str, AfterValidator(_currency)] = "EUR"
    #: The dotted keys of the settings that no official text confirms.
    unconfirmed: tuple[str, ...] = ()
    #: Whether they cost nothing until the season confirms them.
    confirm_first: bool = False
    matches: Matches = Matches()
    game_points: GamePoints = GamePoints()
    tables: Tables = Tables()
    lists: Lists = Lists()
    eligibility: Rules = Field(default_factory=dict)
    forfeits: Forfeits = Forfeits()
    withdrawals: Withdrawals = Withdrawals()
    results: Results = Results()
    review: ReviewRules = ReviewRules()
    preparation: Preparation = Preparation()
    calendar: Calendar = Calendar()
    fixtures: Fixtures = Fixtures()
    moving: Moving = Moving()
    arbiters: Arbiters = Arbiters()
    grades: GradeRules | None = None
    standing: StandingRules = StandingRules()
    clock: ClockRules | None = None
    hall: HallRules | None = None
    press: PressRules | None = None
    games: GamesRules | None = None
    disputes: Disputes = Disputes()
    closing: ClosingRules = ClosingRules()
    #: After every section, since each division takes them over.
    divisions: Annotated[dict[int, Division], Field(min_length=1)]
    #: By the code of a finding, or by one of `TOPICS`. One that is given here comes before a rule's own.
    articles: dict[str, str] = Field(default_factory=dict)

    @model_validator(mode="before")
    @classmethod
    def _lay_divisions_over_the_league(cls, written: Any) -> Any:
        """`false` takes a section away."""
        if not isinstance(written, dict) or not isinstance(written.get("divisions"), dict):
            return written
        league = {key: value for key, value in written.items() if value is not None and value is not False}
        divisions = dict(league["divisions"])
        for number, own in divisions.items():
            if isinstance(own, dict):
                inherited = {name: league[name] for name in BY_DIVISION if name in own and name in league}
                off: Document = {name: {} for name in BY_DIVISION if own.get(name, True) in (None, False)}
                divisions[number] = {"name": str(number)} | merged(inherited, own) | off
        return league | {"divisions": divisions}

    @field_validator("divisions", mode="before")
    @classmethod
    def _share_the_other_sections(cls, divisions: Any, info: ValidationInfo) -> Any:
        """As they were validated, so that an error in one is not repeated for each division."""
        if not isinstance(divisions, dict):
            return divisions
        shared = {name: info.data[name] for name in BY_DIVISION if name in info.data}
        return {number: shared | own if isinstance(own, dict) else own for number, own in divisions.items()}

    def has(self, part: Part | str) -> bool:
        """Whether that part is on, in any division. A template asks `rulebook.has("fines")`."""
        test = _PARTS.get(Part(part))
        return bool(test(self)) if test else part in self.model_fields_set

    @property
    def ids_are_numbers(self) -> bool:
        """Belgium's are. Elsewhere, those of clubs and members may have letters and leading zeros."""
        return self.has(Part.BELGIUM)

    @property
    def fide_code(self) -> str:
        """Of the federation that it is played in; empty if it does not say."""
        return self.country or ("BEL" if self.has(Part.BELGIUM) else "")

    def is_member(self, player_id: str) -> bool:
        """Otherwise the id is a guest's."""
        return is_number(player_id) or (not self.ids_are_numbers and is_member(player_id))

    def rules_in(self, division: int) -> dict[str, Rule]:
        """The eligibility rules that hold there, by code."""
        own = self.divisions[division].eligibility.items()
        return {read_code(name): rule for name, rule in own if rule.divisions is None or division in rule.divisions}

    @property
    def rules(self) -> list[tuple[str, Rule]]:
        """Every division's rules with their codes, so a code comes once for each division."""
        return [item for number in self.divisions for item in self.rules_in(number).items()]

    @property
    def sanctions(self) -> list[tuple[str, Sanction]]:
        """As `rules`, and their repeats."""
        rules = self.rules
        return [*rules, *((read_code(code + REPEAT), rule.repeat) for code, rule in rules if rule.repeat)]

    @property
    def codes(self) -> list[str]:
        """Of every finding that there can be."""
        return list(dict.fromkeys([*(code for code, _sanction in self.sanctions), *FIXED_CODES]))

    def can_find(self, code: str) -> bool:
        """False for a finding of a part that is off."""
        test = _FOUND_WITH.get(code)
        return test is None or bool(test(self))

    @property
    def tie_breaks(self) -> set[TieBreak]:
        """Those of any division."""
        return {rule for one in self.divisions.values() for rule in one.tables.tie_breaks}

    @property
    def reads_every_player(self) -> bool:
        """Whether judging a club needs players who are not on its list."""
        by_players = not self.tie_breaks.isdisjoint((TieBreak.LOWEST_RATING, TieBreak.YOUNGEST))
        return by_players or not self.has(Part.LISTS) or any(rule.reads_every_player for _code, rule in self.rules)

    @property
    def reads_earlier_ratings(self) -> bool:
        """Whether judging needs each player's ratings as they were on a day."""
        rated = [rule for _code, rule in self.rules if isinstance(rule, RatingRule)]
        unlisted = bool(rated) and not self.has(Part.LISTS)
        return unlisted or TieBreak.LOWEST_RATING in self.tie_breaks or any(rule.reads_every_player for rule in rated)

    @property
    def tags(self) -> list[str]:
        """Those that its rules ask of a player."""
        named = (getattr(rule, name, None) for _code, rule in self.rules for name in ("tag", "or_tag"))
        return sorted(set(filter(None, named)))

    @property
    def personal_details(self) -> set[str]:
        """The fields of a player on which a finding or a table may rest."""
        read = {name for _code, rule in self.rules for name in ("sex", "nationality") if getattr(rule, name, None)}
        read |= {"birth_year", "birth_date"} if TieBreak.YOUNGEST in self.tie_breaks else set()
        return read | {"tags"} if self.tags else read

    def article(self, code: str) -> str:
        if code in self.articles:
            return self.articles[code]
        name = code.removesuffix(REPEAT)
        for one in self.divisions.values():
            if rule := one.eligibility.get(name):
                return rule.article if name == code else rule.repeat.article if rule.repeat else ""
        return ""

    def moment(self, day: date, at: time = time.min) -> datetime:
        """A wall-clock time of the league, in UTC, so that sums and comparisons survive a clock change."""
        return datetime.combine(day, at, self.timezone).astimezone(UTC)

    def usual_start(self, division: int, day: date) -> datetime:
        """Of that division's matches on that day."""
        return self.moment(day, self.divisions[division].matches.start)

    def day_of(self, moment: datetime) -> date:
        return moment.astimezone(self.timezone).date()

    def end_of(self, day: date, days_later: int = 0) -> datetime:
        """The first moment that is no longer on that day."""
        return self.moment(day + timedelta(days=days_later + 1))

    def deadline(self, limit: Limit, match_day: date) -> Deadline:
        at = limit.by or limit.before or time.min
        return Deadline(self.moment(match_day + timedelta(days=limit.day), at), inclusive=limit.by is not None)


def _fines(rulebook: Rulebook) -> Iterator[object]:
    yield from (rulebook.lists.late_fine, rulebook.lists.correction_fine, rulebook.review.largest_fine)
    for one in rulebook.divisions.values():
        yield from (*one.announced, *one.unannounced, one.forfeits.team_fine)
        yield from (one.results.late_fine, one.results.wrong_data_fine)
    yield from (sanction.fine for _code, sanction in rulebook.sanctions if isinstance(sanction.fine, int))


def _has_money(rulebook: Rulebook) -> bool:
    amounts = (
        rulebook.arbiters.day_allowance,
        rulebook.arbiters.kilometre_allowance,
        rulebook.disputes.commission_deposit,
    )
    return any(amounts) or any(map(rulebook.has, (Part.FINES, Part.FEES, Part.PRIZES)))


def _in_a_division(test: Callable[[Division], object]) -> Callable[[Rulebook], bool]:
    return lambda rulebook: any(map(test, rulebook.divisions.values()))


#: Any other part is on if the rulebook has the section of that name, even an empty one.
_PARTS: dict[Part, Callable[[Rulebook], object]] = {
    Part.FINES: lambda rulebook: any(_fines(rulebook)),
    Part.FEES: _in_a_division(lambda one: one.entry_fee),
    Part.PRIZES: _in_a_division(lambda one: any(one.prizes)),
    Part.MONEY: _has_money,
    Part.BELGIUM: lambda rulebook: rulebook.federation == "frbe",
    Part.STANDING: lambda rulebook: rulebook.federation == "frbe" or "standing" in rulebook.model_fields_set,
    Part.NATIONAL_RATING: lambda rulebook: rulebook.federation == "frbe",
    Part.ADDITIONS: lambda rulebook: rulebook.lists.additions.windows or rulebook.lists.additions.any_time,
    Part.ELIGIBILITY: lambda rulebook: rulebook.rules,
    Part.FORFEITS: _in_a_division(lambda one: one.forfeits.model_fields_set or any(one.announced + one.unannounced)),
    Part.DEADLINES: _in_a_division(lambda one: one.results.boards or one.results.signature or one.team_score),
    Part.SIGNATURES: _in_a_division(lambda one: one.results.signature),
    Part.ARBITERS: lambda rulebook: rulebook.arbiters.divisions,
    Part.MOVEMENTS: _in_a_division(lambda one: one.promoted or one.relegated or one.extra_promoted),
    Part.PLAY_OFFS: lambda rulebook: TieBreak.PLAY_OFF in rulebook.tie_breaks,
}


_FOUND_WITH: dict[str, Callable[[Rulebook], object]] = {
    Code.HIDDEN_RATING: lambda rulebook: rulebook.has(Part.LISTS) and rulebook.lists.adjusts,
    Code.BOARD_FORFEIT: _PARTS[Part.FORFEITS],
    Code.TEAM_FORFEIT: _PARTS[Part.FORFEITS],
    Code.LATE_SCORE: _in_a_division(lambda one: one.team_score),
    Code.LATE_RESULT: _in_a_division(lambda one: one.results.boards),
    Code.LATE_SIGNATURE: _PARTS[Part.SIGNATURES],
    Code.LATE_CONFIRMATION: _in_a_division(lambda one: one.results.confirmation),
}


@dataclass(frozen=True)
class PinnedRulebook:
    """A rulebook's text and a season's overrides of it (plain JSON values), as the season keeps them."""

    text: str
    overrides: Mapping[str, Any] = field(default_factory=dict)

    @cached_property
    def documents(self) -> tuple[Document, Document]:
        """The text's settings and the overrides, in today's form."""
        try:
            return upgraded(tomllib.loads(self.text), self.overrides)
        except (ValueError, RecursionError) as error:
            raise RulebookError(f"The rulebook is not valid TOML: {error}") from error

    @cached_property
    def rulebook(self) -> Rulebook:
        """`league.rulebooks.problems` says in the reader's language why there is none."""
        try:
            return Rulebook.model_validate(merged(*self.documents))
        except ValidationError as error:
            problems = (f"{'.'.join(map(str, problem['loc']))}: {problem['msg']}" for problem in error.errors())
            raise RulebookError(f"The rulebook is invalid: {'; '.join(problems)}") from error

    @cached_property
    def doubted(self) -> tuple[str, ...]:
        """The unconfirmed settings that the season does not set itself. It confirms all with `unconfirmed = []`."""
        return tuple(key for key in self.rulebook.unconfirmed if not _sets(self.documents[1], key))

    @property
    def awaits_confirmation(self) -> bool:
        """Until then no finding is upheld or charged, and the season is not closed."""
        return self.rulebook.confirm_first and bool(self.doubted)

    def confirmed(self) -> "PinnedRulebook":
        return PinnedRulebook(self.text, {**self.overrides, "unconfirmed": []}) if self.doubted else self


def _sets(table: object, key: str) -> bool:
    name, _dot, rest = key.partition(".")
    return isinstance(table, Mapping) and name in table and (not rest or _sets(table[name], rest))


def merged(base: Mapping[str, Any], overrides: Mapping[str, Any]) -> Document:
    result = dict(base)
    if overrides.keys() & {"by", "before"}:  # in a deadline, one replaces the other
        result = {key: value for key, value in base.items() if key not in ("by", "before")}
    for key, value in overrides.items():
        both_are_tables = isinstance(value, Mapping) and isinstance(base.get(key), Mapping)
        result[key] = merged(base[key], value) if both_are_tables else value
    return result
