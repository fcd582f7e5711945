"""Where a rulebook's text comes from."""

import json
import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from interclub import paths
from interclub.formats.files import Content, UnreadableError, text_of
from interclub.formats.rulebook_faults import checked
from interclub.rules.league.rulebook import PinnedRulebook, RulebookError
from interclub.rules.league.rulebook_keys import values

DEFAULT = "frbe-2016"
#: A season folder has a `season.toml` that is no rulebook.
RESERVED = "season"
#: A folder, or rulebooks by name.
Shelf = Path | Mapping[str, Content]


def is_name(text: str) -> bool:
    return re.fullmatch(r"[\w-]{1,60}", text) is not None


def installed(shelves: Iterable[Shelf] = ()) -> dict[str, Content]:
    """By name. One on the first of `shelves` hides those on later ones, and one that comes with Interclub."""
    found: dict[str, Content] = {}
    for shelf in reversed([*shelves, paths.RULEBOOKS]):
        found |= {path.stem: path for path in shelf.glob("*.toml")} if isinstance(shelf, Path) else shelf
    return {name: found[name] for name in sorted(found) if is_name(name) and name != RESERVED}


def find_rulebook(name: str, shelves: Iterable[Shelf] = ()) -> str:
    """The text from the first of `shelves` that has it, else of the one that comes with Interclub."""
    if not is_name(name):
        raise RulebookError(f"{name!r} is not a rulebook's name: use letters, digits and hyphens, and no path.")
    own = list(shelves)
    for shelf in (*own, paths.RULEBOOKS):
        content = shelf / f"{name}.toml" if isinstance(shelf, Path) else shelf.get(name)
        if isinstance(content, Path):
            if content.is_file():
                return read_rulebook(content)
        elif content is not None:
            return text_of(content)
    raise RulebookError(f"There is no rulebook named {name!r}. Known rulebooks: {', '.join(installed(own))}.")


def read_rulebook(path: Path) -> str:
    try:
        return text_of(path)
    except UnreadableError as error:
        raise RulebookError(f"The rulebook {path.name} {error}.") from error


def choose_rulebook(name: str = DEFAULT, shelves: Iterable[Shelf] = ()) -> PinnedRulebook:
    """For a new season, which may not start from a rulebook that contradicts itself."""
    return checked(PinnedRulebook(find_rulebook(name, shelves)))


def with_overrides_noted(pinned: PinnedRulebook) -> str:
    """The text as it was pinned. TOML allows no key twice, so the season's overrides follow as comments."""
    notes = [
        f"# {key}: unset\n" if value is None else f"# {key} = {json.dumps(value)}\n"
        for key, value in values(pinned.overrides).items()
    ]
    return "".join([pinned.text, "\n# This season overrides:\n", *notes]) if notes else pinned.text
