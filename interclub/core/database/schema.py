"""The schema as a whole. It comes from the migrations only."""

import logging
from pathlib import Path

from sqlalchemy.exc import DBAPIError

from interclub.core.backups.files import explained
from interclub.core.backups.folder import Occasion, keep_backup
from interclub.core.database import database_name, db
from interclub.core.database.nodes import allow_long_work, migrating
from interclub.core.database.revisions import is_populated, known_revision, revisions, upgrade
from interclub.errors import UserError

log = logging.getLogger(__name__)


@migrating()
def migrate() -> None:
    """Brings the database up to date, unless a later version of Interclub has written it."""
    if _stored_revision() != revisions()[-1]:
        _upgrade(_back_up_first())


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
