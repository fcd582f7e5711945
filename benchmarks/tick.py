"""Times the tick on the demo league, and how long it keeps another write waiting."""

import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta
from threading import Event

import click
from flask import Flask, current_app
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


def longest_wait(app: Flask, stop: Event) -> float:
    longest = 0.0
    with app.app_context():
        while not stop.wait(0.05):
            start = time.perf_counter()
            with writing(SYSTEM):
                longest = max(longest, time.perf_counter() - start)
    return longest


def measure(name: str, now: datetime) -> None:
    stop = Event()
    with ThreadPoolExecutor(1) as pool:
        waited = pool.submit(longest_wait, current_app._get_current_object(), stop)  # type: ignore[attr-defined]
        start, cpu = time.perf_counter(), time.thread_time()
        try:
            report = tick(now)
        finally:
            stop.set()
        took, cpu = time.perf_counter() - start, time.thread_time() - cpu
    done = ", ".join(f"{count} {job}" for job, count in report.done.items()) or "nothing"
    click.echo(f"{name:18} {took:6.3f} s, {cpu:6.3f} s CPU; longest wait {waited.result():.2f} s; did {done}")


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
