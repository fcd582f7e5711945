"""The connection, the column types, and the transactions that SQLite and PostgreSQL both keep."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from enum import Enum
from typing import Any, ClassVar

from flask_sqlalchemy import SQLAlchemy
from pydantic import TypeAdapter
from sqlalchemy import JSON, DateTime, Dialect, Engine, MetaData, Text, TypeDecorator, event, text
from sqlalchemy.orm import DeclarativeBase

#: How long a write waits for its turn.
BUSY_SECONDS = 30


class Moment(TypeDecorator[datetime]):
    """SQLite drops offsets, so every moment is stored as UTC without one."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        if value is not None and value.tzinfo is not None:
            return value.astimezone(UTC).replace(tzinfo=None)
        return value

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


class Word(TypeDecorator[Enum]):
    """An enum kept as its value, so that a new member needs no migration."""

    impl = Text
    cache_ok = True

    def __init__(self, enum: type[Enum]) -> None:
        super().__init__()
        self.enum = enum

    def process_bind_param(self, value: Enum | None, dialect: Dialect) -> str | None:
        return None if value is None else str(value.value)

    def process_result_value(self, value: str | None, dialect: Dialect) -> Enum | None:
        return None if value is None else self.enum(int(value) if issubclass(self.enum, int) else value)


class Record(TypeDecorator[Any]):
    """A frozen record, or a tuple of them, kept as JSON. A field that is added later needs a default."""

    impl = JSON(none_as_null=True)
    cache_ok = True

    def __init__(self, shape: Any) -> None:
        super().__init__()
        self.shape = shape
        self._adapter = TypeAdapter(shape)

    def process_bind_param(self, value: Any, dialect: Dialect) -> Any:
        return None if value is None else self._adapter.dump_python(value, mode="json", exclude_defaults=True)

    def process_result_value(self, value: Any, dialect: Dialect) -> Any:
        return None if value is None else self._adapter.validate_python(value)


class Base(DeclarativeBase):
    metadata = MetaData(
        naming_convention={
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "fk": "fk_%(table_name)s_%(column_0_N_name)s",
            "pk": "pk_%(table_name)s",
        }
    )
    type_annotation_map: ClassVar = {datetime: Moment, str: Text, dict[str, Any]: JSON(none_as_null=True)}


db = SQLAlchemy(metadata=Base.metadata)


def engine_options(url: str) -> dict[str, Any]:
    """On SQLite a write begins with BEGIN IMMEDIATE: a plain BEGIN fails if another write came in between."""
    if url.startswith("sqlite"):
        return {"connect_args": {"isolation_level": "IMMEDIATE", "timeout": BUSY_SECONDS}}
    return {"pool_pre_ping": True}


@event.listens_for(Engine, "connect")
def _configure_sqlite(connection: object, _: object) -> None:
    if isinstance(connection, sqlite3.Connection):
        for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
            connection.execute(f"PRAGMA {pragma}")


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
