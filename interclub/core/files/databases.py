"""A table of an uploaded SQLite or dBase file as CSV, for the one reader of tables. Record 1 is line 2."""

import csv
import io
import sqlite3
import struct
import time
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path

from dbfread import DBF

from interclub.core.files.reading import MAX_FILE_BYTES, MAX_ROWS, MEGABYTE, UnreadableError
from interclub.core.language import _, figures

SQLITE_SECONDS = 10.0
MAX_VALUE_LENGTH = 100_000
#: dBase III and IV, FoxPro and Visual FoxPro, with and without memos.
DBF_VERSIONS = b"\x03\x04\x30\x31\x83\x8b\xf5"


def is_sqlite(data: bytes) -> bool:
    return data.startswith(b"SQLite format 3\0")


def is_dbf(data: bytes) -> bool:
    """After the version comes the date of the last change; no text has such a month and day, and then a NUL."""
    return len(data) > 32 and data[0] in DBF_VERSIONS and data[2] <= 12 and data[3] <= 31 and data[7] == 0


def sqlite_as_csv(path: Path, table: str) -> bytes:
    """The file is only read, for a limited time, and none of its views is run."""
    deadline = time.monotonic() + SQLITE_SECONDS
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro&immutable=1", uri=True)) as connection:
            connection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, MAX_VALUE_LENGTH)
            connection.set_progress_handler(lambda: time.monotonic() > deadline, 100)
            connection.execute("PRAGMA trusted_schema=OFF")
            connection.execute("PRAGMA cell_size_check=ON")
            stored = "SELECT 1 FROM sqlite_master WHERE type = 'table' AND rootpage > 0 AND lower(name) = ?"
            if not connection.execute(stored, [table]).fetchone():
                raise UnreadableError(_("is a SQLite file without the table %(table)s", table=table))
            rows = connection.execute(f'SELECT * FROM "{table}"')
            return _as_csv([column[0] for column in rows.description], rows)
    except (sqlite3.Error, UnicodeError) as error:
        slow = time.monotonic() > deadline
        cause = (
            _("takes more than %(seconds)s seconds to read", seconds=SQLITE_SECONDS)
            if slow
            else _("is a damaged SQLite file (%(error)s)", error=error)
        )
        raise UnreadableError(cause) from error


def dbf_as_csv(path: Path) -> bytes:
    """Always in code page 850, which such files seldom declare."""
    try:
        table = DBF(str(path), encoding="cp850", ignorecase=False, raw=True, ignore_missing_memofile=True)
        header = table.header
        if path.stat().st_size < header.headerlen + header.numrecords * header.recordlen:
            raise UnreadableError(_("is a DBF file that is cut short"))
        return _as_csv(table.field_names, _dbf_rows(table))
    except (ValueError, struct.error, OSError) as error:
        raise UnreadableError(_("is a damaged DBF file (%(error)s)", error=error)) from error


def _dbf_rows(table: DBF) -> Iterator[list[str]]:
    logical = {field.name for field in table.fields if field.type == "L"}
    for record in table:
        texts = {name: value.decode("cp850").strip("\0 ") for name, value in record.items()}
        yield [str(text in ("T", "t", "Y", "y")) if name in logical else text for name, text in texts.items()]


def _as_csv(header: Iterable[str], rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(header)
    for count, row in enumerate(rows, 1):
        writer.writerow(row)
        if count > MAX_ROWS or text.tell() > MAX_FILE_BYTES:
            raise UnreadableError(
                _(
                    "holds more than %(most)s rows or %(size)s MB",
                    most=figures.number(MAX_ROWS),
                    size=MAX_FILE_BYTES // MEGABYTE,
                )
            )
    return text.getvalue().encode("utf-8-sig")
