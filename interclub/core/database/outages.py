"""Tells a database or a disk that fails from a bug."""

import errno
import sqlite3
from dataclasses import dataclass
from enum import Enum

from sqlalchemy import exc


class Cause(Enum):
    FULL = "The disk is full, or refuses to write"
    LOCKED = "The database is locked by other work"
    AWAY = "The database does not answer"
    UNUSABLE = "The database is missing, damaged or read-only"
    OTHER_VERSION = "The database belongs to another version of Interclub"


#: By the start of the error's name. A quota or a limit on a file's size shows as a failed write.
SQLITE = {
    Cause.FULL: ("SQLITE_FULL", "SQLITE_IOERR_WRITE", "SQLITE_IOERR_SHMSIZE"),
    Cause.LOCKED: ("SQLITE_BUSY", "SQLITE_PROTOCOL"),
    Cause.UNUSABLE: ("SQLITE_IOERR", "SQLITE_CANTOPEN", "SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_READONLY"),
}
#: By the start of the SQLSTATE.
POSTGRES = {
    Cause.FULL: ("53100",),
    Cause.LOCKED: ("55P03", "40P01"),
    Cause.AWAY: ("08", "53", "57", "25P03"),
    Cause.UNUSABLE: ("25006", "58", "XX001", "XX002"),
}
NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


class FileGoneError(sqlite3.OperationalError):
    sqlite_errorname = "SQLITE_CANTOPEN"


class OtherVersionError(exc.SQLAlchemyError):
    """The database does not have the schema that this process knows."""


@dataclass(frozen=True)
class Outage:
    cause: Cause
    #: In the driver's words. It may name hosts and files, so it is not for visitors.
    detail: str
    #: Whether a commit that ends so has failed for certain. After an I/O error or a silence it may have gone through.
    is_refusal: bool = False

    def __str__(self) -> str:
        return f"{self.cause.value}: {self.detail}."


def outage_of(error: BaseException | None) -> Outage | None:
    if isinstance(error, exc.StatementError):
        error = error.orig
    cause = _cause(error)
    is_refusal = cause is Cause.LOCKED or getattr(error, "sqlite_errorname", "") == "SQLITE_FULL"
    return Outage(cause, str(error).partition("\n")[0].rstrip("."), is_refusal) if cause else None


def _cause(error: BaseException | None) -> Cause | None:
    if isinstance(error, OtherVersionError):
        return Cause.OTHER_VERSION
    if isinstance(error, sqlite3.Error):
        return _listed(SQLITE, getattr(error, "sqlite_errorname", ""))
    if isinstance(error, OSError):
        return Cause.FULL if error.errno in NO_ROOM else None
    if isinstance(error, exc.TimeoutError):
        return Cause.AWAY
    if state := getattr(error, "sqlstate", None):
        return _listed(POSTGRES, state)
    # What psycopg raises by itself has no SQLSTATE. It is an optional package, so it goes by its name.
    kinds = {(kind.__module__, kind.__name__) for kind in type(error).__mro__}
    return Cause.AWAY if ("psycopg", "OperationalError") in kinds else None


def _listed(table: dict[Cause, tuple[str, ...]], code: str) -> Cause | None:
    return next((cause for cause, starts in table.items() if code.startswith(starts)), None)
