"""Compares judging a whole season with merely reading its CSV files, so that the figure holds across machines."""

import csv
import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import click

from interclub.core import clock
from interclub.demo.league import invent_season
from interclub.errors import UserError
from interclub.league.season_folder.formats import read_season, write_season
from interclub.rules.league.judge import judge

LIMIT = 10
RUNS = 9


def cpu_seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def read_rows(files: list[Path]) -> int:
    rows = 0
    for path in files:
        with path.open(encoding="utf-8-sig", errors="replace", newline="") as file:
            rows += sum(1 for _ in csv.DictReader(file))
    return rows


def measure(folder: Path) -> float:
    """The two take turns, so that a busy spell slows both. Each run judges a copy, with the season's caches empty."""
    season, now, files = read_season(folder), clock.now(), sorted(folder.glob("*.csv"))
    if not files:
        raise UserError(f"{folder} has no CSV files to compare with.")
    runs = [
        (cpu_seconds(lambda: judge(replace(season), now)), cpu_seconds(lambda: read_rows(files))) for _ in range(RUNS)
    ]
    judging, reading = min(run[0] for run in runs), min(run[1] for run in runs)
    click.echo(f"judge: {judging * 1000:.1f} ms for {len(season.teams)} teams and {len(season.matches)} matches")
    click.echo(f"csv.DictReader: {reading * 1000:.1f} ms for {read_rows(files)} rows")
    return judging / reading


@click.command()
@click.argument("folder", required=False, type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(folder: Path | None) -> None:
    """Times the season in FOLDER, or else the demo league. Exits 1 if the ratio is over the limit."""
    with tempfile.TemporaryDirectory() as scratch:
        if folder is None:
            folder = Path(scratch) / "demo"
            write_season(invent_season(clock.now()), folder)
        try:
            ratio = measure(folder)
        except UserError as error:
            raise click.UsageError(str(error)) from error
    click.echo(f"ratio: {ratio:.1f} (limit {LIMIT})")
    raise SystemExit(ratio > LIMIT)


if __name__ == "__main__":
    main()
