"""Connections to PostgreSQL that give up on a server that hangs. Left to itself, libpq would wait for ever."""

from collections.abc import Callable, Generator
from functools import partial
from threading import Lock
from time import monotonic
from typing import Any, TypeVar

import psycopg
from psycopg.errors import ConnectionTimeout

T = TypeVar("T")
Steps = Generator[Any, Any, T]

#: The URL may set each. `connect_timeout` is also the silence after which the server is asked what it is doing.
DEFAULTS = {"connect_timeout": 5, "keepalives_idle": 10, "keepalives_interval": 5, "keepalives_count": 3}
#: Seconds after a connection has timed out in which no other is tried.
REST = 1
#: The keepalives make the server release the write lock of a machine that has vanished.
SET_UP = """
    SELECT pg_backend_pid(),
        CASE current_setting('lock_timeout') WHEN '0' THEN set_config('lock_timeout', %s, false) END,
        set_config('tcp_keepalives_idle', '10', false),
        set_config('tcp_keepalives_interval', '5', false),
        set_config('tcp_keepalives_count', '3', false)
"""
#: An answer that has only just been sent counts as work.
AT_WORK = """
    SELECT 1 FROM pg_stat_activity WHERE pid = %s
    AND (state NOT LIKE 'idle%%' AND wait_event_type IS DISTINCT FROM 'Client' OR state_change > now() - interval '1s')
"""
#: A refused connection has no SQLSTATE. In any language, libpq puts this after the severity of what a server says.
SERVERS_WORD = ":  "


class Watched(psycopg.Connection[Any]):
    """No fixed limit would suit both a page and a migration, so it waits as long as the server says that it works."""

    patience: float
    is_at_work: Callable[[], bool] | None = None

    def wait(self, gen: Steps[T], *args: Any, **kwargs: Any) -> T:
        return super().wait(self._watched(gen), *args, **kwargs)

    def _watched(self, steps: Steps[T]) -> Steps[T]:
        """psycopg sends what the socket is ready for, and several times a second that it is ready for nothing."""
        try:
            wish, heard_at, at_work = next(steps), monotonic(), True
            while True:
                if ready := (yield wish):
                    heard_at, at_work = monotonic(), True
                elif not at_work:
                    self._give_up()
                elif monotonic() - heard_at > self.patience:
                    # It gets one more turn, as its answer may come while it is being asked.
                    at_work, heard_at = bool(self.is_at_work and self.is_at_work()), monotonic()
                wish = steps.send(ready)
        except StopIteration as end:
            result: T = end.value
            return result

    def _give_up(self) -> None:
        self.pgconn.finish()
        raise ConnectionTimeout(f"the server has been silent for {self.patience:g} seconds")


class Connector:
    """While the server hangs, one thread at a time tries it. The others fail at once, and stay free for other work."""

    def __init__(self, lock_seconds: float) -> None:
        self._lock_seconds = lock_seconds
        self._timed_out_at: float | None = None
        self._trying = Lock()

    def connect(self, _dialect: object, _record: object, arguments: list[Any], options: dict[str, Any]) -> Watched:
        """For SQLAlchemy's `do_connect`."""
        options = DEFAULTS | options
        dial = partial(self._dial, arguments, options)
        connection = dial()
        with connection.cursor() as cursor:
            ((backend, *_),) = cursor.execute(SET_UP, [f"{self._lock_seconds}s"]).fetchall()
        connection.autocommit = False
        connection.is_at_work = partial(_is_at_work, dial, backend)
        return connection

    def _dial(self, arguments: list[Any], options: dict[str, Any]) -> Watched:
        if (timed_out_at := self._timed_out_at) is None:
            return self._try(arguments, options)
        if monotonic() - timed_out_at < REST or not self._trying.acquire(blocking=False):
            raise ConnectionTimeout("the last attempt to connect timed out")
        try:
            return self._try(arguments, options)
        finally:
            self._trying.release()

    def _try(self, arguments: list[Any], options: dict[str, Any]) -> Watched:
        try:
            connection = Watched.connect(*arguments, autocommit=True, **options)
        except ConnectionTimeout:
            self._timed_out_at = monotonic()
            raise
        self._timed_out_at = None
        connection.patience = float(options["connect_timeout"]) or float("inf")
        return connection


def _is_at_work(dial: Callable[[], Watched], backend: int) -> bool:
    try:
        with dial() as second:
            return second.execute(AT_WORK, [backend]).fetchone() is not None
    except psycopg.OperationalError as error:
        # A server that turns the question away, as for too many connections, does not hang. It is asked again later.
        return bool(error.sqlstate) or SERVERS_WORD in str(error)
