"""Changing a season's overrides, which are tables as the rulebook's own are. `base` is the rulebook's."""

from collections.abc import Mapping
from typing import Any

from interclub.rules.league.rulebook import merged
from interclub.rules.league.rulebook_upgrade import Document

#: The sections that are on by being there, each with the least that it must hold. The director then changes that.
SWITCHED: dict[str, Document] = {
    **{name: {} for name in ("lists", "forfeits", "review", "disputes", "hall")},
    "clock": {"periods": [{"minutes": 90}], "default_minutes": 30},
    "grades": {"norms": 4},
    "press": {"within_hours": 12},
    "games": {"divisions": [1], "days": 7},
}


def _with_divisions(overrides: Document, base: Document, key: str) -> list[list[str]]:
    """The path of a league's rule, and of what the divisions lay over it."""
    path, numbers = key.split("."), sorted({*base.get("divisions", ()), *overrides.get("divisions", ())})
    return [path, *(["divisions", number, *path] for number in numbers if path[0] == "eligibility" and len(path) == 2)]


def _written(document: Document, path: list[str]) -> Any:
    found: Any = document
    for name in path:
        found = found.get(name) if isinstance(found, dict) else None
    return found


def take_away(overrides: Document, base: Document, key: str) -> None:
    for path in _with_divisions(overrides, base, key):
        inherited = key.startswith("divisions.") and _written(merged(base, overrides), path[2:])
        drop(overrides, path)
        if inherited or _written(base, path) not in (None, False):
            put(overrides, {}, path, False if len(path) == 1 or path[-2] == "eligibility" else None, keep=True)


def bring_in(overrides: Document, base: Document, key: str, table: Document) -> None:
    """What the rulebook has itself comes back as it has it."""
    for path in _with_divisions(overrides, base, key):
        if _written(overrides, path) in (None, False):
            drop(overrides, path)
    if _written(merged(base, overrides), key.split(".")) in (None, False):
        put(overrides, {}, key.split("."), table, keep=True)


def drop(overrides: Document, path: list[str]) -> None:
    key, *rest = path
    if rest and isinstance(overrides.get(key), dict):
        drop(overrides[key], rest)
    if not rest or overrides.get(key) == {}:
        overrides.pop(key, None)


def put(overrides: Document, base: Mapping[str, Any], path: list[str], value: object, *, keep: bool = False) -> None:
    """An empty section that the rulebook lacks stays, as it switches its part on."""
    key, *rest = path
    if rest:
        overrides[key] = overrides.get(key) or {}
        put(overrides[key], base.get(key) or {}, rest, value, keep=keep)
    else:
        overrides[key] = value
    switches_on = key in SWITCHED and key not in base
    if not keep and (overrides[key] == base.get(key) or (overrides[key] == {} and not switches_on)):
        del overrides[key]
