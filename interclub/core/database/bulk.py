"""Stores thousands of rows while the league's lock is held."""

from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import insert

from interclub.core.database import Base, db


def insert_rows(model: type[Base], rows: Sequence[Mapping[str, Any]]) -> None:
    """All have the same columns. It skips the session's handling of each, which takes as long as storing it."""
    if rows:
        db.session.flush()
        db.session.execute(insert(Base.metadata.tables[model.__tablename__]), rows)
