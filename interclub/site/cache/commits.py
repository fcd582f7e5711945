"""A worker's reading of the log of commits, which tells whether what it rendered earlier still holds."""

from collections import deque
from collections.abc import Iterable, Sequence
from contextlib import suppress
from threading import Lock
from typing import Any, NamedTuple

from sqlalchemy import Engine, event
from sqlalchemy.exc import SQLAlchemyError
from sqlalchemy.pool import ConnectionPoolEntry

from interclub.core.database.precedence import write_precedence
from interclub.core.database.sqlite import FILE

#: The last commit that the worker knows comes first, as proof that none is missing.
_SINCE = "SELECT id, mark, CASE WHEN id > {0} THEN topics END FROM commit_log WHERE id >= {0} ORDER BY id"


class _Last(NamedTuple):
    id: int
    mark: str


class CommitLog:
    """A position counts the times that this worker has found news. What was read at a position is at least that new."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        #: The driver's own connections, one for each thread that has read at the same time, and their files.
        self._idle: deque[tuple[Any, int | None]] = deque()
        self._file: int | None = None
        self._errors = (SQLAlchemyError, engine.dialect.loaded_dbapi.Error)
        self._lock = Lock()
        self._position = 0
        #: None while the log is empty.
        self._last: _Last | None = None
        #: The position at which each topic last changed, and the one before which anything may have.
        self._changed: dict[str, int] = {}
        self._start = 0
        event.listen(engine, "engine_disposed", self._close)
        event.listen(engine, "checkout", self._note_file)

    def catch_up(self) -> int | None:
        """A position that has every commit that was acknowledged before this call. None if the database is silent."""
        while True:
            last = self._last
            rows = self._read(last.id if last else 0)
            if rows is None:
                return None
            if rows == ([(*last, None)] if last else []):
                return self._position
            with self._lock:
                if self._last is last:
                    self._take_in(rows)
                    return self._position

    def has_changed(self, topics: Iterable[str], since: int) -> bool:
        changed = self._changed
        return any(changed.get(topic, 0) > since for topic in topics) or since < self._start

    def _take_in(self, rows: Sequence[tuple[int, str, str | None]]) -> None:
        """In an order that lets other threads read without the lock."""
        position = self._position + 1
        if rows and rows[0][:2] == self._last:
            for _id, _mark, topics in rows[1:]:
                self._changed.update(dict.fromkeys((topics or "").split("\n"), position))
        else:
            # The log was pruned past that commit, or the database was restored.
            self._start = position
        self._position = position
        self._last = _Last(*rows[-1][:2]) if rows else None

    def _read(self, since: int) -> list[Any] | None:
        """One statement outside any transaction. Through the pool, PostgreSQL would need four round trips."""
        write_precedence.give_way()
        try:
            connection, file = self._take()
        except self._errors:
            return None
        try:
            # Fetching all ends SQLite's read, which would otherwise go on seeing this state.
            rows: list[Any] = connection.execute(_SINCE.format(since)).fetchall()
        except self._errors:
            connection.close()
            self._close()
            return None
        self._idle.append((connection, file))
        return rows

    def _note_file(self, _connection: object, entry: ConnectionPoolEntry, _proxy: object) -> None:
        """The pool notices when another file takes the place of SQLite's. Connections outside it would not."""
        self._file = entry.info.get(FILE)

    def _take(self) -> tuple[Any, int | None]:
        with suppress(IndexError):
            while (idle := self._idle.pop())[1] != self._file:
                idle[0].close()
            return idle
        pooled = self._engine.raw_connection()
        connection: Any = pooled.dbapi_connection
        file = pooled.info.get(FILE)
        pooled.detach()
        if self._engine.dialect.name == "postgresql":
            connection.rollback()
            connection.autocommit = True
        return connection, file

    def _close(self, _engine: Engine | None = None) -> None:
        with suppress(IndexError):
            while True:
                self._idle.pop()[0].close()
