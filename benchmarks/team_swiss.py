"""The CPU time of the slowest round of a team Swiss with seeded results: `python -m benchmarks.team_swiss SIZE...`."""

import sys
from random import Random
from time import process_time

from interclub.events.engines import team_swiss
from interclub.events.systems.base import system_of
from interclub.events.systems.team_swiss import TeamSwiss
from tests.events.team_tables import team_event, with_round


def slowest_round(preset: str, size: int) -> float:
    chance, event, slowest = Random(size), team_event(preset, size), 0.0
    system = system_of(event.preset)
    assert isinstance(system, TeamSwiss)
    for number in range(1, event.preset.rounds + 1):
        start = process_time()
        report = team_swiss.report(event, colours=system.weighs_colours)
        pairs = team_swiss.pair_report(report, number, set(event.by_id))
        slowest = max(slowest, process_time() - start)
        signs = ("".join(chance.choices("1111=0000", k=event.preset.boards)) for _ in pairs)
        event = with_round(
            event, " ".join(f"{home}-{away}:{next(signs)}" if away else str(home) for home, away in pairs)
        )
    return slowest


if __name__ == "__main__":
    for size in map(int, sys.argv[1:]):
        print(size, *(f"{name} {slowest_round(name, size):.2f} s" for name in ("schools", "bughouse")), flush=True)
