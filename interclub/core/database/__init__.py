"""The connection, the column types, and the transactions that SQLite and PostgreSQL both keep."""

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from enum import Enum
from functools import cache, cached_property, lru_cache, partial
from typing import Any, ClassVar, TypeVar

from flask import g, has_app_context
from flask_sqlalchemy import SQLAlchemy
from pydantic import TypeAdapter
from sqlalchemy import (
    JSON,
    ColumnElement,
    Connection,
    DateTime,
    Dialect,
    Engine,
    Executable,
    Float,
    MetaData,
    Text,
    TypeDecorator,
    cast,
    event,
    make_url,
    text,
    type_coerce,
)
from sqlalchemy.orm import DeclarativeBase, Session

from interclub.core.database import postgres
from interclub.core.database.precedence import write_precedence
from interclub.core.database.sqlite import FileWatch

#: How long a write waits for its turn, unless the URL says otherwise.
BUSY_SECONDS = 30
#: Enough for the tables and the strength lists of a large league's season.
SHARED_RECORDS = 256
#: Of each connection to SQLite. Any other connection's commit empties it, and the system caches the file too.
CACHE_KB = 256


class UTCDateTime(TypeDecorator[datetime]):
    """SQLite drops offsets, so every moment is stored as UTC without one."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        if value is not None and value.tzinfo is not None:
            return value.astimezone(UTC).replace(tzinfo=None)
        return value

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


class EnumText(TypeDecorator[Enum | str]):
    """An enum kept as its value, so that a new member needs no migration. With `is_open`, other texts stay texts."""

    impl = Text
    cache_ok = True

    def __init__(self, enum: type[Enum], is_open: bool = False) -> None:
        super().__init__()
        self.enum, self.is_open = enum, is_open

    def process_bind_param(self, value: Enum | str | None, dialect: Dialect) -> str | None:
        return str(value.value) if isinstance(value, Enum) else value

    def process_result_value(self, value: str | None, dialect: Dialect) -> Enum | str | None:
        if self.is_open:
            return next((member for member in self.enum if member.value == value), value)
        return None if value is None else self.enum(int(value) if issubclass(self.enum, int) else value)


class HalfNumber(TypeDecorator[float]):
    """A number that may have a half. A whole one is read as an int, so that it is shown as one."""

    impl = Float
    cache_ok = True

    def process_result_value(self, value: float | None, dialect: Dialect) -> float | None:
        return value if value is None or value % 1 else int(value)


@cache
def _adapter_of(shape: Any) -> TypeAdapter[Any]:
    """Built when first needed, and once, though SQLAlchemy copies a column's type."""
    return TypeAdapter(shape)


class JSONRecord(TypeDecorator[Any]):
    """A frozen record, or a tuple of them, kept as JSON. A field that is added later needs a default."""

    impl = JSON(none_as_null=True)
    cache_ok = True

    def __init__(self, shape: Any) -> None:
        super().__init__()
        self.shape = shape

    @cached_property
    def _adapter(self) -> TypeAdapter[Any]:
        return _adapter_of(self.shape)

    def process_bind_param(self, value: Any, dialect: Dialect) -> Any:
        return None if value is None else self._adapter.dump_python(value, mode="json", exclude_defaults=True)

    def process_result_value(self, value: Any, dialect: Dialect) -> Any:
        return None if value is None else self._adapter.validate_python(value)


class SharedRecord(JSONRecord):
    """For a long value that many requests read. Equal texts give the same record, so no part of it may be mutable."""

    cache_ok = True

    def column_expression(self, column: ColumnElement[Any]) -> ColumnElement[Any]:
        return type_coerce(cast(column, Text), _SharedText(self.shape))


class _SharedText(TypeDecorator[Any]):
    impl = Text
    cache_ok = True

    def __init__(self, shape: Any) -> None:
        super().__init__()
        self.shape = shape

    def process_result_value(self, value: str | None, dialect: Dialect) -> Any:
        return None if value is None else _shared(self.shape, value)


