"""The settings of a Swiss event."""

from typing import Annotated, Literal

from pydantic import Field

from interclub.rules.events.settings import PresetSection
from interclub.rules.events.swiss.sheet import Edition


class Swiss(PresetSection):
    #: Of FIDE's Dutch rules.
    edition: Edition = "2026"
    #: By the Baku method (FIDE handbook C.04.7).
    accelerated: bool = False
    #: Whether the start numbers follow the order of entry, and not the ratings.
    order_of_entry: bool = False
    #: Of the first player in round 1.
    first_colour: Literal["lot", "white", "black"] = "lot"
    #: A larger difference in rating counts as this one in the expected score.
    rating_cap: Annotated[int, Field(ge=1, le=1000)] = 400
