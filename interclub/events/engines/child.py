"""Runs an engine in a child process, so that it never holds up the server."""

import logging
import os
from collections.abc import Callable
from threading import BoundedSemaphore
from typing import TypeVar

from interclub.core.child_process import KeptChildren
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


class Pool(KeptChildren):
    """Refuses calls beyond a few."""

    def __init__(
        self,
        running: int = MAX_RUNNING,
        waiting: int = MAX_WAITING,
        idle_seconds: float = IDLE_SECONDS,
        max_bytes: int = MAX_BYTES,
    ) -> None:
        super().__init__(NICENESS, idle_seconds, max_bytes)
        self._admitted, self._running = BoundedSemaphore(running + waiting), BoundedSemaphore(running)

    def run(self, function: Callable[..., T], *arguments: object, seconds: float = SECONDS) -> T:
        if not self._admitted.acquire(blocking=False):
            raise BusyError
        try:
            with self._running:
                return self.call(function, *arguments, seconds=seconds, harmless=(NoPairingError,))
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


#: By process id: a forked server must not talk to its parent's children.
_pools: dict[int, Pool] = {}


def run(function: Callable[..., T], *arguments: object, seconds: float = SECONDS) -> T:
    """`function` is at the top level of a module that imports no Flask; its arguments and value are pickled.

    It raises `NoPairingError` at a dead end. Whatever else goes wrong arrives as another kind of `EngineError`.
    """
    pool = _pools.get(os.getpid()) or _pools.setdefault(os.getpid(), Pool())
    return pool.run(function, *arguments, seconds=seconds)
