"""Copies all rows between two databases of one revision. It goes by reflection, so that any revision will do."""

from collections.abc import Sequence

from sqlalchemy import JSON, Connection, MetaData, Table, func, select, text

from interclub.core.database.triggers import without_triggers

ROWS_AT_ONCE = 2000


def tables_of(copy: Connection) -> list[Table]:
    """Those of a SQLite file, each after the tables that it refers to. Their types suit PostgreSQL as well."""
    metadata = MetaData()
    metadata.reflect(copy)
    for table in metadata.tables.values():
        for column in table.columns:
            if isinstance(column.type, JSON):
                column.type = JSON(none_as_null=True)
    return [table for table in metadata.sorted_tables if table.name != "alembic_version"]


def lock_out_writers(tables: Sequence[Table], target: Connection) -> None:
    """Until the target's transaction ends. Reading goes on."""
    if target.dialect.name == "sqlite":
        target.exec_driver_sql("BEGIN IMMEDIATE")
        return
    # The lock on the league's row will not do: a write that waited for it would find the row replaced, and go on
    # without the lock. That table comes first, as in every write.
    ordered = sorted(tables, key=lambda table: table.name != "league")
    names = ", ".join(map(target.dialect.identifier_preparer.format_table, ordered))
    target.exec_driver_sql(f"LOCK TABLE {names} IN EXCLUSIVE MODE")


def replace_rows(tables: Sequence[Table], source: Connection, target: Connection) -> None:
    """In the target's transaction, which must have begun to write. Readers see the old rows until it commits."""
    with without_triggers(tables, target):
        for table in reversed(tables):
            target.execute(table.delete())
        for table in tables:
            # In the order of the key, since a ledger entry may refer to an earlier one.
            query = select(table).order_by(*table.primary_key).execution_options(yield_per=ROWS_AT_ONCE)
            for rows in source.execute(query).mappings().partitions():
                target.execute(table.insert(), [dict(row) for row in rows])
    if target.dialect.name == "postgresql":
        _advance_sequences(tables, target)


def _advance_sequences(tables: Sequence[Table], target: Connection) -> None:
    """Never backwards: a rollback does not undo it."""
    for table in tables:
        if (column := table.autoincrement_column) is not None:
            name = target.dialect.identifier_preparer.format_table(table)
            if sequence := target.scalar(select(func.pg_get_serial_sequence(name, column.name))):
                last = target.scalar(select(func.max(column))) or 0
                advance = text("SELECT setval(:sequence, greatest(nextval(:sequence), :last))")
                target.execute(advance, {"sequence": sequence, "last": last})
