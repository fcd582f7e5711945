"""A backup as a file: how it is drafted, sealed and checked."""

import os
import sqlite3
import sys
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sqlalchemy import Connection, NullPool, create_engine
from sqlalchemy.exc import StatementError

from interclub.errors import UserError

DRAFT_PREFIX = ".interclub-draft-"
#: SQLite's header has two fields for an application's use. They hold the mark, and a checksum of all after the header:
#: SQLite's own check misses a changed letter or digit.
HEADER, CHECKSUM_FIELD, MARK_FIELD = 100, slice(60, 64), slice(68, 72)
MAGIC, MARK = b"SQLite format 3\0", b"IClb"


@contextmanager
def explained(failure: str) -> Iterator[None]:
    """Turns what a disk or a database refuses into a message that starts with `failure`."""
    try:
        yield
    except (OSError, sqlite3.Error, StatementError) as error:
        cause = error.orig if isinstance(error, StatementError) else error
        # The lines after the first of a database's error quote the values, which may be personal.
        line = str(getattr(cause, "strerror", None) or cause).partition("\n")[0]
        raise UserError(f"{failure}: {line.rstrip('.')}.") from error


@contextmanager
def draft_in(folder: Path) -> Iterator[Path]:
    """An empty file that only its owner can read, and that goes, with its journals, unless it is moved."""
    with tempfile.TemporaryDirectory(prefix=DRAFT_PREFIX, dir=folder) as drafts:
        draft = Path(drafts) / "draft.sqlite"
        draft.touch(mode=0o600)
        yield draft


@contextmanager
def opened(draft: Path) -> Iterator[Connection]:
    with create_engine("sqlite://", creator=lambda: sqlite3.connect(draft), poolclass=NullPool).connect() as connection:
        yield connection


def is_sealed(path: Path) -> bool:
    """Whether Interclub wrote it as a backup."""
    header = _header(path) if path.is_file() else b""
    return header.startswith(MAGIC) and header[MARK_FIELD] == MARK


def seal(draft: Path) -> None:
    with closing(sqlite3.connect(draft)) as connection:
        connection.execute("PRAGMA journal_mode=DELETE")
    with draft.open("r+b") as stream:
        for field, value in ((CHECKSUM_FIELD, _checksum(draft)), (MARK_FIELD, MARK)):
            stream.seek(field.start)
            stream.write(value)
        stream.flush()
        os.fsync(stream.fileno())


def put_in_place(draft: Path, path: Path) -> None:
    draft.replace(path)
    if sys.platform != "win32":
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


@contextmanager
def checked(path: Path, name: str) -> Iterator[sqlite3.Connection]:
    """Opens a whole backup, or a league's own SQLite file, for reading. `name` is what a refusal calls it."""
    foreign = UserError(f"{name} is not a backup of Interclub.")
    header = _header(path)
    if not header.startswith(MAGIC):
        raise foreign
    if header[MARK_FIELD] == MARK and header[CHECKSUM_FIELD] != _checksum(path):
        raise UserError(f"{name} is damaged: it has changed since it was written.")
    with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as connection:
        with explained(f"{name} is damaged"):
            tables = {table for (table,) in connection.execute("SELECT name FROM sqlite_master")}
            if not tables >= {"alembic_version", "league", "season", "ruling"}:
                raise foreign
            if problem := _problem(connection):
                raise UserError(f"{name} is damaged: {problem}.")
        yield connection


def _problem(connection: sqlite3.Connection) -> str | None:
    (verdict,) = connection.execute("PRAGMA integrity_check(1)").fetchone()
    if verdict != "ok":
        return " ".join(verdict.split())
    if orphan := connection.execute("PRAGMA foreign_key_check").fetchone():
        return f"a row of {orphan[0]} refers to a row of {orphan[2]} that is missing"
    if connection.execute("SELECT count(*) FROM league, alembic_version").fetchone() != (1,):
        return "its revision is missing"
    return None


def _header(path: Path) -> bytes:
    with path.open("rb") as stream:
        return stream.read(HEADER)


def _checksum(path: Path) -> bytes:
    checksum = 0
    with path.open("rb") as stream:
        stream.seek(HEADER)
        while block := stream.read(1 << 20):
            checksum = zlib.crc32(block, checksum)
    return checksum.to_bytes(4, "big")
