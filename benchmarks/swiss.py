"""Times every round of an invented Swiss: python benchmarks/swiss.py [--child] [PLAYERS...]

The engines run in this process, so that their CPU time can be read; round 1 includes loading them. With --child they
run as they do in the server, and the time is that of the clock.
"""

import sys
import time
from collections.abc import Callable
from dataclasses import replace
from datetime import date
from random import Random
from unittest.mock import patch

from interclub.events.queries.presets import changed, load_preset
from interclub.events.systems.swiss import SYSTEM
from interclub.rules.common.elo import expected_score
from interclub.rules.common.results import Result
from interclub.rules.events.event import Entrant, Event, EventPlayer, Pairing, Round

DRAWS = 0.2


def played(event: Event, pairing: Pairing, luck: Random) -> Pairing:
    if pairing.second is None:
        return pairing
    lead = event.strength(event.by_id[pairing.first]) - event.strength(event.by_id[pairing.second])
    decided = Result.HOME_WINS if luck.random() < expected_score(lead) / 100 else Result.AWAY_WINS
    return replace(
        pairing, boards=(replace(pairing.boards[0], result=Result.DRAW if luck.random() < DRAWS else decided),)
    )


def measure(size: int, edition: str, clock: Callable[[], float]) -> None:
    luck, preset = Random(size), changed(load_preset("swiss"), {"swiss.edition": edition})
    players = (
        EventPlayer(one, f"Player {one}", national_rating=2400 - 1200 * one // size) for one in range(1, size + 1)
    )
    entrants = tuple(Entrant(player.id, (player,), number=player.id) for player in players)
    event, seconds = Event("Open", preset, (date(2026, 7, 4),), "benchmark", entrants), []
    for number in range(1, SYSTEM.round_count(event) + 1):
        start = clock()
        proposal = SYSTEM.pair(event, number)
        seconds.append(clock() - start)
        pairings = tuple(played(event, pairing, luck) for pairing in proposal.pairings)
        event = replace(event, rounds=(*event.rounds, Round(number, pairings, published=True)))
    start = time.process_time()
    SYSTEM.outcome(event)
    rounds, standings = " ".join(f"{one:.2f}" for one in seconds), time.process_time() - start
    print(
        f"{size} players, {edition}: slowest {max(seconds):.2f} s ({rounds}); standings {standings:.2f} s", flush=True
    )


def main(words: list[str]) -> None:
    clock = time.perf_counter
    if "--child" not in words:
        clock = time.process_time
        patch("interclub.events.engines.child.run", lambda function, *arguments: function(*arguments)).start()
    for size in [int(word) for word in words if word != "--child"] or (150, SYSTEM.most_entrants):
        for edition in ("2026", "2017"):
            measure(size, edition, clock)


if __name__ == "__main__":
    main(sys.argv[1:])
