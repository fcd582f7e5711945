"""The absolute criteria of FIDE's team Swiss (handbook C.04.6, art. 2.1), for a round as it stands."""

from collections.abc import Iterator
from dataclasses import replace

from interclub.errors import translatable
from interclub.rules.events.event import Event, EventNote
from interclub.rules.events.teams.history import history_of
from interclub.rules.events.teams.plan import round_robin_of

REMATCH = translatable("%(first)s and %(second)s have already met, in round %(value)s.")
SECOND_BYE = translatable("%(first)s gets a bye, but already won without playing in round %(value)s.")
OFF_THE_TABLE = translatable("The round robin does not pair %(names)s like that in this round.")


def breaches(event: Event, number: int) -> Iterator[EventNote]:
    pairings = event.rounds[number - 1].pairings
    if round_robin := round_robin_of(replace(event, rounds=event.rounds[:number])):
        due = [{team for team in match if team is not None} for match in round_robin.matches(event, number)]
        yield from (EventNote(OFF_THE_TABLE, one.entrants) for one in pairings if set(one.entrants) not in due)
        return
    history = history_of(event.after(number - 1))
    for pairing in pairings:
        for earlier, turn in enumerate(history[pairing.first], 1):
            if pairing.is_bye and turn.is_free_win:
                yield EventNote(SECOND_BYE, pairing.entrants, str(earlier))
            elif (turn.played or turn.pending) and turn.opponent == pairing.second:
                yield EventNote(REMATCH, pairing.entrants, str(earlier))
