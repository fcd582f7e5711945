"""Deleting rows with all that belongs to them. The foreign keys say what does, so a new table needs nothing here.

A row belongs to another if it cannot exist without it. A reference that may be empty is emptied instead.
"""

from collections.abc import Callable, Iterator, Mapping
from itertools import count
from typing import Any
from weakref import WeakKeyDictionary

from sqlalchemy import ColumnElement, ForeignKeyConstraint, Table, exists, false, func, or_, select, true, tuple_
from sqlalchemy.engine.default import DefaultExecutionContext

from interclub.core.database import Base, db
from interclub.core.database.triggers import without_triggers
from interclub.core.models import AuditEntry, Prose
from interclub.core.write import Write

#: By table, a condition on its rows.
Selection = Mapping[Table, ColumnElement[bool]]

#: The audit subject that holds the highest id that each table has had.
_LAST_IDS = "last-ids"
_MARKS = select(AuditEntry.after).filter_by(subject=_LAST_IDS).order_by(AuditEntry.id.desc()).limit(1)
_COUNTED: set[str] = set()
#: Well under any database's limit on the values in one statement.
_IDS_PER_QUERY = 500


def unused_id(name: str) -> Callable[[DefaultExecutionContext], int]:
    """The default of the `id` of that table, if the audit log, a job's key or an address names its rows by it.

    SQLite, and any database after a restore, would give a new row the id of a deleted one, and so its history.
    """
    _COUNTED.add(name)
    counters: WeakKeyDictionary[DefaultExecutionContext, Iterator[int]] = WeakKeyDictionary()

    def following(context: DefaultExecutionContext) -> int:
        if context not in counters:
            marks: dict[str, int] = context.connection.scalar(_MARKS) or {}
            last = context.connection.scalar(select(func.max(Base.metadata.tables[name].c.id))) or 0
            counters[context] = count(max(last, marks.get(name, 0)) + 1)
        return next(counters[context])

    return following


def belonging_to(model: type[Base], condition: ColumnElement[bool]) -> Selection:
    """These rows and all that belong to them, each table after those that it refers to."""
    found = {_table(model): condition}
    for table in Base.metadata.sorted_tables:
        owners = [key for key in _keys(table, found) if not any(column.nullable for column in key.columns)]
        if owners and table not in found:
            found[table] = or_(*(_refers(key, found) for key in owners))
    return found


def delete_rows(write: Write, doomed: Selection, *, append_only_too: bool = False) -> None:
    """The database refuses to part with append-only rows, or to empty their references, without `append_only_too`."""
    db.session.flush()
    note_last_ids(write)
    connection = db.session.connection()
    texts = [
        one
        for table, condition in doomed.items()
        if "prose_id" in table.c
        for one in connection.scalars(select(table.c.prose_id).where(condition))
    ]
    for table in Base.metadata.sorted_tables:
        for key in _keys(table, doomed):
            staying = _refers(key, doomed) & ~doomed.get(table, false())
            if connection.scalar(select(exists().select_from(table).where(staying))):
                connection.execute(table.update().where(staying).values(dict.fromkeys(key.column_keys)))
    with without_triggers(doomed if append_only_too else (), connection):
        for table, condition in reversed(list(doomed.items())):
            if connection.scalar(select(exists().select_from(table).where(condition))):
                connection.execute(table.delete().where(condition))
    for start in range(0, len(texts), _IDS_PER_QUERY):
        connection.execute(_table(Prose).delete().where(Prose.id.in_(texts[start : start + _IDS_PER_QUERY])))
    db.session.expire_all()


def unreferenced(model: type[Base]) -> ColumnElement[bool]:
    """A condition on the model's rows: no row of any table refers to it."""
    every = {_table(model): true()}
    condition: ColumnElement[bool] = true()
    for key in (key for table in Base.metadata.sorted_tables for key in _keys(table, every)):
        (link,) = key.elements
        condition &= link.column.not_in(select(link.parent).where(link.parent.is_not(None)))
    return condition


def note_last_ids(write: Write) -> None:
    """Before rows are deleted, so that `unused_id` gives none of their ids again."""
    marks = db.session.scalar(_MARKS) or {}
    now = {name: db.session.scalar(select(func.max(Base.metadata.tables[name].c.id))) or 0 for name in _COUNTED}
    if higher := {name: last for name, last in now.items() if last > marks.get(name, 0)}:
        write.audit(_LAST_IDS, "last-ids-noted", after=marks | higher)
        db.session.flush()


def _table(model: type[Base]) -> Table:
    return Base.metadata.tables[model.__tablename__]


def _keys(table: Table, targets: Mapping[Table, Any]) -> list[ForeignKeyConstraint]:
    return [key for key in table.foreign_key_constraints if key.referred_table in targets]


def _refers(key: ForeignKeyConstraint, found: Selection) -> ColumnElement[bool]:
    targets = select(*(link.column for link in key.elements)).where(found[key.referred_table]).correlate(None)
    return tuple_(*(link.parent for link in key.elements)).in_(targets)
