"""A connection that needs no application, and neither creates nor migrates the database."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import URL, Connection, Engine, NullPool, create_engine, make_url
from sqlalchemy.exc import ArgumentError

from interclub.core.database import PlainConnection, watch
from interclub.core.settings import Settings
from interclub.errors import NotFoundError, UserError


@contextmanager
def read_only_connection(settings: Settings, lock_seconds: float = 5) -> Iterator[Connection]:
    """Raises NotFoundError if SQLite's file is not there."""
    try:
        url = make_url(settings.database)
        engine = (_sqlite if url.get_backend_name() == "sqlite" else _server)(url, lock_seconds)
    except (ArgumentError, ImportError, ValueError) as error:
        raise UserError("Its URL cannot be used. Check INTERCLUB_DATABASE_URL, and interclub[postgres].") from error
    with engine.connect() as connection:
        yield connection


def _sqlite(url: URL, lock_seconds: float) -> Engine:
    path = Path(url.database or "").resolve()
    if not os.path.isfile(path):  # noqa: PTH113, as Path raises in a folder that is closed to this user
        raise NotFoundError(f"{path} is not there. Check INTERCLUB_DATA; for a new league, `interclub serve` makes it.")

    def connect() -> PlainConnection:
        return sqlite3.connect(f"{path.as_uri()}?mode=rw", lock_seconds, factory=PlainConnection, uri=True)

    return create_engine(url, creator=connect, poolclass=NullPool)


def _server(url: URL, lock_seconds: float) -> Engine:
    engine = create_engine(url, poolclass=NullPool)
    watch(engine, lock_seconds)
    return engine
