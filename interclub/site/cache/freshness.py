"""What tells whether something that was read earlier still holds: the league's revision, and the next match start."""

from collections import deque
from contextlib import suppress
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import Engine, event, func, select
from sqlalchemy.exc import SQLAlchemyError
from sqlalchemy.pool import ConnectionPoolEntry

from interclub.core.database.sqlite import FILE
from interclub.core.models import League
from interclub.league.models.matches import MatchRow


class Stamp(NamedTuple):
    revision: int
    next_start: datetime | None


class Freshness:
    """Both readings are None if the database does not answer."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        #: The driver's own connections, one for each thread that has read at the same time, and their files.
        self._idle: deque[tuple[Any, int | None]] = deque()
        self._file: int | None = None
        self._errors = (SQLAlchemyError, engine.dialect.loaded_dbapi.Error)
        event.listen(engine, "engine_disposed", self._close)
        event.listen(engine, "checkout", self._note_file)

    def stamp(self, now: datetime) -> Stamp | None:
        next_start = select(func.min(MatchRow.starts_at)).where(MatchRow.starts_at > now).scalar_subquery()
        try:
            with self._engine.connect() as connection:
                return Stamp(*connection.execute(select(League.revision, next_start)).one())
        except SQLAlchemyError:
            return None

    def revision(self) -> int | None:
        """One statement outside any transaction. Through the pool, PostgreSQL would need four round trips."""
        try:
            connection, file = self._take()
        except self._errors:
            return None
        try:
            # Fetching all ends SQLite's read, which would otherwise go on seeing this state.
            rows = connection.execute("SELECT revision FROM league").fetchall()
        except self._errors:
            connection.close()
            self._close()
            return None
        self._idle.append((connection, file))
        return int(rows[0][0]) if rows else None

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
