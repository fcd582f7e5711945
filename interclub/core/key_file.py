"""The file that holds the secret key."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from interclub.errors import UserError


def read_or_make(path: Path) -> str:
    try:
        if not path.exists():
            _write(path, secrets.token_hex(32))
        key = path.read_text().strip()
    except (OSError, ValueError) as error:
        raise _unusable(path, error) from error
    if not key:
        raise UserError(f"{path} is empty. Restore it, or remove it to get a new key.")
    return key


def replace(path: Path, key: str) -> Path | None:
    """Gives where the file was moved to, if it held another key."""
    replaced = None
    try:
        with suppress(FileNotFoundError):
            if path.read_bytes().strip() == key.encode():
                return None
            replaced = path.replace(path.with_suffix(".old"))
        _write(path, key)
    except OSError as error:
        raise _unusable(path, error) from error
    return replaced


def _unusable(path: Path, error: Exception) -> UserError:
    return UserError(f"The secret key in {path} cannot be used: {error}")


def _write(path: Path, key: str) -> None:
    """Linking the finished file into place lets workers that start together agree on one key."""
    with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft, suppress(FileExistsError):
        draft.write(key)
        draft.flush()
        os.fsync(draft.fileno())
        os.link(draft.name, path)
