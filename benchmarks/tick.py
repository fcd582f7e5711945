"""Times the tick on the demo league, without the gaps that it leaves on a server."""

import tempfile
import time
from datetime import datetime, timedelta

import click
from sqlalchemy import func, select

from interclub.cli.context import database
from interclub.core import clock
from interclub.core.actor import SYSTEM
from interclub.core.database import db
from interclub.core.settings import load_settings
from interclub.core.write import writing
from interclub.demo.setup import set_up
from interclub.league.models.matches import MatchRow
from interclub.league.tasks.operations.tick import tick


def measure(name: str, now: datetime) -> None:
    start, cpu = time.perf_counter(), time.thread_time()
    report = tick(now)
    took, cpu = time.perf_counter() - start, time.thread_time() - cpu
    done = ", ".join(f"{count} {job}" for job, count in report.done.items()) or "nothing"
    click.echo(f"{name:18} {took:6.3f} s, {cpu:6.3f} s CPU; did {done}")


@click.command()
def main() -> None:
    with tempfile.TemporaryDirectory() as folder, database(load_settings({"INTERCLUB_DATA": folder})):
        now = clock.now()
        set_up(now)
        measure("first", now)
        measure("idle", now)
        with writing(SYSTEM) as write:
            write.audit("benchmark", "saved")
        measure("after a save", now)
        later = select(func.min(MatchRow.starts_at)).where(MatchRow.starts_at > now + timedelta(days=3))
        start = db.session.execute(later).scalar_one()
        measure("catching up", start - timedelta(hours=49))
        measure("no lineup at all", start - timedelta(hours=48))
        measure("no card at all", start + timedelta(hours=10))


if __name__ == "__main__":
    main()
