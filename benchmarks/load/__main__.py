"""Runs the rows that were asked for, and prints their table."""

import signal
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from benchmarks.load import beside, crowd, desk, growth, memory, saves, sunday
from benchmarks.load.leagues import ready, timed_import
from benchmarks.load.report import Row, markdown
from benchmarks.load.scale import FULL, QUICK
from benchmarks.load.seasons import mid_season, on_sunday
from benchmarks.load.wrk import require_wrk
from interclub.cli.context import say
from interclub.core import clock

MEASURES = {
    "crowd": crowd.measure,
    "saves": saves.measure,
    "beside": beside.measure,
    "desk": desk.measure,
    "size": growth.measure_size,
    "history": growth.measure_history,
    "sunday": sunday.measure,
    "memory": memory.measure,
}


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(MEASURES)))
@click.option("--quick", is_flag=True, help="Only show that each row runs. Its figures mean nothing.")
def main(names: tuple[str, ...], quick: bool) -> None:
    """Measure a real server on loopback: all the rows, or those named."""
    names, scale, start = names or tuple(MEASURES), QUICK if quick else FULL, time.monotonic()
    if {"crowd", "sunday"} & set(names):
        require_wrk()
    # Being stopped must stop the servers too.
    for number in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.default_int_handler)
    rows: list[Row] = []
    with TemporaryDirectory(prefix="interclub-bench-") as folder:
        say("Inventing a league")
        season = on_sunday(mid_season(clock.now()), FULL.sunday_cards)
        timed_import(Path(folder), season)
        league = ready(Path(folder), season)
        try:
            for name in names:
                say(f"Measuring {name}, at {time.monotonic() - start:.0f} s")
                rows.extend(MEASURES[name](league, scale))
        finally:
            click.echo(markdown(rows))
    say(f"Done in {time.monotonic() - start:.0f} s.")


if __name__ == "__main__":
    main()
