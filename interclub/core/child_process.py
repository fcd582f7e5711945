"""Calls functions in a child process, with limits on time and memory."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from multiprocessing import resource_tracker
from threading import Thread
from typing import TypeVar

from pebble import ProcessPool

T = TypeVar("T")


class ChildProcess:
    """Starts at its first call, and serves further ones until it is closed."""

    def __init__(self, niceness: int, max_bytes: int | None = None) -> None:
        # A fork would copy the server's connections, and the locks that its other threads hold.
        spawn = multiprocessing.get_context("spawn")
        _start_tracker()
        self._pool = ProcessPool(1, initializer=_prepare, initargs=(niceness, max_bytes), context=spawn)

    @property
    def is_alive(self) -> bool:
        return self._pool.active

    def call(self, function: Callable[..., T], *arguments: object, seconds: float) -> T:
        """Gives the function's value or raises its error. After a `TimeoutError` it runs on until `close`."""
        return self._pool.schedule(function, arguments).result(seconds)

    def close(self) -> None:
        self._pool.stop()  # type: ignore[no-untyped-call]
        self._pool.join()


def _start_tracker() -> None:
    """The process that tracks a pool's locks must outlive a closed terminal, to release them."""
    if sys.platform != "win32":
        before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGHUP})
        try:
            resource_tracker.ensure_running()
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _prepare(niceness: int, max_bytes: int | None) -> None:
    # What a library prints must not end up among a command's results.
    sys.stdout = sys.stderr
    # Each thread of OpenBLAS reserves memory, which counts towards the limit.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    Thread(target=_end_with_parent, daemon=True).start()
    _limit(niceness, max_bytes)


def _end_with_parent() -> None:
    """Pebble would finish the call that is under way, with nobody left to time it."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def _limit(niceness: int, max_bytes: int | None) -> None:
    """Where the system has the means; the limit on time is the parent's, and holds everywhere."""
    with suppress(AttributeError, OSError):
        os.nice(niceness)
    with suppress(ImportError, ValueError, OSError):
        import resource

        if max_bytes:
            resource.setrlimit(resource.RLIMIT_AS, (max_bytes, max_bytes))
