"""Where teams play, and what their clubs wish of the draw (art. 38.a)."""

import re
from dataclasses import dataclass
from enum import StrEnum

from interclub.rules.league.match import TeamName

#: After a comma at an address's end, with a house number before it or a town behind it.
_POSTCODE = re.compile(r"\d.*,\s*(?:B-)?(\d{4,5})$|,\s*(?:B-)?(\d{4,5})\s+\D+$")


def postcode_in(address: str) -> str:
    """The postcode that an address ends with, if it does."""
    found = _POSTCODE.search(address[-300:])
    return found[1] or found[2] if found else ""


def label(address: str, postcode: str) -> str:
    return address if postcode in address else f"{address}, {postcode}"


@dataclass(frozen=True, slots=True)
class Site:
    """A club's venue in one season. Of one that was imported or carried over, only the address may be known."""

    club_id: int
    address: str
    postcode: str = ""
    #: How many boards it holds.
    capacity: int | None = None
    wheelchair: bool | None = None
    #: The teams that are at home here.
    teams: tuple[TeamName, ...] = ()
    #: Typed in; None to go by the postcode.
    latitude: float | None = None
    longitude: float | None = None
    #: Whom to call at the venue. The public sees it only if the club chose so.
    contact: str = ""
    publish_contact: bool = False

    @property
    def label(self) -> str:
        return label(self.address, self.postcode)

    @property
    def is_complete(self) -> bool:
        """Whether the club has said what art. 38.a asks."""
        return self.capacity is not None and self.wheelchair is not None


class WishKind(StrEnum):
    #: At home on the same dates.
    TOGETHER = "together"
    #: One is at home when the other is away.
    IN_TURN = "in-turn"


@dataclass(frozen=True, slots=True)
class Wish:
    kind: WishKind
    teams: tuple[TeamName, TeamName]


class AccessNeed(StrEnum):
    """What visitors may need, and for a wheelchair whether the venue has access."""

    WHEELCHAIR = "wheelchair"
    WHEELCHAIR_UNKNOWN = "wheelchair-unknown"
    WHEELCHAIR_BARRED = "wheelchair-barred"
    SIGHT = "sight"
