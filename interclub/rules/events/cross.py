"""An event's games, seen from each entrant."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from interclub.rules.common.results import SIDES, Side
from interclub.rules.events.event import EntrantId, Event, Pairing
from interclub.rules.events.table import EventOutcome, StandingsTable


@dataclass(frozen=True, slots=True)
class Meeting:
    round: int
    table: int
    pairing: Pairing
    #: The entrant's place in the pairing.
    side: Side

    @property
    def opponent(self) -> EntrantId | None:
        return self.pairing.second if self.side is Side.HOME else self.pairing.first

    @property
    def is_home(self) -> bool:
        """Or has White."""
        outsider = self.pairing.outsider
        return (outsider[1].other if outsider else self.side) is Side.HOME

    @property
    def halves(self) -> int | None:
        """None until every board has a result. What a bye is worth is the system's business."""
        return self.pairing.halves[self.side] if self.pairing.boards and self.pairing.is_complete else None

    @property
    def margin(self) -> int:
        return self.pairing.halves[self.side] - self.pairing.halves[self.side.other]

    @property
    def is_forfeit(self) -> bool:
        return self.pairing.is_forfeit


@dataclass(frozen=True, slots=True)
class Grid:
    """Those who all meet each other."""

    #: The table that ranks them, if one does.
    table: StandingsTable | None
    entrants: tuple[EntrantId, ...]
    cells: dict[tuple[EntrantId, EntrantId | None], list[Meeting]]


def _every(event: Event) -> Iterator[tuple[EntrantId, Meeting]]:
    for one in event.rounds:
        for table, pairing in enumerate(one.pairings, 1):
            for entrant, side in zip(pairing.entrants, SIDES, strict=False):
                yield entrant, Meeting(one.number, table, pairing, side)


def meetings(event: Event) -> dict[tuple[EntrantId, int], list[Meeting]]:
    """By entrant and round."""
    found = defaultdict(list)
    for entrant, meeting in _every(event):
        found[entrant, meeting.round].append(meeting)
    return dict(found)


def grids(event: Event, outcome: EventOutcome) -> list[Grid]:
    """One for each group, in the order in which they began."""
    groups: dict[str, dict[tuple[EntrantId, EntrantId | None], list[Meeting]]] = {}
    for entrant, meeting in _every(event):
        groups.setdefault(meeting.pairing.group, {}).setdefault((entrant, meeting.opponent), []).append(meeting)
    found: list[Grid] = []
    for cells in groups.values():
        members = dict.fromkeys(entrant for entrant, _ in cells)
        table = _ranking(set(members), outcome, [grid.table for grid in found])
        found.append(Grid(table, tuple(line.entrant for line in table.lines) if table else tuple(members), cells))
    return found


def _ranking(
    members: set[EntrantId], outcome: EventOutcome, taken: list[StandingsTable | None]
) -> StandingsTable | None:
    """The smallest table that holds them all. A play-off may have the same teams as its group."""
    holding = (table for table in outcome.tables if members <= {line.entrant for line in table.lines})
    return min(holding, key=lambda table: (len(table.lines), table in taken), default=None)
