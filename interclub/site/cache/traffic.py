"""Who goes first in a worker, whose threads share one interpreter.

A save gives the interpreter up at every query, and gets it back only after the other threads have had their turn. Amid
renderings it would hold the league's lock many times as long, and each save ends every kept page, which brings more
renderings. So they go one at a time, and let those who are logged in pass.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Condition, Lock

#: Seconds that a rendering waits for those before it, and that it gives way to other requests.
TURN_TIMEOUT, YIELD_TIMEOUT = 2, 0.5


class Traffic:
    def __init__(self) -> None:
        self._rendering = Lock()
        self._passed = Condition()
        self._passing = 0

    @contextmanager
    def right_of_way(self) -> Iterator[None]:
        """It waits for nothing."""
        with self._passed:
            self._passing += 1
        try:
            yield
        finally:
            with self._passed:
                self._passing -= 1
                self._passed.notify()

    @contextmanager
    def turn(self) -> Iterator[bool]:
        """False if the turn did not come in time."""
        polite_until = time.monotonic() + YIELD_TIMEOUT
        if not self._rendering.acquire(timeout=TURN_TIMEOUT):
            yield False
            return
        try:
            with self._passed:
                self._passed.wait_for(lambda: not self._passing, polite_until - time.monotonic())
            yield True
        finally:
            self._rendering.release()
