"""Keeps one more process running beside the server's workers."""

import logging
import multiprocessing
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event, Lock, Thread

log = logging.getLogger(__name__)
RESTART_SECONDS = 1


@contextmanager
def kept_running(name: str, target: Callable[[], None], stop_seconds: float) -> Iterator[None]:
    """It is started as a worker is, and again if it ends. At the end it gets SIGTERM, and that long to heed it."""
    ending, starting = Event(), Lock()

    def start() -> multiprocessing.Process:
        process = multiprocessing.Process(target=target, name=name)
        process.start()
        return process

    process = start()

    def watch() -> None:
        nonlocal process
        while not ending.is_set():
            process.join()
            ending.wait(RESTART_SECONDS)
            with starting:
                if not ending.is_set():
                    log.error("The %s ended with status %s, and is started again.", name, process.exitcode)
                    process = start()

    watcher = Thread(target=watch, daemon=True)
    watcher.start()
    try:
        yield
    finally:
        with starting:
            ending.set()
        process.terminate()
        watcher.join(stop_seconds)
        process.kill()
