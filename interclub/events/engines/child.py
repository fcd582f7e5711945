"""Runs an engine in a child process, so that it never holds up the server."""

import logging
import os
from collections.abc import Callable
from multiprocessing.util import Finalize
from threading import BoundedSemaphore, Lock, Timer
from typing import TypeVar

from interclub.core.child_process import ChildProcess
from interclub.events.engines.errors import BusyError, EngineError, NoPairingError, OutOfMemoryError, OutOfTimeError

__all__ = ["BusyError", "EngineError", "NoPairingError", "OutOfMemoryError", "OutOfTimeError", "Pool", "run"]

T = TypeVar("T")
log = logging.getLogger(__name__)

SECONDS = 30.0
IDLE_SECONDS = 120.0
MAX_BYTES = 2 * 1024**3
NICENESS = 5
#: Each call that runs or waits takes one of the server's threads, so together they must stay well below those.
MAX_RUNNING, MAX_WAITING = 2, 1


class Pool:
    """Refuses calls beyond a few, and keeps a healthy child until it has been idle for a while."""

    def __init__(
        self,
        running: int = MAX_RUNNING,
        waiting: int = MAX_WAITING,
        idle_seconds: float = IDLE_SECONDS,
        max_bytes: int = MAX_BYTES,
    ) -> None:
        self._admitted, self._running = BoundedSemaphore(running + waiting), BoundedSemaphore(running)
        self._idle_seconds, self._max_bytes = idle_seconds, max_bytes
        self._idle: dict[ChildProcess, Timer] = {}
        self._lock = Lock()
        # A process waits for its children as it ends. A forked worker runs these finalizers first, but no `atexit`.
        Finalize(None, self.close, exitpriority=1)

    def run(self, function: Callable[..., T], *arguments: object, seconds: float = SECONDS) -> T:
        if not self._admitted.acquire(blocking=False):
            raise BusyError
        try:
            with self._running:
                return self._call(function, arguments, seconds)
        except EngineError:
            raise
        except TimeoutError as error:
            raise OutOfTimeError from error
        except MemoryError as error:
            raise OutOfMemoryError from error
        except Exception as error:
            log.exception("%s failed.", function.__qualname__)
            raise EngineError from error
        finally:
            self._admitted.release()

    def close(self) -> None:
        """Ends the idle children now, and each other one after its call."""
        with self._lock:
            self._idle_seconds = 0
        for child in list(self._idle):
            self._retire(child)

    def _call(self, function: Callable[..., T], arguments: tuple[object, ...], seconds: float) -> T:
        child = self._take()
        try:
            value = child.call(function, *arguments, seconds=seconds)
        except NoPairingError:
            self._keep(child)
            raise
        except BaseException:
            child.close()
            raise
        self._keep(child)
        return value

    def _take(self) -> ChildProcess:
        with self._lock:
            while self._idle:
                child, timer = self._idle.popitem()
                timer.cancel()
                if child.is_alive:
                    return child
                child.close()
        return ChildProcess(NICENESS, self._max_bytes)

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


#: By process id: a forked server must not talk to its parent's children.
_pools: dict[int, Pool] = {}


def run(function: Callable[..., T], *arguments: object, seconds: float = SECONDS) -> T:
    """`function` is at the top level of a module that imports no Flask; its arguments and value are pickled.

    It raises `NoPairingError` at a dead end. Whatever else goes wrong arrives as another kind of `EngineError`.
    """
    pool = _pools.get(os.getpid()) or _pools.setdefault(os.getpid(), Pool())
    return pool.run(function, *arguments, seconds=seconds)
