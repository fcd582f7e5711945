"""Where a rulebook's text comes from."""

import re
from collections.abc import Iterable
from pathlib import Path

from interclub import paths
from interclub.formats.files import UnreadableError, decode, read_bytes
from interclub.rules.league.rulebook import RulebookError


def find_rulebook(name: str, folders: Iterable[Path] = ()) -> str:
    """The text of `<name>.toml` in the first of `folders` that has it, else of the one that comes with Interclub."""
    if not re.fullmatch(r"[\w-]{1,60}", name):
        raise RulebookError(f"{name!r} is not a rulebook's name: use letters, digits and hyphens, and no path.")
    places = [*folders, paths.RULEBOOKS]
    for path in (folder / f"{name}.toml" for folder in places):
        if path.is_file():
            try:
                return decode(read_bytes(path))
            except UnreadableError as error:
                raise RulebookError(f"The rulebook {path.name} {error}.") from error
    known = sorted({path.stem for folder in places for path in folder.glob("*.toml")} - {"season"})
    raise RulebookError(f"There is no rulebook named {name!r}. Known rulebooks: {', '.join(known)}.")
