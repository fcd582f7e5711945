"""A bughouse night: a team Swiss of duos. Each board of a pairing is one game of duo against duo."""

from interclub.events.systems.team_swiss import TeamSwiss
from interclub.rules.events import bughouse
from interclub.rules.events.event import EntrantId, Event, EventBoard
from interclub.rules.events.table import EventOutcome
from interclub.rules.events.teams import ranking


class Bughouse(TeamSwiss):
    tie_breaks = tuple(column for column in ranking.COLUMNS.values() if column != ranking.PLAY_OFF)
    draws_teams = True
    seats_players = False
    weighs_colours = False
    has_teams = True
    is_ratable = False

    def numbers(self, event: Event) -> dict[EntrantId, int]:
        """By lot, as ratings say little about a duo. After round 1, newcomers join at the end."""
        kept = {one.id: one.number for one in event.entrants if one.number} if event.rounds else {}
        others = event.lot("numbers", (one.id for one in event.entrants if one.id not in kept))
        return kept | {one: number for number, one in enumerate(others, max(kept.values(), default=0) + 1)}

    def seat(self, event: Event, number: int, first: EntrantId, second: EntrantId) -> tuple[EventBoard, ...]:
        """The duos choose their seats at the table (art. 3.5)."""
        return (EventBoard(),) * event.preset.boards

    def outcome(self, event: Event) -> EventOutcome:
        return bughouse.outcome(event)


SYSTEM = Bughouse()
