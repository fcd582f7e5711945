"""Calls functions in a child process, with limits on time and memory."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from multiprocessing import resource_tracker
from multiprocessing.util import Finalize
from threading import Lock, Thread, Timer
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


class KeptChildren:
    """Gives each call a child, and keeps a healthy one until it has been idle for a while."""

    def __init__(self, niceness: int, idle_seconds: float, max_bytes: int | None = None) -> None:
        self._niceness, self._idle_seconds, self._max_bytes = niceness, idle_seconds, max_bytes
        self._idle: dict[ChildProcess, Timer] = {}
        self._lock = Lock()
        # A process waits for its children as it ends. A forked worker runs these finalizers first, but no `atexit`.
        Finalize(None, self.close, exitpriority=1)

    def call(
        self, function: Callable[..., T], *arguments: object, seconds: float, harmless: tuple[type[Exception], ...] = ()
    ) -> T:
        """As `ChildProcess.call`. An error ends the child, unless it is `harmless`."""
        child = self._take()
        try:
            value = child.call(function, *arguments, seconds=seconds)
        except harmless:
            self._keep(child)
            raise
        except BaseException:
            child.close()
            raise
        self._keep(child)
        return value

    def close(self) -> None:
        """Ends the idle children now, and each other one after its call."""
        with self._lock:
            self._idle_seconds = 0
        for child in list(self._idle):
            self._retire(child)

    def _take(self) -> ChildProcess:
        with self._lock:
            while self._idle:
                child, timer = self._idle.popitem()
                timer.cancel()
                if child.is_alive:
                    return child
                child.close()
        return ChildProcess(self._niceness, self._max_bytes)

    def _keep(self, child: ChildProcess) -> None:
        with self._lock:
            timer = self._idle[child] = Timer(self._idle_seconds, self._retire, [child])
            timer.daemon = True
            timer.start()

    def _retire(self, child: ChildProcess) -> None:
        with self._lock:
            timer = self._idle.pop(child, None)
        if timer:
            timer.cancel()
            child.close()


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
