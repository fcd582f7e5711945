"""Art. 4: board points, then the tie-breaks."""

from interclub.errors import translatable
from interclub.rules.events.event import Event, Note
from interclub.rules.events.table import Outcome
from interclub.rules.events.teams.ranking import ranked

WINNERS = translatable("Winning duo: %(names)s")


def outcome(event: Event) -> Outcome:
    ranking = ranked(event, event.preset.tie_breaks)
    return Outcome((ranking.table(),), (Note(WINNERS, tuple(ranking.ties[0])),) if event.has_results else ())
