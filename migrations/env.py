"""Runs the migrations in one transaction, on the application's database."""

from contextlib import nullcontext
from typing import Any, Literal

from alembic import context
from flask import current_app
from sqlalchemy import TypeDecorator, inspect

db = current_app.extensions["sqlalchemy"]


def render_item(kind: str, item: Any, _: object) -> str | Literal[False]:
    """A migration never imports the application, so its column types are written as what they are stored as."""
    return f"sa.{type(item.impl).__name__}()" if kind == "type" and isinstance(item, TypeDecorator) else False


# A backup is built, and brought up to date, on a connection of its own.
given = context.config.attributes.get("connection")

with nullcontext(given) if given else db.engine.connect() as connection:
    if connection.dialect.name == "sqlite":
        # Python's driver would run each schema change outside any transaction.
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    elif inspect(connection).has_table("league"):
        # Every write starts there. One that is under way ends first; one that waits then sees the new schema's number.
        connection.exec_driver_sql("LOCK TABLE league IN EXCLUSIVE MODE")
    context.configure(connection=connection, target_metadata=db.metadata, render_item=render_item)
    context.run_migrations()
    connection.commit()
