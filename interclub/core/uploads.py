"""Keeps an upload in the database between its preview and its confirmation, so that any node can import it.

The preview's form sends `upload_fields(token, facts)` of `file_notes.html`. The import reads `content_of` that token,
works out the facts again and calls `require_confirmed`. An upload goes after a day, and at any erasure.
Its `purpose` says what it is for, so that its token serves no other import.
"""

import re
import secrets
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import timedelta
from pathlib import Path
from typing import IO

from sqlalchemy import ColumnElement, Select, delete, select

from interclub.core import clock
from interclub.core.actor import SYSTEM
from interclub.core.database import db
from interclub.core.files.reading import MEGABYTE
from interclub.core.language import _
from interclub.core.models import PendingUpload
from interclub.core.write import Write, writing
from interclub.errors import UserError

KEPT_FOR = timedelta(days=1)
#: Starts the purpose of work that its user may come back to much later.
DRAFT, DRAFT_KEPT_FOR = "draft:", timedelta(days=90)
_TOKEN = re.compile(r"[0-9a-f]{32}")


@contextmanager
def as_file(stream: IO[bytes], max_bytes: int) -> Iterator[Path]:
    """A temporary copy, for the readers that need a path."""
    if stream.seek(0, 2) > max_bytes:
        raise UserError(_("The file is larger than %(most)s MB.", most=max_bytes // MEGABYTE))
    stream.seek(0)
    with ExitStack() as stack:
        try:
            path = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="interclub-upload-"))) / "upload"
            with path.open("xb") as copy:
                shutil.copyfileobj(stream, copy)
        except OSError as error:
            raise UserError(_("The file cannot be stored: %(cause)s.", cause=error.strerror)) from error
        yield path


def new_token() -> str:
    return secrets.token_hex(16)


def is_token(text: str) -> bool:
    return bool(_TOKEN.fullmatch(text))


def keep(purpose: str, content: bytes, token: str = "") -> str:
    """Stores an upload in a write of its own, and gives its token: a new one, unless the caller has made it."""
    with writing(SYSTEM, changes_facts=False) as write:
        write.housekeeping()
        return _add(write, purpose, content, token or new_token())


def content_of(purpose: str, token: str) -> bytes:
    content = db.session.scalar(_unexpired(purpose).filter_by(token=token)) if is_token(token) else None
    if content is None:
        raise UserError(_("That file has been imported already, or its preview has expired."))
    return content


def replace(write: Write, purpose: str, content: bytes) -> None:
    """Stores the only upload for its purpose, which `waiting` finds without a token."""
    discard(purpose)
    _add(write, purpose, content, new_token())


def waiting(purpose: str) -> bytes | None:
    return db.session.scalar(_unexpired(purpose))


def discard(purpose: str, token: str | None = None) -> None:
    """Removes one upload, or all for this purpose. Call it inside a write."""
    own = delete(PendingUpload).filter_by(source=purpose)
    db.session.execute(own if token is None else own.filter_by(token=token))


def discard_old() -> None:
    """Removes the expired uploads. It takes no lock when there are none."""
    old = _expired()
    if db.session.scalar(select(PendingUpload.token).where(old).limit(1)):
        with writing(SYSTEM, changes_facts=False) as write:
            db.session.execute(delete(PendingUpload).where(old))
            write.housekeeping()


def _add(write: Write, purpose: str, content: bytes, token: str) -> str:
    db.session.add(PendingUpload(token=token, source=purpose, at=write.now, content=content))
    return token


def _unexpired(purpose: str) -> Select[bytes]:
    return select(PendingUpload.content).filter_by(source=purpose).where(~_expired())


def _expired() -> ColumnElement[bool]:
    now, is_draft = clock.now(), PendingUpload.source.startswith(DRAFT)
    return (PendingUpload.at <= now - DRAFT_KEPT_FOR) | (~is_draft & (PendingUpload.at <= now - KEPT_FOR))
