"""Upgrades a server's database in a process of its own: each worker would inherit Alembic, 10 MB of it."""

from contextlib import suppress
from multiprocessing import Process

from interclub.cli.context import database
from interclub.settings import Settings
from interclub.store.database import db
from interclub.store.nodes import migration_lock
from interclub.store.schema import is_current, migrate


def migrate_apart(settings: Settings) -> None:
    """If the other process fails, this one tries too, and so has the error and its cause to report."""
    with migration_lock():
        outdated = not is_current()
    if outdated:
        # A connection must not be open in two processes.
        db.engine.dispose()
        child = Process(target=_try_to_migrate, args=(settings,), daemon=True)
        child.start()
        child.join()
    migrate()


def _try_to_migrate(settings: Settings) -> None:
    with suppress(Exception, KeyboardInterrupt), database(settings):
        pass
