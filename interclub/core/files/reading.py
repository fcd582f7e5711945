"""A user's file as bytes and as text."""

import re
from collections.abc import Iterable
from itertools import islice
from pathlib import Path

from interclub.core.language import _, figures
from interclub.errors import UserError

MEGABYTE = 1_000_000
MAX_FILE_BYTES = 20 * MEGABYTE
MAX_ROWS = 200_000
#: How many times its size a zip file may unpack to, beyond a megabyte. Real ones stay under 30.
MAX_PACKING = 100
#: An accent or a quotation mark of UTF-8. In a file that is not UTF-8 as a whole, it would be read as "Ã©" or the like.
_GARBLED = re.compile(rb"[\xc2-\xc5][\x80-\xbf]|\xe2\x80")
#: A file on disk, one that was sent in, or its text.
Content = Path | bytes | str


class UnreadableError(UserError):
    """A file that is of no use as a whole. The message leaves naming the file to the caller."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(cause)
        self.line = line


class MixedEncodingsError(UnreadableError):
    pass


def check_size(data: bytes) -> bytes:
    if len(data) > MAX_FILE_BYTES:
        raise UnreadableError(_("is larger than %(most)s MB", most=MAX_FILE_BYTES // MEGABYTE))
    return data


def check_packing(packed: int, unpacked: int, most: int) -> None:
    """By the sizes that a zip file states, at which unpacking stops."""
    if unpacked > min(most, MEGABYTE + MAX_PACKING * packed):
        raise UnreadableError(
            _("unpacks to more than %(most)s MB, or %(times)s times its size", most=most // MEGABYTE, times=MAX_PACKING)
        )


def check_rows(rows: Iterable[object], most: int = MAX_ROWS) -> None:
    """Keeps none of them, and stops at the first one too many."""
    for _row in islice(rows, most, None):
        raise UnreadableError(_("has more than %(most)s rows", most=figures.number(most)))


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
    """Turns UTF-8, cp1252, or anything with a byte order mark into text."""
    from bs4 import UnicodeDammit

    if not data:
        return ""
    decoded = UnicodeDammit(data, user_encodings=["utf-8", "cp1252"])
    text = decoded.unicode_markup or ""
    if not (decoded.original_encoding or "").startswith("utf") and (garbled := _GARBLED.search(data)):
        cause = _("mixes two encodings. Open it, correct the accents, and save it as UTF-8")
        raise MixedEncodingsError(cause, len(data[: garbled.end()].splitlines()))
    if text and decoded.contains_replacement_characters:
        line = text.partition("\N{REPLACEMENT CHARACTER}")[0].count("\n") + 1
        raise UnreadableError(_("has a damaged character, or an unknown encoding; save it as UTF-8"), line)
    return text
