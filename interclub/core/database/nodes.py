"""What lets several machines serve one league: one secret key, and one migration at a time."""

import logging
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from filelock import FileLock
from flask import current_app
from sqlalchemy import Connection, func, select, update
from sqlalchemy.exc import DBAPIError

from interclub.core.database import database_name, db
from interclub.core.models import League
from interclub.core.settings import Settings
from interclub.errors import UserError

log = logging.getLogger(__name__)

#: PostgreSQL's advisory locks go by number, within one database.
MIGRATION_LOCK = 0x1C1B
#: Long enough for another node's backup and migration.
MIGRATION_SECONDS = 3600


def secret_key(settings: Settings) -> str:
    """The setting, else the database's key, else the data folder's, which the next migration hands to the database."""
    if not settings.secret_key and (shared := _stored_key()):
        if replaced := settings.keep_secret(shared):
            log.warning("The database has another secret key than this data folder had. That one is now %s.", replaced)
        return shared
    return settings.secret()


@contextmanager
def migrating() -> Iterator[None]:
    """Whoever comes second waits, and then finds the schema up to date and the secret key chosen."""
    with migration_lock():
        yield
        _share_key()


def migration_lock() -> AbstractContextManager[None]:
    return _file_lock(path) if (path := _sqlite_file()) else _server_lock()


def allow_long_work(connection: Connection) -> None:
    """For this transaction. Time limits that suit a request would cut off a backup, a restore or a migration."""
    if connection.dialect.name == "postgresql":
        for limit in ("lock_timeout", "statement_timeout", "idle_in_transaction_session_timeout"):
            connection.execute(select(func.set_config(limit, f"{MIGRATION_SECONDS}s", True)))


def _share_key() -> None:
    settings: Settings = current_app.config["SETTINGS"]
    if not settings.secret_key and not _stored_key():
        with db.engine.begin() as connection:
            connection.execute(update(League).where(League.secret_key.is_(None)).values(secret_key=settings.secret()))
    current_app.config["SECRET_KEY"] = secret_key(settings)


def _stored_key() -> str | None:
    """None too while the database is away, new or outdated; migrating reports what is wrong with it."""
    if (path := _sqlite_file()) and not (path.is_file() and path.stat().st_size):
        return None
    try:
        with db.engine.connect() as connection:
            return connection.scalar(select(League.secret_key))
    except DBAPIError:
        return None


def _sqlite_file() -> Path | None:
    return Path(db.engine.url.database or "") if db.engine.dialect.name == "sqlite" else None


@contextmanager
def _file_lock(database: Path) -> Iterator[None]:
    try:
        # FileLock would make a missing folder, and a mistyped path would then start an empty league.
        database.parent.stat()
        held = FileLock(f"{database}-lock", timeout=MIGRATION_SECONDS).acquire()
    except OSError as error:
        raise _unopened(error) from error
    with held:
        yield


@contextmanager
def _server_lock() -> Iterator[None]:
    try:
        connection = db.engine.connect()
    except DBAPIError as error:
        raise _unopened(error.orig) from error
    with connection:
        allow_long_work(connection)
        connection.execute(select(func.pg_advisory_xact_lock(MIGRATION_LOCK)))
        yield


def _unopened(cause: BaseException | None) -> UserError:
    return UserError(f"The database {database_name()} cannot be opened: {cause}")
