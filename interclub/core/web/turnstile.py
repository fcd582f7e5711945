"""Once a save has waited in vain for the lock, saves wait one at a time, so that they leave threads for readers."""

from threading import Lock

from flask import Flask, g, request

from interclub.core.database import commits

#: Seconds. Enough for the save ahead to finish if the lock is free again.
TURN_TIMEOUT = 0.5


class ClosedError(Exception):
    """This save would only queue behind one that is stuck."""


class Turnstile:
    def __init__(self, app: Flask) -> None:
        self._narrowed = False
        self._turn = Lock()
        app.before_request(self._enter)
        app.teardown_request(self._leave)

    def narrow(self) -> None:
        self._narrowed = True

    def _enter(self) -> None:
        if self._narrowed and request.method == "POST":
            g.has_turn = self._turn.acquire(timeout=TURN_TIMEOUT)
            if not g.has_turn and self._narrowed:
                raise ClosedError("another save is still waiting for it")

    def _leave(self, _error: BaseException | None) -> None:
        if self._narrowed and commits().done:
            self._narrowed = False
        if g.pop("has_turn", False):
            self._turn.release()
