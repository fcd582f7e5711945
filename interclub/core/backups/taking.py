"""Writes a backup of one moment, while others go on writing."""

from pathlib import Path

from sqlalchemy import Connection, text

from interclub.core.backups import files
from interclub.core.backups.rows import replace_rows, tables_of
from interclub.core.database import database_name, db
from interclub.core.database.nodes import allow_long_work
from interclub.core.database.revisions import known_revision, upgrade
from interclub.errors import UserError


def back_up(path: Path) -> None:
    """The file appears once it is whole and checked. It replaces an earlier backup, and no other file."""
    with files.explained(f"The backup {path} cannot be written"), db.engine.connect() as source:
        _require_free(path)
        sqlite = source.dialect.name == "sqlite"
        if not sqlite:
            source.execution_options(isolation_level="REPEATABLE READ")
        allow_long_work(source)
        revision = known_revision(source)
        if revision is None:
            raise UserError(f"The database {database_name()} holds no league to back up.")
        with files.draft_in(path.parent) as draft:
            if sqlite:
                # Unlike a copy of the pages, this leaves out the free space, where erased data may linger.
                source.execute(text("VACUUM INTO :draft"), {"draft": str(draft)})
            else:
                _rebuild(source, revision, draft)
            files.seal(draft)
            with files.checked(draft, "The new backup"):
                pass
            files.put_in_place(draft, path)


def _require_free(path: Path) -> None:
    if db.engine.dialect.name == "sqlite":
        # SQLite would take a file with one of these endings for a part of the database, and overwrite it.
        live = Path(str(db.engine.url.database)).resolve()
        if path.resolve() in {Path(f"{live}{ending}") for ending in ("", "-wal", "-shm", "-journal", "-lock")}:
            raise UserError(f"{path} is a file of the league's database itself. Choose another name.")
    if path.exists() and not (path.is_file() and (path.stat().st_size == 0 or files.is_sealed(path))):
        raise UserError(f"{path} exists, and is no backup of Interclub. Choose another name.")


def _rebuild(source: Connection, revision: str, draft: Path) -> None:
    with files.opened(draft) as copy:
        upgrade(copy, revision)
        copy.exec_driver_sql("BEGIN")
        replace_rows(tables_of(copy), source, copy)
        copy.commit()
