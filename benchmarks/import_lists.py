"""Times the import of a full member list and a full FIDE list, and gives the peak memory of each.

Each import runs in a process of its own, with the whole application loaded, on the demo league.
"""

import io
import resource
import sys
import tempfile
import time
import zipfile
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from random import Random

import click

from interclub.cli.context import database
from interclub.core import clock
from interclub.core.actor import SYSTEM
from interclub.core.confirmation import fingerprint
from interclub.core.settings import load_settings
from interclub.demo.setup import set_up
from interclub.league.members.operations import importing
from interclub.league.members.queries.register import ListSource
from interclub.seasons.models import every_season

FIDE_COLUMNS = "Fed Sex Tit  WTit OTit           FOA SRtng SGm SK RRtng RGm Rk BRtng BGm BK B-day Flag"


def write_members(path: Path, rows: int) -> None:
    """One member in four has a FIDE id."""
    rng = Random(1)
    with path.open("w", encoding="utf-8") as file:
        file.write("IdNumber;Name;Sex;Birthday;Club;Affiliated;Elo;FideId\n")
        for number in range(100_001, 100_001 + rows):
            person = f"{number};Nom{rng.getrandbits(24):x}, Zoé;F;{rng.randint(1940, 2015)}-02-03"
            file.write(f"{person};{rng.randint(100, 299)};1;{rng.randint(1000, 2400)};{number * (number % 4 == 0)}\n")


def write_fide(path: Path, rows: int) -> None:
    rng = Random(2)
    with (
        zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        io.TextIOWrapper(archive.open("players_list_foa.txt", "w"), "ascii", newline="\r\n") as file,
    ):
        file.write(f"{'ID Number':15}{'Name':61}{FIDE_COLUMNS}\n")
        for number in range(1, rows + 1):
            file.write(f"{number:<15}{rng.getrandbits(64):<61x}{'BEL M':37}{1400 + number % 1300:<49}\n")


def prepare(folder: Path) -> None:
    with database(load_settings({"INTERCLUB_DATA": str(folder)})):
        set_up(clock.now())


def measure(folder: Path, source: ListSource, path: Path) -> str:
    with database(load_settings({"INTERCLUB_DATA": str(folder)})), path.open("rb") as stream:
        season, started = every_season()[0].name, time.perf_counter()
        seen = importing.preview(SYSTEM, season, source, stream, path.name)
        previewed = time.perf_counter()
        done = importing.apply(SYSTEM, season, source, seen.token, fingerprint(seen.comparison))
        seconds = f"preview {previewed - started:.1f} s, import {time.perf_counter() - previewed:.1f} s"
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return f"{source}: {done.rows:,} rows, {len(done.changes):,} players changed; {seconds}; peak {peak / 1e6:.0f} MB"


@click.command(help=__doc__)
@click.option("--members", default=28_000, show_default=True)
@click.option("--fide", default=1_500_000, show_default=True)
def main(members: int, fide: int) -> None:
    pool = ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1)
    with tempfile.TemporaryDirectory() as name, pool:
        folder = Path(name)
        pool.submit(prepare, folder).result()
        for source, write, rows in ((ListSource.NATIONAL, write_members, members), (ListSource.FIDE, write_fide, fide)):
            write(folder / source, rows)
            click.echo(pool.submit(measure, folder, source, folder / source).result())


if __name__ == "__main__":
    main()
