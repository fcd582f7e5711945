"""How an event's games are played: what its notice tells the players."""

from datetime import time
from typing import Annotated, Any

from pydantic import AfterValidator, Field, PlainSerializer, PlainValidator, ValidationInfo, field_validator

from interclub.errors import translatable
from interclub.rules.common.time_control import MAX_MINUTES, MAX_MOVES, TimeControl, notation, read_time_control
from interclub.rules.events.settings import PresetSection


def _control(value: Any) -> TimeControl:
    return value if isinstance(value, TimeControl) else read_time_control(value if isinstance(value, str) else "")


def _on_the_wall(value: time) -> time:
    if value.tzinfo:
        raise ValueError(translatable("must be a time of day, such as 20:00"))
    return value


WrittenControl = Annotated[TimeControl, PlainValidator(_control), PlainSerializer(notation, return_type=str)]
WallTime = Annotated[time, AfterValidator(_on_the_wall)]
Minutes = Annotated[int, Field(ge=0, le=MAX_MINUTES)]


class PlayRules(PresetSection):
    #: Of the first round of each day.
    start: WallTime | None = None
    #: Where the last day of several starts at another time.
    last_day_start: WallTime | None = None
    #: The scheduled end of a day's play.
    end: WallTime | None = None
    time_control: WrittenControl | None = None
    #: Who comes more than this after the start loses (art. 2.g). None where the notice says nothing of it.
    default_minutes: Minutes | None = None
    #: A player who has not reached this age may choose `young_time_control` for the game.
    young_under: Annotated[int, Field(ge=5, le=99)] | None = None
    young_time_control: WrittenControl | None = Field(default=None, validate_default=True)
    #: Taken off the clock of a player who cannot keep score.
    minutes_without_notation: Minutes = 0
    #: No draw is offered before this many moves each, nor before this many minutes of play (art. 19, remark c).
    draw_moves: Annotated[int, Field(ge=0, le=MAX_MOVES)] = 0
    draw_minutes: Minutes = 0
    #: None is offered in the whole game.
    no_draw_offers: bool = False
    #: The arbiter may allow an offer all the same.
    draw_by_arbiter: bool = False

    @field_validator("young_time_control")
    @classmethod
    def _with_its_age(cls, control: TimeControl | None, info: ValidationInfo) -> TimeControl | None:
        if "young_under" in info.data and bool(control) != bool(info.data["young_under"]):
            raise ValueError(translatable("goes with an age: give both, or neither"))
        return control

    @field_validator("minutes_without_notation")
    @classmethod
    def _leaves_time(cls, minutes: int, info: ValidationInfo) -> int:
        controls = filter(None, map(info.data.get, ("time_control", "young_time_control")))
        if any(control.periods[0].minutes <= minutes for control in controls):
            raise ValueError(translatable("must leave time on the clock"))
        return minutes
