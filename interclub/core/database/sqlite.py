"""Keeps connections to SQLite on the file that has the database's name."""

from pathlib import Path
from typing import Any

from sqlalchemy import Engine, event
from sqlalchemy.engine import ExceptionContext
from sqlalchemy.exc import DisconnectionError
from sqlalchemy.pool import ConnectionPoolEntry

from interclub.core.database.outages import Cause, FileGoneError, outage_of

#: In the `info` of a pooled connection: the inode of the file that it has open.
FILE = "file"


class FileWatch:
    """SQLite would go on saving to a file that is deleted, and make an empty one for the next connection."""

    def __init__(self, engine: Engine) -> None:
        self._path = Path(engine.url.database or "")
        self._existed = False
        event.listen(engine, "do_connect", self._refuse_to_recreate)
        event.listen(engine, "connect", self._note)
        event.listen(engine, "checkout", self._compare)
        event.listen(engine, "handle_error", _start_afresh)
        event.listen(engine, "engine_disposed", self._forget)

    def _identity(self) -> int | None:
        try:
            return self._path.stat().st_ino
        except OSError:
            return None

    def _refuse_to_recreate(self, *_: Any) -> None:
        if self._existed and self._identity() is None:
            raise FileGoneError(f"{self._path} is gone")

    def _note(self, _connection: object, entry: ConnectionPoolEntry) -> None:
        entry.info[FILE] = self._identity()
        self._existed = entry.info[FILE] is not None

    def _compare(self, _connection: object, entry: ConnectionPoolEntry, _proxy: object) -> None:
        if entry.info[FILE] != self._identity():
            raise DisconnectionError

    def _forget(self, _engine: Engine) -> None:
        self._existed = False


def _start_afresh(context: ExceptionContext) -> None:
    """A connection that was opened while the file was read-only would stay so."""
    outage = outage_of(context.original_exception)
    if outage and outage.cause is Cause.UNUSABLE:
        context.is_disconnect = True
