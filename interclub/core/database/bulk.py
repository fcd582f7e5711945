"""Stores thousands of rows while the league's lock is held."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import repeat
from typing import Any

from sqlalchemy import Insert, Update, bindparam, insert, update

from interclub.core.database import Base, db


class Batch:
    """Rows with the same columns, encoded for the driver. Make it before the lock, and only the storing is left."""

    def __init__(self, model: type[Base], rows: Sequence[Mapping[str, Any]]) -> None:
        self._model, self._table, self._count = model, Base.metadata.tables[model.__tablename__], len(rows)
        names = rows[0] if rows else ()
        self._columns = {name: self._encoded(name, [row[name] for row in rows]) for name in names}

    def insert(self, ids: Sequence[int] = (), **shared: object) -> None:
        """Each row gets one of the `ids`, if there are any, and all the `shared` values."""
        defaults = {one.name: one.default.arg for one in self._table.c if one.default}  # type: ignore[attr-defined]
        columns: dict[str, Iterable[object]] = {
            name: repeat(self._encoded(name, [value])[0], self._count) for name, value in (defaults | shared).items()
        }
        columns |= self._columns | ({"id": ids} if ids else {})
        self._run(insert(self._table).inline().values({name: bindparam(name) for name in columns}), columns)

    def update(self) -> None:
        """By primary key."""
        keys = self._table.primary_key.columns
        values: dict[str, Any] = {name: bindparam(name) for name in self._columns if name not in keys}
        statement = update(self._table).where(*(key == bindparam(key.name) for key in keys))
        self._run(statement.values(values), self._columns)
        for row in db.session:
            if isinstance(row, self._model):
                db.session.expire(row)

    def _encoded(self, name: str, values: list[Any]) -> list[Any]:
        dialect = db.engine.dialect
        encode = self._table.c[name].type.dialect_impl(dialect).bind_processor(dialect)
        return list(map(encode, values)) if encode else values

    def _run(self, statement: Insert | Update, columns: Mapping[str, Iterable[object]]) -> None:
        if self._count:
            db.session.flush()
            connection = db.session.connection()
            compiled = statement.compile(connection)
            names = compiled.positiontup or list(columns)
            rows = zip(*(columns[name] for name in names), strict=True)
            values = list(rows) if compiled.positional else [dict(zip(names, row, strict=True)) for row in rows]
            connection.exec_driver_sql(str(compiled), values)


def insert_rows(model: type[Base], rows: Sequence[Mapping[str, Any]]) -> None:
    if rows:
        Batch(model, rows).insert()
