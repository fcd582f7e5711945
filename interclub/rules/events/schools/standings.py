"""The standings of art. 85bis, and the titles of art. 89."""

from collections.abc import Iterator

from interclub.errors import translatable
from interclub.rules.events.event import Entrant, Event, Note
from interclub.rules.events.honours import is_female
from interclub.rules.events.schools import play_off
from interclub.rules.events.schools.order import notes_on
from interclub.rules.events.table import Outcome
from interclub.rules.events.teams.plan import regular_rounds
from interclub.rules.events.teams.ranking import Ranking, ranked

PLAY_OFF_DUE = translatable("%(names)s are level at the top. A blitz play-off decides the title (art. 85bis).")
#: The winner's, and the best girls' team's.
TITLES = {
    "secondary": (
        translatable("Belgian inter-school champion (secondary) %(value)s: %(names)s"),
        translatable("Best Belgian inter-school girls' team (secondary) %(value)s: %(names)s"),
    ),
    "primary": (
        translatable("Belgian inter-school champion (primary) %(value)s: %(names)s"),
        translatable("Best Belgian inter-school girls' team (primary) %(value)s: %(names)s"),
    ),
    "plain": (
        translatable("Inter-school champion %(value)s: %(names)s"),
        translatable("Best girls' team %(value)s: %(names)s"),
    ),
}


def outcome(event: Event) -> Outcome:
    ranking = ranked(play_off.regular_part(event), event.preset.tie_breaks, play_off.points(event))
    notes = [note for one in event.rounds for note in notes_on(event, one)]
    extra = play_off.length(event)
    undecided = sum(one.is_complete for one in event.rounds[regular_rounds(event) :]) < extra
    if undecided:
        notes.append(Note(PLAY_OFF_DUE, play_off.contenders(event)))
    return Outcome((ranking.table(notes),), tuple(_titles(event, ranking, undecided)) if event.has_results else ())


def _titles(event: Event, ranking: Ranking, undecided: bool) -> Iterator[Note]:
    """The champion is named only after a play-off that is due. A club's own event has no national title."""
    champion, girls = TITLES[event.preset.schools.titles if event.club_id is None else "plain"]
    year = str(event.dates[-1].year)
    if not undecided:
        yield Note(champion, tuple(ranking.ties[0]), year)
    best = (tuple(team for team in tie if _only_girls(event.by_id[team])) for tie in ranking.ties)
    if teams := next(filter(None, best), ()):
        yield Note(girls, teams, year)


def _only_girls(team: Entrant) -> bool:
    """Reserves included."""
    return bool(team.players) and all(map(is_female, team.players))
