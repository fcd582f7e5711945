"""A user's file as bytes and as text."""

import codecs
from pathlib import Path

from interclub.errors import UserError
from interclub.language import _

MEGABYTE = 1_000_000
MAX_FILE_BYTES = 20 * MEGABYTE
#: A file on disk, one that was sent in, or its text.
Content = Path | bytes | str

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)


class UnreadableError(UserError):
    """A file that is of no use as a whole. The message leaves naming the file to the caller."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(cause)
        self.line = line


def check_size(data: bytes) -> bytes:
    if len(data) > MAX_FILE_BYTES:
        raise UnreadableError(_("is larger than %(most)s MB", most=MAX_FILE_BYTES // MEGABYTE))
    return data


def read_bytes(path: Path) -> bytes:
    try:
        if not path.is_file():
            raise UnreadableError(_("is not an ordinary file") if path.exists() else _("is missing"))
        with path.open("rb") as stream:
            return check_size(stream.read(MAX_FILE_BYTES + 1))
    except OSError as error:
        raise UnreadableError(_("cannot be read: %(cause)s", cause=error.strerror)) from error


def text_of(content: Content) -> str:
    if isinstance(content, str):
        return content
    return decode(read_bytes(content) if isinstance(content, Path) else content)


def decode(data: bytes) -> str:
    """By its byte order mark, else as UTF-8, else as cp1252. Guessing any further garbles Belgian names."""
    marked = next((encoding for mark, encoding in _MARKS if data.startswith(mark)), None)
    try:
        return data.decode(marked or "utf-8")
    except UnicodeDecodeError as error:
        # UTF-8 with one stray byte is not cp1252: reading it so would garble every other accent.
        if marked or _is_mostly_utf8(data):
            raise _undecodable(data, error) from error
    try:
        return data.decode("cp1252")
    except UnicodeDecodeError as error:
        raise _undecodable(data, error) from error


def _is_mostly_utf8(data: bytes) -> bool:
    text = data.decode("utf-8", "replace")
    beyond_ascii = len(text) - len(text.encode("ascii", "ignore"))
    return 2 * text.count("\ufffd") <= beyond_ascii


def _undecodable(data: bytes, error: UnicodeDecodeError) -> UnreadableError:
    line = data.count(b"\n", 0, error.start) + 1
    return UnreadableError(_("has a damaged character, or an unknown encoding; save it as UTF-8"), line)
