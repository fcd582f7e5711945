"""All play all, by the Berger tables."""

from collections.abc import Sequence
from dataclasses import replace

from interclub.core.language import _
from interclub.errors import UserError, translatable
from interclub.events.engines import tie_breaks
from interclub.events.systems.base import EventSetting, ProposedRound, Reasons, System
from interclub.rules.common.berger import rounds_needed
from interclub.rules.events.all_play_all import with_forfeits
from interclub.rules.events.event import EntrantId, Event, EventNote, Pairing
from interclub.rules.events.honours import with_honours
from interclub.rules.events.round_robin import schedule as berger
from interclub.rules.events.round_robin.schedule import counted
from interclub.rules.events.round_robin.settings import MAX_PLAYERS, MIN_PLAYERS
from interclub.rules.events.swiss.ratings import with_ratings
from interclub.rules.events.table import EventOutcome, StandingsLine

#: FIDE keeps Buchholz for the Swiss: here everybody has the same opponents.
SUITABLE = ("DE", "WIN", "WON", "BPG", "BWG", "SB", "SB/C1", "KS")


class RoundRobinSystem(System):
    tie_breaks = tuple(column for column in tie_breaks.TIE_BREAKS if column.key in SUITABLE)
    most_entrants = MAX_PLAYERS
    takes_late_entries = False
    pairs_ahead = True
    has_categories = True
    has_report_file = True
    all_play_all = True

    def settings(self) -> Sequence[EventSetting]:
        legs: dict[str | int, str] = {1: translatable("Once"), 2: translatable("Twice, with the colours reversed")}
        return (
            EventSetting("round_robin.legs", translatable("How often the players meet"), choices=legs),
            EventSetting("most_entrants", translatable("Largest number of players")),
        )

    def round_count(self, event: Event) -> int:
        return rounds_needed(max(len(berger.field(event)), MIN_PLAYERS), event.preset.round_robin.legs)

    def numbers(self, event: Event) -> dict[EntrantId, int]:
        return {one: number for number, one in enumerate(berger.field(event), 1)}

    def pair(self, event: Event, number: int, way: str = "") -> ProposedRound:
        players = berger.field(event)
        if not MIN_PLAYERS <= len(players) <= MAX_PLAYERS:
            raise UserError(
                _("A round robin takes %(least)s to %(most)s players.", least=MIN_PLAYERS, most=MAX_PLAYERS)
            )
        pairings = (
            Pairing(white, black, () if black is None else self.seat(event, number, white, black))
            for white, black in self.schedule(event)[number - 1]
        )
        notes = (EventNote(berger.BY_LOT, tuple(players)),) if number == 1 else ()
        return ProposedRound(tuple(with_forfeits(event, number, pairing) for pairing in pairings), notes)

    def schedule(self, event: Event) -> list[list[berger.Meeting]]:
        return berger.schedule(event)

    def warnings(self, event: Event, number: int) -> list[EventNote]:
        return berger.departures(event, number)

    def outcome(self, event: Event) -> EventOutcome:
        standing, notes = counted(event)
        table = with_ratings(standing, tie_breaks.table(standing, event.preset.tie_breaks, all_play_all=True))
        outcome = with_honours(standing, replace(table, notes=(*table.notes, *notes)))
        main, *others = outcome.tables
        blank = (None,) * len(main.columns)
        struck = (StandingsLine(one, len(main.lines) + 1, blank) for one in _struck(event, standing))
        return replace(outcome, tables=(replace(main, lines=(*main.lines, *struck)), *others))

    def reasons(self, event: Event, number: int) -> Reasons:
        cells = {one: (str(place),) for one, place in self.numbers(event).items()}
        return Reasons((_("Berger number"),), cells)


def _struck(event: Event, standing: Event) -> list[EntrantId]:
    return [one for one in berger.field(event) if one not in standing.by_id]


SYSTEM = RoundRobinSystem()
