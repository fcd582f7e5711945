"""The play-off for the title or a qualifying place (art. 37.a, through art. 90). It follows its stage's last round."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from interclub.errors import translatable
from interclub.rules.common import berger
from interclub.rules.events.all_play_all import has_left
from interclub.rules.events.event import EntrantId, Event, EventNote, Pairing
from interclub.rules.events.groups.settings import QUALIFIERS
from interclub.rules.events.groups.stages import PLAY_OFF, GroupStage

NOTE = EventNote(
    translatable("Play-off, with colours by lot. If it leaves teams level, a lot decides ({art:tie-breaks}).")
)
DUE = translatable("%(names)s are level on match points and board points, so a play-off decides ({art:play-offs}).")
NOT_DUE = translatable("No play-off is due between %(first)s and %(second)s, so their match does not count.")


def matches(event: Event, stage: GroupStage) -> list[Pairing]:
    """Return the matches that are paired in the stage's play-off rounds."""
    rounds = event.rounds[stage.rounds[-1] : stage.end - 1]
    return [pairing for one in rounds for pairing in one.pairings if not pairing.is_bye]


def contenders(
    event: Event, stage: GroupStage, teams: Sequence[EntrantId], points: Mapping[EntrantId, tuple[Fraction, ...]]
) -> tuple[EntrantId, ...]:
    """Return the teams that are level with the last to qualify, unless they all do. `teams` are in table order.

    A team that withdraws from a play-off forfeits its matches there, so the other results stand.
    """
    playing = {team for match in matches(event, stage) for team in match.entrants}
    staying = [team for team in teams if stage.is_final or team in playing or not has_left(event, team, stage.end)]
    places = 1 if stage.is_final else QUALIFIERS
    if len(staying) <= places or points[staying[places - 1]] != points[staying[places]]:
        return ()
    return tuple(team for team in staying if points[team] == points[staying[places]])


def rounds_to_pair(event: Event, stage: GroupStage, label: str, drawn: Sequence[EntrantId]) -> list[list[Pairing]]:
    """Return the rounds that are still to be paired for these contenders to meet once, with no boards yet."""
    met = {frozenset(match.entrants) for match in matches(event, stage)}
    rounds = (
        [Pairing(drawn[a - 1], drawn[b - 1], group=PLAY_OFF + label) for a, b in pairs if max(a, b) <= len(drawn)]
        for pairs in (berger.schedule(len(drawn), 1) if drawn else ())
    )
    missing = ([match for match in one if frozenset(match.entrants) not in met] for one in rounds)
    return list(filter(None, missing))
