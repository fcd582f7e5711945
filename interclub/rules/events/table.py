"""An event's standings, whatever its system. Texts are messages of the catalogues."""

from dataclasses import dataclass
from fractions import Fraction

from interclub.rules.events.event import EntrantId, EventNote


@dataclass(frozen=True, slots=True)
class StandingsColumn:
    key: str
    #: The heading, and what it stands for.
    short: str
    name: str
    #: Shown for information; it breaks no tie.
    aside: bool = False


@dataclass(frozen=True, slots=True)
class StandingsLine:
    entrant: EntrantId
    #: Shared by those whom nothing parts.
    rank: int
    #: One for each column; None where it does not apply.
    values: tuple[Fraction | None, ...]


@dataclass(frozen=True, slots=True)
class StandingsTable:
    #: The score, the tie-breaks in order, then what is shown aside.
    columns: tuple[StandingsColumn, ...]
    lines: tuple[StandingsLine, ...]
    #: None for the main table; else such as a group or a category.
    title: EventNote | None = None
    notes: tuple[EventNote, ...] = ()


@dataclass(frozen=True, slots=True)
class EventOutcome:
    """The standings at some point. Finishing the event keeps them as a fact."""

    tables: tuple[StandingsTable, ...]
    #: Titles and prizes; each names its entrants.
    awards: tuple[EventNote, ...] = ()
