"""Renderings for the cache go one at a time in a worker, and let saves and personal pages pass.

A worker's threads share one interpreter. On a Sunday each save ends pages that a crowd asks for again at once, and
rendering them side by side would take most of it from the captains. See docs/performance.md.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Condition, Lock

from interclub.core.database.precedence import HEAD_START

#: Seconds that a rendering waits for those before it, and that it lets other requests pass.
TURN_TIMEOUT, YIELD_TIMEOUT = 2, 0.5


class Turns:
    def __init__(self) -> None:
        self._rendering = Lock()
        self._passed = Condition()
        #: For each request that is passing, when its head start ends.
        self._passing: list[float] = []

    @contextmanager
    def passing(self) -> Iterator[None]:
        """It waits for nothing. A slow request holds up renderings for its first moments only."""
        until = time.monotonic() + HEAD_START
        with self._passed:
            self._passing.append(until)
        try:
            yield
        finally:
            with self._passed:
                self._passing.remove(until)
                self._passed.notify_all()

    @contextmanager
    def rendering(self) -> Iterator[None]:
        """If its turn does not come in time, it goes ahead without."""
        latest = time.monotonic() + YIELD_TIMEOUT
        came = self._rendering.acquire(timeout=TURN_TIMEOUT)
        try:
            with self._passed:
                while (left := min(latest, max(self._passing, default=0)) - time.monotonic()) > 0:
                    self._passed.wait(left)
            yield
        finally:
            if came:
                self._rendering.release()
