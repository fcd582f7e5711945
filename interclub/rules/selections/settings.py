"""What a selection preset sets. A call keeps its own copy, so a new setting needs a default."""

from enum import StrEnum
from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, model_validator

from interclub.errors import translatable
from interclub.rules.events.championships import Championship

MAX_PLACES = 500
Key = Annotated[str, StringConstraints(max_length=60, pattern=r"^[A-Za-z0-9-]+$")]
Title = Annotated[str, Field(min_length=1, max_length=200)]
Places = Annotated[int, Field(ge=0, le=MAX_PLACES)]
Days = Annotated[int, Field(ge=0, le=730)]
Rating = Annotated[int, Field(ge=0, le=3000)]
Country = Annotated[str, StringConstraints(to_upper=True, pattern=r"^([A-Za-z]{3})?$")]


class CallSection(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class CriterionKind(StrEnum):
    RESULT = "result"
    NOMINATION = "nomination"
    APPLICATION = "application"


class RankingKey(StrEnum):
    FIDE = "fide"
    TITLE = "title"
    GAIN = "gain"
    NATIONAL = "national"
    HIGHER = "higher"


class Requirement(StrEnum):
    """The conditions that a criterion can waive."""

    SEX = "sex"
    UNDER = "under"
    NATIONALITY = "nationality"
    CHAMPIONSHIP_ENTRY = "championship_entry"
    MIN_RATING = "min_rating"
    ACTIVE = "active"
    FEDERATION = "federation"
    RESIDENT_YEARS = "resident_years"
    GAMES = "games"
    CHAMPIONSHIP_YEARS = "championship_years"


class Requirements(CallSection):
    sex: Literal["", "F", "M"] = ""
    #: Younger than this on 1 January of the year of the start.
    under: Annotated[int, Field(ge=5, le=99)] | None = None
    nationality: Country = ""
    #: Of this country, on its FIDE list of January, or living there since 1 January (art. 19).
    championship_entry: Country = ""
    #: On the FIDE list of the call.
    min_rating: Rating = 0
    active: bool = False
    federation: Country = ""
    #: Others than nationals of `federation` live there since 1 January, this many years before the start (art. 39.5).
    resident_years: Annotated[int, Field(ge=0, le=20)] | None = None
    #: FIDE-rated games at home in the `games_months` before the list (art. 39.6).
    games: Annotated[int, Field(ge=0, le=1000)] = 0
    games_months: Annotated[int, Field(ge=1, le=120)] = 24
    #: A national championship was played in one of this many calendar years before that of the selection.
    championship_years: Annotated[int, Field(ge=0, le=20)] = 0
    championships: tuple[Championship, ...] = ()


class Criterion(CallSection):
    """One way to a place."""

    key: Key
    title: Title
    kind: CriterionKind
    #: Of each ranking, or of each region; None for as many as are left.
    places: Places | None = None
    waives: tuple[Requirement, ...] = ()
    #: The events that it reads, unless the officer chooses: of a year, the first of these that was held.
    championships: tuple[Championship, ...] = ()
    #: Whose qualifier it is.
    region: Annotated[str, Field(max_length=100)] = ""
    #: An event that ended longer before nominations close is out of date.
    within_months: Annotated[int, Field(ge=1, le=120)] = 18
    #: How many editions of it count (art. 39.9).
    editions: Annotated[int, Field(ge=1, le=4)] = 1
    #: The key of an earlier criterion whose events this one reads too.
    events_of: Key | None = None
    #: Each age category has a ranking, for each sex.
    by_category: bool = False
    #: The ranking leaves out whoever cannot win the title (art. 13.b).
    title_holders: bool = False
    #: The ranking has only women and girls, or teams of them.
    female: bool = False
    #: Only the highest rated of all who qualify gets a place, if rated at least this in that event (art. 19.c).
    highest_rated: Rating | None = None
    #: Whether a place that is not taken goes to the next in the ranking.
    passes_down: bool = False
    #: The result gives a place in one call only (art. 61).
    once: bool = False
    #: A team enters with the players that it qualified with.
    keeps_players: bool = False
    #: Each regional federation nominates `places`, and the largest this many (art. 19.d).
    largest_region: Places | None = None
    #: An application must give its reasons (art. 65).
    motivated: bool = False

    @property
    def source(self) -> str:
        return self.events_of or self.key


class CallDeadlines(CallSection):
    """What a new call starts with. The board sets the dates each year (art. 20.i)."""

    #: Days before the start.
    apply: Days | None = None
    nominate: Days | None = None
    confirm: Days | None = None
    #: In place of `apply`: days after the end of the events that the call reads (art. 65).
    apply_after_events: Days | None = None
    #: Days to answer an invitation that is sent with no day for confirming ahead.
    answer: Annotated[int, Field(ge=1, le=365)] = 7


class Confirming(CallSection):
    """What an acceptance needs before it is final."""

    terms: bool = False
    #: Width and height in pixels (art. 1.d).
    photo: tuple[Annotated[int, Field(ge=50, le=1000)], Annotated[int, Field(ge=50, le=1000)]] | None = None
    #: Whether withdrawing afterwards may be sanctioned (art. 20.g).
    binding: bool = False


class CostRow(CallSection):
    key: Key
    title: Title
    #: The criteria whose players have it paid by the federation, within its budget.
    covered_for: tuple[Key, ...] = ()
    #: Whoever has free lodging does not pay it.
    lodging: bool = False


class CallEvent(CallSection):
    """The event that the selected enter."""

    preset: Key
    championship: Championship | None = None
    #: The championship of the same year that those with a place cannot enter (art. 19).
    excludes: Championship | None = None


class CallPreset(CallSection):
    title: Title
    teams: bool = False
    #: None for no limit.
    places: Annotated[int, Field(ge=1, le=MAX_PLACES)] | None = None
    #: A team is sent only with this many players (art. 41.e); 0 if they do not play as one.
    boards: Annotated[int, Field(ge=0, le=20)] = 0
    #: A lot decides after the last.
    ranking: tuple[RankingKey, ...] = (RankingKey.FIDE, RankingKey.TITLE, RankingKey.GAIN)
    #: The ratings are those of this many months before the start; with None, of the day on which applications close.
    list_months: Annotated[int, Field(ge=0, le=24)] | None = None
    deadlines: CallDeadlines = CallDeadlines()
    conditions: Requirements = Requirements()
    criteria: Annotated[tuple[Criterion, ...], Field(min_length=1, max_length=40)]
    confirming: Confirming = Confirming()
    costs: Annotated[tuple[CostRow, ...], Field(max_length=30)] = ()
    #: This many players have an official escort (art. 68).
    escort_from: Annotated[int, Field(ge=1, le=MAX_PLACES)] | None = None
    #: The age categories in each of which the lodgings are given (art. 70).
    ages: tuple[Annotated[int, Field(ge=4, le=99)], ...] = ()
    event: CallEvent | None = None

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        keys = [one.key for one in self.criteria]
        if len(set(keys)) < len(keys) or len({row.key for row in self.costs}) < len(self.costs):
            raise ValueError(translatable("gives two criteria, or two costs, the same key"))
        readers = {one.key for one in self.criteria if one.kind is CriterionKind.RESULT and not one.events_of}
        if {one.events_of for one in self.criteria if one.events_of} - readers:
            raise ValueError(translatable("has an `events_of` that names no criterion with events of its own"))
        if {key for row in self.costs for key in row.covered_for} - set(keys):
            raise ValueError(translatable("has a `covered_for` that names no criterion"))
        if self.teams and (self.boards or self.takes_applications or self.conditions != Requirements()):
            raise ValueError(translatable("selects teams, so it can have no boards, conditions or applications"))
        if self.places is not None and self.boards > self.places:
            raise ValueError(translatable("has fewer places than boards"))
        return self

    @property
    def takes_applications(self) -> bool:
        return any(one.kind is CriterionKind.APPLICATION for one in self.criteria)

    def criterion(self, key: str) -> Criterion | None:
        return next((one for one in self.criteria if one.key == key), None)
