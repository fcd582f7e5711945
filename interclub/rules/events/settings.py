"""What a preset sets and an organiser may change. An event keeps its own copy, so a new setting needs a default."""

from enum import StrEnum
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

MAX_ROUNDS = 60


class SystemName(StrEnum):
    SWISS = "swiss"
    ROUND_ROBIN = "round-robin"
    SCHOOLS = "schools"
    GROUPS = "groups"
    KEIZER = "keizer"
    BUGHOUSE = "bughouse"


class Pace(StrEnum):
    STANDARD = "standard"
    RAPID = "rapid"
    BLITZ = "blitz"


class PresetSection(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Admission(PresetSection):
    """Who may enter an event, and what a team may still change."""

    members_only: bool = False
    #: Players are younger than this on 1 January (art. 44, 92.1).
    under: Annotated[int, Field(ge=5, le=99)] | None = None
    #: Empty for anyone.
    sex: Literal["", "F", "M"] = ""
    #: A team's players are of one club or school (art. 81, 92).
    one_club: bool = False
    #: Once round 1 is paired, a team's list is "fixed" (art. 84), or may change "between-days", with late reserves
    #: at its end who play once they are confirmed (art. 92). `Entrant.order_in` gives the order of any round.
    board_order: Literal["fixed", "between-days"] = "fixed"
