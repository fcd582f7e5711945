"""The answers of the federation's public API. Fields that are not named here are ignored."""

import re
from datetime import UTC, date, datetime
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, model_validator

from interclub.core.files.cells import MAX_INTEGER, YEARS
from interclub.rules.common.results import Result

BYE = NOBODY = 0
#: The match counts for nobody.
STRUCK = "Team FF"
RESULTS = {
    "1-0": Result.HOME_WINS,
    "½-½": Result.DRAW,
    "0-1": Result.AWAY_WINS,
    "1-0 FF": Result.AWAY_ABSENT,
    "0-1 FF": Result.HOME_ABSENT,
    "0-0 FF": Result.BOTH_ABSENT,
    "½-0": Result.HOME_HALF,
    "0-½": Result.AWAY_HALF,
}
MAX_PLACES, MAX_ROUNDS, MAX_CLUBS = 100, 200, 2000


def _one_line(text: str) -> str:
    return " ".join(re.sub(r"[\x00-\x1f\x7f]", " ", text).split())


def _result(word: str) -> str:
    if word not in (*RESULTS, STRUCK, "NOR", ""):
        raise ValueError("Input should be a result, such as 1-0")
    return "" if word == "NOR" else word


def _in_utc(moment: datetime) -> datetime:
    """The federation's system keeps UTC, and leaves the offset out."""
    if moment.year not in YEARS:
        raise ValueError("Input should be a time of this era")
    return (moment if moment.tzinfo else moment.replace(tzinfo=UTC)).astimezone(UTC).replace(microsecond=0)


def _without_gaps(rounds: Any) -> Any:
    return [one for one in rounds if one] if isinstance(rounds, list) else rounds


Name = Annotated[str, Field(max_length=200), AfterValidator(_one_line)]
Number = Annotated[int, Field(ge=0, le=MAX_INTEGER)]
#: Negative for a guest, if the source is an Interclub.
PlayerNumber = Annotated[int, Field(ge=-MAX_INTEGER - 1, le=MAX_INTEGER)]
Rating = Annotated[int, Field(ge=0, le=9999)]
Points = Annotated[int, Field(ge=0, le=9999)]
Place = Annotated[int, Field(ge=1, le=MAX_PLACES)]
ResultWord = Annotated[str, AfterValidator(_result)]
Moment = Annotated[datetime, AfterValidator(_in_utc)]
#: The last two are the system's earlier words for imported and exported.
Nature = Literal["assigned", "imported", "exported", "unassigned", "locked", "removed", "requestedin", "confirmedout"]
Day = Annotated[date, Field(ge=date(YEARS[0], 1, 1), lt=date(YEARS[-1], 1, 1))]


class SourceAnswer(BaseModel):
    @model_validator(mode="before")
    @classmethod
    def _without_empty(cls, values: Any) -> Any:
        """The source writes null or "" for what it lacks."""
        if not isinstance(values, dict):
            return values
        return {name: value for name, value in values.items() if value is not None and value != ""}


class SeriesHeading(SourceAnswer):
    division: Annotated[int, Field(ge=1, le=99)]
    index: Annotated[str, Field(pattern="^[A-Za-z]{0,2}$")] = ""

    @property
    def letter(self) -> str:
        return self.index.upper() or "A"

    @property
    def code(self) -> str:
        return f"{self.division}{self.letter}"


class PlayerAnswer(SourceAnswer):
    idnumber: PlayerNumber
    first_name: Name = ""
    last_name: Name = ""
    assignedrating: Rating = 0
    fiderating: Rating = 0
    natrating: Rating = 0
    idcluborig: Number = 0
    nature: Nature = "assigned"
    titular: Name = ""

    @model_validator(mode="after")
    def _rated_if_listed(self) -> Self:
        if self.is_listed and "assignedrating" not in self.model_fields_set:
            raise ValueError("A listed player should have an assignedrating")
        return self

    @property
    def is_listed(self) -> bool:
        return self.nature in ("assigned", "imported", "requestedin")


class ClubHeading(SourceAnswer):
    idclub: Number
    name: Name = ""
    teams: list[SeriesHeading] = []


class ClubAnswer(ClubHeading):
    players: Annotated[list[PlayerAnswer], Field(max_length=2000)]


class VenueAnswer(SourceAnswer):
    address: Annotated[str, Field(max_length=1000)] = ""
    capacity: Number = 0
    email: Name = ""
    phone: Name = ""
    teams: list[Name | int] = []
    wheelchair: bool | None = None


class VenuesAnswer(SourceAnswer):
    venues: Annotated[list[VenueAnswer], Field(max_length=100)] = []


class TeamAnswer(SourceAnswer):
    idclub: Number
    name: Name = ""
    pairingnumber: Place
    titular: list[PlayerNumber] = []
    teamforfeit: bool = False


class GameAnswer(SourceAnswer):
    idnumber_home: PlayerNumber = NOBODY
    idnumber_visit: PlayerNumber = NOBODY
    result: ResultWord = ""
    overruled: ResultWord = ""

    @property
    def players(self) -> tuple[int, int]:
        return (self.idnumber_home, self.idnumber_visit)

    @property
    def counted(self) -> str:
        return self.overruled or self.result


class NamedGameAnswer(GameAnswer):
    fullname_home: Name = ""
    fullname_visit: Name = ""
    rating_home: Rating = 0
    rating_visit: Rating = 0


class EncounterAnswer(SourceAnswer):
    icclub_home: Number
    icclub_visit: Number
    pairingnr_home: Place
    pairingnr_visit: Place
    matchpoint_home: Points = 0
    matchpoint_visit: Points = 0
    boardpoint2_home: Points = 0
    boardpoint2_visit: Points = 0
    games: Annotated[list[GameAnswer], Field(max_length=100)] = []
    played: bool = False
    signhome_ts: Moment | None = None
    signvisit_ts: Moment | None = None

    @property
    def clubs(self) -> tuple[int, int]:
        return (self.icclub_home, self.icclub_visit)

    @property
    def pairing(self) -> tuple[int, int]:
        return (self.pairingnr_home, self.pairingnr_visit)

    @property
    def halves(self) -> tuple[int, int]:
        return (self.boardpoint2_home, self.boardpoint2_visit)

    @property
    def has_results(self) -> bool:
        """Before a round, the games may hold a planned lineup, or rows of zeros."""
        return any(game.result for game in self.games)


class RoundAnswer(SourceAnswer):
    round: Annotated[int, Field(ge=1, le=MAX_ROUNDS)]
    rdate: Annotated[Day, BeforeValidator(lambda text: text[:10] if isinstance(text, str) else text)] | None = None
    encounters: Annotated[list[EncounterAnswer], Field(max_length=MAX_PLACES)] = []


class SeriesAnswer(SeriesHeading):
    teams: Annotated[list[TeamAnswer], Field(max_length=MAX_PLACES)]
    rounds: Annotated[list[RoundAnswer], BeforeValidator(_without_gaps), Field(max_length=MAX_ROUNDS)] = []


class StandingAnswer(SourceAnswer):
    pairingnumber: Place
    matchpoints: Points
    boardpoints: Annotated[float, Field(ge=0, le=9999)]
    teamforfeit: bool = False


class TableAnswer(SeriesHeading):
    teams: Annotated[list[StandingAnswer], Field(max_length=MAX_PLACES)]
