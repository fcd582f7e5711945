"""Match day in the hall: who is in charge (art. 38bis), the hall board (38.i), and when the games are due (38.g)."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from itertools import zip_longest

from interclub.rules.common.deadline import Deadline
from interclub.rules.common.text import fold
from interclub.rules.league.match import Board
from interclub.rules.league.rulebook import Rulebook

#: What the back of a hall can read on a screen, in lines down and columns across.
LINES, COLUMNS = 18, 2
#: Those that a match takes beside its boards.
HEADING_LINES = 3


@dataclass(frozen=True, slots=True)
class Presence:
    """What the captains have noted about who is there at the start."""

    arbiter_absent: bool = False
    #: The non-player or the arbiter on whom they agree.
    agreed: str = ""
    #: None until somebody has said.
    visiting_captain: bool | None = None


class InCharge(StrEnum):
    ARBITER = "arbiter"
    AGREED = "agreed"
    VISITING_CAPTAIN = "visiting-captain"
    HOME_CAPTAIN = "home-captain"
    #: It depends on whether the visiting one is there.
    A_CAPTAIN = "a-captain"


def in_charge(presence: Presence, *, has_arbiter: bool) -> InCharge:
    """Art. 38bis."""
    if has_arbiter and not presence.arbiter_absent:
        return InCharge.ARBITER
    if presence.agreed:
        return InCharge.AGREED
    if presence.visiting_captain is None:
        return InCharge.A_CAPTAIN
    return InCharge.VISITING_CAPTAIN if presence.visiting_captain else InCharge.HOME_CAPTAIN


def is_same_venue(one: str, other: str) -> bool:
    """Case, accents and punctuation do not count, and nor does a postcode that only one of the two ends with."""
    short, long = sorted((re.findall(r"\w+", fold(venue)) for venue in (one, other)), key=len)
    return bool(short) and (short == long or (short == long[:-1] and bool(re.fullmatch(r"\d{4,5}", long[-1]))))


@dataclass(frozen=True, slots=True)
class Hall:
    """Where a match is played."""

    venue: str
    home_club: int

    def is_same(self, other: "Hall") -> bool:
        """A club that has given no venue is taken to have one."""
        venues = self.venue, other.venue
        return is_same_venue(*venues) if any(venues) else self.home_club == other.home_club


@dataclass(frozen=True, slots=True)
class Stretch:
    """Some boards of the match at that place in a list."""

    match: int
    start: int
    stop: int

    @property
    def height(self) -> int:
        return self.stop - self.start + HEADING_LINES


def screens(boards: Sequence[int]) -> list[list[list[Stretch]]]:
    """Shares matches with these numbers of boards out over screens of columns. Only a very long one is cut."""
    columns: list[list[Stretch]] = []
    for match, count in enumerate(boards):
        starts = range(0, count or 1, LINES - HEADING_LINES)
        for start, stop in zip_longest(starts, starts[1:], fillvalue=count):
            stretch = Stretch(match, start, stop)
            if not columns or sum(one.height for one in (*columns[-1], stretch)) > LINES:
                columns.append([])
            columns[-1].append(stretch)
    return [columns[at : at + COLUMNS] for at in range(0, len(columns), COLUMNS)]


def games_deadline(rulebook: Rulebook, division: int, starts_at: datetime) -> Deadline | None:
    """Art. 38.g. None in a division whose games need not be sent in."""
    if rulebook.games is None or division not in rulebook.games.divisions:
        return None
    return Deadline(rulebook.end_of(rulebook.day_of(starts_at), rulebook.games.days), inclusive=False)


def games_played(boards: Iterable[Board]) -> int:
    """A board without a result is taken to be played."""
    return sum(not (board.result and board.result.is_forfeit) for board in boards)
