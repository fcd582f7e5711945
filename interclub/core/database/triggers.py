"""Lifts the append-only triggers. Only a restore and deleting a season do."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from sqlalchemy import Connection, Table, text


@contextmanager
def without_triggers(tables: Iterable[Table], target: Connection) -> Iterator[None]:
    """In a transaction that has begun to write. No other connection sees them gone, and a rollback brings them back."""
    quote, names = target.dialect.identifier_preparer.quote, {table.name for table in tables}
    if target.dialect.name == "sqlite":
        triggers = target.execute(text("SELECT name, tbl_name, sql FROM sqlite_master WHERE type = 'trigger'")).all()
        steps = [(f"DROP TRIGGER {quote(name)}", definition) for name, table, definition in triggers if table in names]
    else:
        query = "SELECT relname FROM pg_class JOIN pg_trigger ON tgrelid = pg_class.oid WHERE NOT tgisinternal"
        alterations = [f"ALTER TABLE {quote(name)}" for name in sorted(set(target.scalars(text(query))) & names)]
        steps = [(f"{alter} DISABLE TRIGGER USER", f"{alter} ENABLE TRIGGER USER") for alter in alterations]
    for off, _ in steps:
        target.exec_driver_sql(off)
    yield
    for _, on in steps:
        target.exec_driver_sql(on)
