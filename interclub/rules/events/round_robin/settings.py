"""What an organiser sets for a round robin."""

from typing import Annotated

from pydantic import Field

from interclub.rules.events.settings import MAX_ROUNDS, PresetSection

MIN_PLAYERS = 3
#: Two legs of this field still fit in an event.
MAX_PLAYERS = MAX_ROUNDS // 2


class RoundRobinSettings(PresetSection):
    #: How often each pair meets; the second game has the colours reversed.
    legs: Annotated[int, Field(ge=1, le=2)] = 1
