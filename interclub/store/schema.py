"""The schema as a whole. It comes from the migrations only."""

import logging
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules

from sqlalchemy.exc import DBAPIError

from interclub import store
from interclub.errors import UserError
from interclub.store.backups.files import explained
from interclub.store.backups.folder import Occasion, keep_backup
from interclub.store.database import database_name, db
from interclub.store.nodes import allow_long_work, migrating
from interclub.store.revisions import is_populated, known_revision, revisions, upgrade

log = logging.getLogger(__name__)

# Importing a topic registers its tables. `postgres` has none, and needs an extra that may not be installed.
for topic in iter_modules(store.__path__):
    if topic.name != "postgres":
        import_module(f"{store.__name__}.{topic.name}")


@migrating()
def migrate() -> None:
    """Brings the database up to date, unless a later version of Interclub has written it."""
    if not is_current():
        _upgrade(_back_up_first())


def is_current() -> bool:
    return _stored_revision() == revisions()[-1]


def _stored_revision() -> str | None:
    """Refuses a database that a later version has written."""
    try:
        with db.engine.connect() as connection:
            return known_revision(connection)
    except DBAPIError as error:
        raise UserError(f"The database {database_name()} cannot be opened: {error.orig}") from error


def _upgrade(backup: Path | None) -> None:
    before = _stored_revision()
    try:
        with explained("The database is not upgraded"), db.engine.connect() as connection:
            allow_long_work(connection)
            upgrade(connection)
    except Exception:
        # A service that is restarted after each failure would fill the disk with copies of an unchanged database.
        if backup and _stored_revision() == before:
            backup.unlink()
        raise
    if backup:
        log.warning("The database is upgraded. A backup from before is in %s.", backup)


def _back_up_first() -> Path | None:
    with db.engine.connect() as connection:
        if not is_populated(connection):
            return None
    try:
        return keep_backup(Occasion.MIGRATION)
    except UserError as error:
        raise UserError(f"The database is not upgraded, because it must be backed up first. {error}") from error
