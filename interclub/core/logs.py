"""What a line of the log looks like, and what is kept out of it."""

import logging
import re
import sys
import time
import traceback
from collections.abc import Iterable, Iterator
from contextvars import ContextVar
from typing import Any
from urllib.parse import unquote, unquote_plus

from interclub.core.settings import Settings

#: The id of the request, or the name of the job, that this thread works on.
work_id: ContextVar[str] = ContextVar("work_id", default="-")
#: The passwords, cookies and tokens of that request. It is only read when a line is written.
work_secrets: ContextVar[Iterable[str]] = ContextVar("work_secrets", default=())

HIDDEN = "***"
#: The links that let their holder in.
LINKS = re.compile(r"(/(?:case|invitation|login/link|reset|setup|selections/answer|p)/)[\w.~%-]{20,}")
DRIVERS = ("sqlalchemy", "psycopg", "sqlite3")


def secrets_of(settings: Settings) -> set[str]:
    """The URL is read loosely: one that is mistyped is the most likely to be quoted."""
    url = settings.database_url
    login = url.partition("://")[2].rpartition("@")[0].partition(":")[2]
    passwords = {login, *login.split("@"), *re.findall(r"password=([^&\s]+)", url)}
    decoded = {decode(password) for password in passwords for decode in (unquote, unquote_plus)}
    return {settings.secret_key, settings.mail_password, *passwords, *decoded} - {""}


def without(secrets: Iterable[str], text: str) -> str:
    for secret in sorted(secrets, key=len, reverse=True):
        # A very short one would otherwise eat into every word.
        text = re.sub(re.escape(secret) if len(secret) >= 8 else rf"(?<!\w){re.escape(secret)}(?!\w)", HIDDEN, text)
    return text


class Lines(logging.Formatter):
    """An entry's further lines are indented, so that no text that it quotes can pass for another entry."""

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._secrets = secrets_of(settings)

    def format(self, record: logging.LogRecord) -> str:
        error = record.exc_info[1] if record.exc_info else None
        text = without({*self._secrets, *work_secrets.get()}, "\n".join([record.getMessage(), *_trace(error)]))
        text = LINKS.sub(rf"\1{HIDDEN}", text)
        moment = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(record.created))
        return f"{moment} {record.levelname} [{work_id.get()}] " + "\n  ".join(text.splitlines())


def _trace(error: BaseException | None) -> Iterator[str]:
    chain: list[BaseException] = []
    while error is not None and error not in chain:
        chain.append(error)
        error = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
    for link in reversed(chain):
        yield "Traceback (most recent call last):"
        yield from (frame.rstrip() for frame in traceback.format_tb(link.__traceback__))
        yield f"{type(link).__name__}: {_message(link)}"


def _message(error: Any) -> str:
    """PostgreSQL quotes values in the lines after the first, and in the first if they are of the wrong form."""
    if not type(error).__module__.startswith(DRIVERS):
        return str(error)
    line = str(error).partition("\n")[0]
    if (getattr(getattr(error, "orig", error), "sqlstate", None) or "").startswith("22"):
        line = re.sub(r'".*', HIDDEN, line)
    return f"{line}\n{error.statement}" if getattr(error, "statement", None) else line


def for_server(settings: Settings) -> None:
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(Lines(settings))
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.getLogger("interclub").setLevel(logging.INFO)


def for_command(settings: Settings) -> None:
    """A command logs only warnings and errors, as Python does by itself."""
    if logging.lastResort:
        logging.lastResort.setFormatter(Lines(settings))
