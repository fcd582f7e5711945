"""A real server on a copy of a league, on loopback."""

import os
import re
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

from click import ClickException

from benchmarks.load import baselines
from benchmarks.load.browser import HOST, Browser
from benchmarks.load.captain import Captain, log_in
from benchmarks.load.leagues import League, email_of
from interclub.rules.league.season import ClubId

WORKERS = 2
START_SECONDS, STOP_SECONDS, IDLE_SECONDS = 60, 20, 0.3
Found = TypeVar("Found")


@dataclass
class Server:
    port: int
    folder: Path
    #: The process that started the workers and the scheduler.
    pid: int
    #: By process id, a connection to each worker.
    workers: dict[int, Browser] = field(default_factory=dict)
    captains: dict[ClubId, Captain] = field(default_factory=dict)

    def log_in(self, clubs: Iterable[ClubId]) -> None:
        new = sorted(set(clubs) - set(self.captains))
        with ThreadPoolExecutor(WORKERS) as pool:
            self.captains.update(zip(new, pool.map(partial(log_in, self.port), map(email_of, new)), strict=True))

    def connect(self) -> list[Browser]:
        """Afresh, since the server closes connections that stay idle."""
        self.close()
        _wait_for(self._reach_one_more, "Not every worker answers.")
        return list(self.workers.values())

    def new_connections(self) -> list[Browser]:
        """One to each worker, for the caller to close."""
        found = self.connect()
        self.workers.clear()
        return found

    def reach(self, worker: int) -> Browser:
        """A new connection to the worker with this process id, for the caller to close."""

        def attempt() -> Browser | None:
            browser = Browser(self.port)
            if int(browser.get(baselines.BARE_READ).text) == worker:
                return browser
            browser.close()
            return None

        return _wait_for(attempt, "A worker is gone.")

    def close(self) -> None:
        while self.workers:
            self.workers.popitem()[1].close()

    def _reach_one_more(self) -> bool:
        browser = Browser(self.port)
        with suppress(ConnectionError):
            self.workers.setdefault(int(browser.get(baselines.BARE_READ).text), browser)
        if browser not in self.workers.values():
            browser.close()
        return len(self.workers) == WORKERS

    def is_idle(self) -> bool:
        before = self._cpu_ticks()
        time.sleep(IDLE_SECONDS)
        return self._cpu_ticks() - before <= 1

    def _cpu_ticks(self) -> int:
        """In user and system mode: fields 14 and 15 in proc(5)."""
        stats = (Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split() for pid in self.children())
        return sum(int(fields[11]) + int(fields[12]) for fields in stats)

    def children(self) -> list[int]:
        """The workers and the scheduler."""
        lists = Path(f"/proc/{self.pid}/task").glob("*/children")
        return [int(pid) for one in lists for pid in one.read_text().split()]

    def megabytes(self, kind: str) -> float:
        """Of the larger worker. `kind` is a line of smaps_rollup in proc(5), such as Rss."""
        self.connect()
        return max(megabytes_of(pid, kind) for pid in self.workers)


def megabytes_of(pid: int, kind: str, file: str = "smaps_rollup") -> float:
    [kilobytes] = re.findall(rf"^{kind}:\s+(\d+) kB", Path(f"/proc/{pid}/{file}").read_text(), re.MULTILINE)
    return int(kilobytes) * 1024 / 10**6


@contextmanager
def serving(league: League) -> Iterator[Server]:
    with TemporaryDirectory(prefix="interclub-bench-") as scratch:
        folder, log = Path(shutil.copytree(league.folder, Path(scratch, "data"))), Path(scratch, "log")
        with _running(folder, log) as process:

            def announced() -> re.Match[str] | None:
                if process.poll() is not None:
                    raise ClickException(f"The server did not start:\n{log.read_text()}")
                return re.search(rf"Serving at http://{HOST}:(\d+)", log.read_text())

            port = int(_wait_for(announced, "The server did not start.")[1])
            with closing(Server(port, folder, process.pid)) as server:
                server.connect()
                _wait_for(server.is_idle, "The server's first jobs do not end.")
                yield server


@contextmanager
def _running(folder: Path, log: Path) -> Iterator["subprocess.Popen[bytes]"]:
    command = [sys.executable, "-m", baselines.__name__, "serve", "--port", "0", "--workers", str(WORKERS)]
    environment = {name: value for name, value in os.environ.items() if not name.startswith("INTERCLUB_")}
    environment["INTERCLUB_DATA"] = str(folder)
    # The limit stays in force, but a load saves faster than any person.
    environment["INTERCLUB_WRITES_PER_MINUTE"] = "1000000"
    with log.open("wb") as output:
        process = subprocess.Popen(command, env=environment, stdout=output, stderr=output, start_new_session=True)
    try:
        yield process
    finally:
        process.terminate()
        try:
            process.wait(STOP_SECONDS)
        except subprocess.TimeoutExpired:
            os.killpg(process.pid, signal.SIGKILL)
            process.wait()


def _wait_for(look: Callable[[], Found | None], complaint: str) -> Found:
    deadline = time.monotonic() + START_SECONDS
    while not (found := look()):
        if time.monotonic() > deadline:
            raise ClickException(complaint)
        time.sleep(0.02)
    return found
