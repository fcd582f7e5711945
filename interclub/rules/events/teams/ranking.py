"""Teams ranked by one criterion after another."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import groupby

from interclub.errors import translatable
from interclub.rules.events.event import EntrantId, Event, EventNote
from interclub.rules.events.table import StandingsColumn, StandingsLine, StandingsTable
from interclub.rules.events.teams.history import history_of, total
from interclub.rules.events.teams.tie_breaks import Tie, TieBreaks

BOARD_POINTS = StandingsColumn("GPTS", translatable("BP"), translatable("Board points"))
MATCH_POINTS = StandingsColumn("MPTS", translatable("MP"), translatable("Match points"))
MEDIAN = StandingsColumn("BH:GP/M1", translatable("MBH"), translatable("Median Buchholz on board points"))
BUCHHOLZ = StandingsColumn("BH:GP", translatable("BH"), translatable("Buchholz on board points"))
BOARD_SB = StandingsColumn("EGGSB", translatable("SB-BP"), translatable("Sonneborn-Berger on board points"))
MATCH_SB = StandingsColumn("EMMSB", translatable("SB-MP"), translatable("Sonneborn-Berger on match points"))
DIRECT = StandingsColumn("DE:GP", translatable("DE"), translatable("Direct encounter: the place among the tied teams"))
PLAY_OFF = StandingsColumn("play-off", translatable("PO"), translatable("Board points in the play-off for the title"))
LOT = StandingsColumn("lot", translatable("Lot"), translatable("Lot: the place drawn among the tied teams"))
COLUMNS = {one.key: one for one in (MATCH_POINTS, MEDIAN, BUCHHOLZ, BOARD_SB, MATCH_SB, DIRECT, PLAY_OFF, LOT)}

#: A tie in parts, best first, and what its teams show in the column.
Split = tuple[list[Tie], Mapping[EntrantId, Fraction]]


@dataclass(frozen=True)
class Ranking:
    columns: tuple[StandingsColumn, ...]
    #: Best first. Those whom nothing parts are together.
    ties: list[Tie]
    values: Mapping[tuple[EntrantId, StandingsColumn], Fraction] = field(default_factory=dict)

    def table(self, notes: Sequence[EventNote] = ()) -> StandingsTable:
        lines: list[StandingsLine] = []
        for tie in self.ties:
            rank = len(lines) + 1
            lines.extend(
                StandingsLine(team, rank, tuple(self.values.get((team, c)) for c in self.columns)) for team in tie
            )
        return StandingsTable(self.columns, tuple(lines), notes=tuple(notes))


def ranked(event: Event, keys: Sequence[str], play_off: Mapping[EntrantId, Fraction] | None = None) -> Ranking:
    """By board points, then by the tie-breaks of `keys`. The event holds only what counts."""
    columns = (BOARD_POINTS, *(COLUMNS[key] for key in keys if key in COLUMNS))
    criteria = _criteria(event, play_off or {})
    field_ = [one.id for one in sorted(event.entrants, key=lambda one: (one.number is None, one.number))]
    ties: list[Tie] = [field_] if field_ else []
    values: dict[tuple[EntrantId, StandingsColumn], Fraction] = {}
    for column in columns:
        splits = [criteria[column](tie) for tie in ties]
        ties = [part for parts, _shown in splits for part in parts]
        values |= {(team, column): value for _parts, shown in splits for team, value in shown.items()}
    return Ranking(columns, ties, values)


def _criteria(event: Event, play_off: Mapping[EntrantId, Fraction]) -> dict[StandingsColumn, Callable[[Tie], Split]]:
    history = history_of(event)
    breaks = TieBreaks(history, event.preset.boards)
    started = event.has_results

    def by_play_off(tie: Tie) -> Split:
        parts, _shown = _highest(lambda team: play_off.get(team, Fraction(-1)))(tie)
        return parts, {team: play_off[team] for team in tie if team in play_off}

    def by_lot(tie: Tie) -> Split:
        return _places([[team] for team in event.lot("tie-break", tie)] if started else [tie])

    return {
        BOARD_POINTS: _highest(lambda team: total(history[team], "board_points")),
        MATCH_POINTS: _highest(lambda team: total(history[team], "match_points")),
        MEDIAN: _highest(breaks.median_buchholz),
        BUCHHOLZ: _highest(breaks.buchholz),
        BOARD_SB: _highest(lambda team: breaks.sonneborn_berger(team, "board_points")),
        MATCH_SB: _highest(lambda team: breaks.sonneborn_berger(team, "match_points")),
        DIRECT: lambda tie: _places(breaks.direct_encounter(tie)),
        PLAY_OFF: by_play_off,
        LOT: by_lot,
    }


def _highest(value: Callable[[EntrantId], Fraction]) -> Callable[[Tie], Split]:
    def split(tie: Tie) -> Split:
        values = {team: value(team) for team in tie}
        order = sorted(tie, key=lambda team: -values[team])
        return [list(level) for _value, level in groupby(order, values.__getitem__)], values

    return split


def _places(parts: list[Tie]) -> Split:
    """Nothing is shown where it decides nothing."""
    places: dict[EntrantId, Fraction] = {}
    for part in parts:
        places |= dict.fromkeys(part, Fraction(len(places) + 1))
    return parts, places if len(parts) > 1 else {}