@lru_cache(maxsize=SHARED_RECORDS)
def _shared(shape: Any, json: str) -> Any:
    return _adapter_of(shape).validate_json(json)


class Base(DeclarativeBase):
    metadata = MetaData(
        naming_convention={
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "fk": "fk_%(table_name)s_%(column_0_N_name)s",
            "pk": "pk_%(table_name)s",
        }
    )
    type_annotation_map: ClassVar = {datetime: UTCDateTime, str: Text, dict[str, Any]: JSON(none_as_null=True)}


db = SQLAlchemy(metadata=Base.metadata)


Rows = Sequence[Any]
T = TypeVar("T")


def rows_of(query: Executable, **values: Any) -> Rows:
    """For a query of columns. It skips the session's handling, which takes longer than a small query does."""
    session = db.session()
    session.flush()
    return session.connection().execute(query, values).all()


def records_of(record: Callable[..., T], query: Executable, **values: Any) -> list[T]:
    """For a query whose columns are named after the record's fields."""
    return [record(**row._asdict()) for row in rows_of(query, **values)]


def database_name() -> str:
    """For a message. The URL masks the password before its host, but not one among its parameters."""
    return str(db.engine.url.set(query={}))


def engine_options(url: str) -> dict[str, Any]:
    """On SQLite a write begins with BEGIN IMMEDIATE: a plain BEGIN fails if another write came in between."""
    if url.startswith("sqlite"):
        wait = {} if "timeout" in make_url(url).query else {"timeout": BUSY_SECONDS}
        options = {"isolation_level": "IMMEDIATE", **wait}
        return {"hide_parameters": True, "connect_args": options, "pool_use_lifo": True}
    return {"hide_parameters": True, "pool_pre_ping": True}


def watch(engine: Engine, lock_seconds: float = BUSY_SECONDS) -> None:
    """Makes a database that goes away an error, in bounded time, and lets a write go ahead of reads."""
    event.listen(engine, "commit", _commit_begun)
    event.listen(engine, "before_cursor_execute", write_precedence.give_way)
    if engine.dialect.name == "sqlite":
        FileWatch(engine)
    elif engine.dialect.driver == "psycopg":
        event.listen(engine, "do_connect", partial(postgres.connect, lock_seconds))


@dataclass
class Commits:
    begun: bool = False
    done: bool = False


def commits() -> Commits:
    """Whether this request, job or command has stored anything, or may have."""
    found: Commits = g.setdefault("commits", Commits()) if has_app_context() else Commits()
    return found


def _commit_begun(_connection: object) -> None:
    commits().begun = True


@event.listens_for(db.session, "after_commit")
def _commit_done(_session: object) -> None:
    commits().done = True


class PlainConnection(sqlite3.Connection):
    """A connection that leaves the file's journal mode as it is."""


@event.listens_for(Engine, "connect")
def _configure_sqlite(connection: object, _: object) -> None:
    if isinstance(connection, sqlite3.Connection) and not isinstance(connection, PlainConnection):
        for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", f"cache_size=-{CACHE_KB}"):
            connection.execute(f"PRAGMA {pragma}")


@contextmanager
def session_on(connection: Connection) -> Iterator[None]:
    """Inside it `db.session` works in the connection's transaction, and leaves the commit to its owner."""
    own = db.session()
    with Session(connection, join_transaction_mode="rollback_only") as session:
        db.session.registry.set(session)  # type: ignore[arg-type]
        try:
            yield
        finally:
            db.session.registry.set(own)


@contextmanager
def snapshot() -> Iterator[None]:
    """Reads inside it see one state of the database, whatever is written meanwhile."""
    db.session.rollback()
    sqlite = db.engine.dialect.name == "sqlite"
    db.session.execute(text("BEGIN" if sqlite else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"))
    try:
        yield
    finally:
        db.session.rollback()
