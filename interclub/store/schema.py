"""The schema as a whole. It comes from the migrations only."""

from importlib import import_module
from pkgutil import iter_modules

from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from flask_migrate import upgrade
from sqlalchemy.exc import DBAPIError

from interclub import paths, store
from interclub.errors import UserError
from interclub.store.database import db

# Importing a topic registers its tables.
for topic in iter_modules(store.__path__):
    import_module(f"{store.__name__}.{topic.name}")


def migrate() -> None:
    """Brings the database up to date, unless a later version of Interclub has written it."""
    scripts = ScriptDirectory(str(paths.MIGRATIONS))
    try:
        with db.engine.connect() as connection:
            current = MigrationContext.configure(connection).get_current_revision()
    except DBAPIError as error:
        raise UserError(f"The database {db.engine.url} cannot be opened: {error.orig}") from error
    if current and current not in {script.revision for script in scripts.walk_revisions()}:
        raise UserError("The database was written by a later version of Interclub. Upgrade Interclub to open it.")
    if current != scripts.get_current_head():
        upgrade(str(paths.MIGRATIONS))
