"""What a match in the youth interclubs is worth, and the numbers of its format."""

from typing import Annotated

from pydantic import Field

from interclub.rules.events.settings import PresetSection

#: Art. 94 and 95.
GROUP_SIZE = 4
QUALIFIERS = 2
#: Art. 91.
MAX_TEAMS = 16
MIN_TEAMS = 3

Points = Annotated[int, Field(ge=0, le=10)]


class Groups(PresetSection):
    """Match points (art. 37.b) and play-offs (art. 37.d), both through art. 90."""

    win: Points = 2
    draw: Points = 1
    loss: Points = 0
    #: The matches that a player must have played for the team to play its play-off.
    play_off_matches: Annotated[int, Field(ge=0, le=9)] = 3
