"""Restoring a backup, and the nightly one."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from pathlib import Path

from sqlalchemy import Connection, delete, select, update
from sqlalchemy.exc import DBAPIError, OperationalError

from interclub.core.actor import SYSTEM
from interclub.core.backups import files
from interclub.core.backups.folder import Occasion, keep_backup, prune, settings
from interclub.core.backups.rows import lock_out_writers, replace_rows, tables_of
from interclub.core.database import database_name, db, session_on
from interclub.core.database.changes import begin_log_anew
from interclub.core.database.nodes import allow_long_work
from interclub.core.database.outages import outage_of
from interclub.core.database.revisions import is_populated, known_revision, upgrade
from interclub.core.database.schema import migrate
from interclub.core.models import League, RateCounter, demo_folder
from interclub.core.write import writing
from interclub.errors import UserError
from interclub.league.models.tasks import Job, claimed
from interclub.league.tasks.operations.runner import DueTask, claim
from interclub.site.privacy.operations import carrying

#: How long the others leave the night's backup to the worker that began it, in case that one is killed.
TURN = timedelta(minutes=30)
TURN_KEY = "backup:begun"


@dataclass(frozen=True)
class Restored:
    #: The backup of what was there, if there was anything.
    replaced: Path | None
    #: A running server goes on signing with the key that it started with.
    key_changed: bool
    #: Who was erased, or given initials, since the backup and now again.
    carried: list[str]


def restore(path: Path, *, force: bool = False) -> Restored:
    """Replaces all that is stored, in one transaction. Erasures and requests for initials stay in force."""
    with _up_to_date(path) as source, files.explained(f"Nothing was restored to {database_name()}"):
        with _or_move_it_aside(), db.engine.connect() as target:
            known_revision(target)
            populated = is_populated(target)
        _require_consent(populated, force)
        migrate()
        with db.engine.connect() as target:
            restored = _replace(source, target, force)
            key = target.scalar(select(League.secret_key))
            _commit(target, restored.replaced)
    if restored.key_changed and key:
        settings().keep_secret(key)
    return restored


def _commit(target: Connection, replaced: Path | None) -> None:
    try:
        target.commit()
    except DBAPIError as error:
        outage = outage_of(error)
        if outage is None or outage.is_refusal:
            raise
        doubt = f"The restore to {database_name()} may or may not have gone through: {outage.detail}."
        kept = f" What was there before is in {replaced}." if replaced else ""
        raise UserError(f"{doubt} Once that is mended, restore again with --force.{kept}") from error


def _replace(source: Connection, target: Connection, force: bool) -> Restored:
    tables, state = tables_of(source), select(League.revision, League.secret_key)
    allow_long_work(target)
    # No save slips in between the last backup and the new rows.
    lock_out_writers(tables, target)
    _require_consent(populated := is_populated(target), force)
    with _or_move_it_aside():
        replaced = keep_backup(Occasion.RESTORE) if populated else None
    old, new = target.execute(state).one(), source.execute(state).one()
    with session_on(target):
        requests = carrying.granted()
    replace_rows(tables, source, target)
    begin_log_anew(target)
    key = new.secret_key or old.secret_key
    # Jobs are claimed by the revision, so none may come round again.
    target.execute(update(League).values(revision=max(old.revision, new.revision) + 1, secret_key=key))
    with session_on(target):
        carried = carrying.grant_again(requests)
    return Restored(replaced, key != old.secret_key and not settings().secret_key, carried)


@contextmanager
def _up_to_date(path: Path) -> Iterator[Connection]:
    """A checked and migrated copy. The file itself is only read."""
    with files.explained(f"{path} cannot be restored"), files.draft_in(settings().data) as draft:
        with files.checked(path, str(path)) as backup, closing(sqlite3.connect(draft)) as copy:
            backup.backup(copy)
        with files.opened(draft) as connection:
            known_revision(connection, str(path))
            upgrade(connection)
            if demo_folder(connection):
                raise UserError(f"{path} is a backup of the demo, whose logins everybody knows.")
            yield connection


def _require_consent(populated: bool, force: bool) -> None:
    if populated and not force:
        raise UserError(f"The database {database_name()} holds a league. To replace it, add --force.")


@contextmanager
def _or_move_it_aside() -> Iterator[None]:
    """A database that is damaged, or of a later version, cannot be backed up first, so it is never replaced."""
    try:
        with files.explained(f"The database {database_name()} cannot be read"):
            yield
    except UserError as error:
        sqlite = db.engine.dialect.name == "sqlite"
        step = "move its file away, with any -wal and -shm" if sqlite else "put an empty database in its place"
        passing = isinstance(error.__cause__, OSError | OperationalError)
        advice = "" if passing else f" To give this database up: stop the server, {step}, and restore again."
        raise UserError(f"{error}\nNothing was restored.{advice}") from error


def nightly(now: datetime) -> list[DueTask]:
    """For the tick. After downtime it is due at once."""
    hour = settings().backup_hour
    due_at = (now - timedelta(hours=hour)).replace(hour=hour, minute=0, second=0, microsecond=0)
    return (
        [DueTask(Job.BACKUP, "backup", "", due_at, partial(_back_up, due_at, now))] if settings().backup_nights else []
    )


def _back_up(due_at: datetime, now: datetime) -> int:
    """Two short writes, with the copying between them, so that it holds up no save."""
    key, done = f"backup:{due_at.date()}", False
    if claimed([key]) or not is_populated(db.session.connection()) or not _take_turn(key, now):
        return 0
    try:
        keep_backup(Occasion.NIGHTLY)
        # If old ones cannot be removed, taking another at each retry would fill the disk.
        done = True
        prune(now)
    finally:
        with writing(SYSTEM, now, changes_facts=False) as write:
            db.session.execute(delete(RateCounter).where(RateCounter.key == TURN_KEY))
            if done and not claimed([key]):
                claim(write, Job.BACKUP, key, due_at)
            write.housekeeping()
    return 1


def _take_turn(key: str, now: datetime) -> bool:
    with writing(SYSTEM, now, changes_facts=False) as write:
        turn = db.session.get(RateCounter, TURN_KEY)
        if claimed([key]) or (turn and turn.expires_at > now):
            return False
        db.session.merge(RateCounter(key=TURN_KEY, count=1, expires_at=now + TURN))
        write.housekeeping()
        return True
