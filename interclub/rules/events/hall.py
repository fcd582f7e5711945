"""How the lists of an event are shared out over the screens of a hall."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import ceil

from interclub.rules.events.table import StandingsTable

#: What the back of a hall can read on a projector, in lines down and columns across.
LINES, COLUMNS = 20, 2
HEADING_LINES = 2
#: In a column. The names of teams and duos are long, so they get room to wrap.
TEAM_PAIRINGS = 11
#: In a column. A title is a sentence that may be shared, so each gets three lines.
AWARDS = 6


@dataclass(frozen=True, slots=True)
class HallBlock:
    """A stretch of a table's lines, of the titles and prizes, or else of the round's pairings."""

    table: StandingsTable | None
    start: int
    stop: int
    awards: bool = False

    @property
    def height(self) -> int:
        return self.stop - self.start + HEADING_LINES


Column = list[HallBlock]


def screens(
    pairings: int, tables: Sequence[StandingsTable], *, teams: bool = False, awards: int = 0
) -> list[list[Column]]:
    """Titles, pairings and standings share a screen only when nothing else is left to show."""
    lists = (
        [[replace(block, awards=True)] for block in _blocks(None, awards, AWARDS)],
        [[block] for block in _blocks(None, pairings, TEAM_PAIRINGS if teams else LINES)],
        _columns([block for table in tables for block in _blocks(table, len(table.lines))]),
    )
    if sum(map(len, lists)) <= COLUMNS:
        return [[column for columns in lists for column in columns]]
    return [columns[at : at + COLUMNS] for columns in lists for at in range(0, len(columns), COLUMNS)]


def _blocks(table: StandingsTable | None, length: int, most: int = LINES) -> Iterator[HallBlock]:
    """Of even length, and enough to fill each screen that a long list takes."""
    count = ceil(length / most)
    if count > 1:
        count += -count % COLUMNS
    for part in range(count):
        yield HallBlock(table, ceil(part * length / count), ceil((part + 1) * length / count))


def _columns(blocks: Sequence[HallBlock]) -> list[Column]:
    """Short tables stand under each other."""
    columns: list[Column] = []
    for block in blocks:
        if columns and sum(one.height for one in (*columns[-1], block)) <= LINES + HEADING_LINES:
            columns[-1].append(block)
        else:
            columns.append([block])
    return columns
