"""season.toml: the season's name, its rulebook and its overrides."""

import re
import tomllib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from datetime import UTC, date, datetime, time
from pathlib import Path
from typing import Any

import tomli_w

from interclub.core.files import cells
from interclub.core.files.problems import InvalidFilesError, ValidationProblem, ValidationProblems
from interclub.core.files.reading import UnreadableError, decode, read_bytes
from interclub.errors import UserError
from interclub.league.rulebooks import RulebookSource, checked, find_rulebook
from interclub.rules.league.rulebook import PinnedRulebook, RulebookError
from interclub.rules.league.season import Season, Settled

FILE = "season.toml"
#: TOML has no null, so overrides that take a setting away are listed under this key.
UNSET = "unset"
OWN_KEYS = (
    "name",
    "rulebook",
    "berger_start",
    "lists_due",
    "archived",
    "rehearsal",
    "settled_round",
    "settled_at",
    "late_teams",
    UNSET,
)


@dataclass(frozen=True)
class FolderSettings:
    name: str
    pinned: PinnedRulebook
    berger_start: int
    lists_due: date | None
    archived: bool | None
    rehearsal: bool
    settled: Settled | None


def read_settings(folder: Path, rulebook_folders: Iterable[RulebookSource]) -> FolderSettings:
    """Raises at once if they are invalid, since every table is read by the rulebook."""
    text, document = _load(folder / FILE)
    problems = ValidationProblems()

    def setting(key: str, read: Callable[[Any], Any], default: object = None, *, needed: bool = False) -> Any:
        try:
            if key in document:
                return read(document[key])
            if needed:
                problems.add(ValidationProblem(FILE, f"lacks the setting {key}"))
        except (ValueError, RulebookError) as error:
            problems.add(ValidationProblem(FILE, f"{key}: {error}", _line_of(key, text), value=str(document[key])))
        return default

    overrides = {key: _as_json(value) for key, value in document.items() if key not in OWN_KEYS}
    name = setting("name", season_name, needed=True)
    rulebook = setting("rulebook", lambda value: find_rulebook(str(value), [folder, *rulebook_folders]), needed=True)
    berger_start = setting("berger_start", lambda value: cells.whole(1, 99)(str(value)), 1)
    lists_due = setting("lists_due", lambda value: cells.day(str(value)))
    archived = setting("archived", _boolean)
    rehearsal = setting("rehearsal", _boolean, False)
    is_settled = not document.keys().isdisjoint(("settled_round", "settled_at"))
    settled_round = setting("settled_round", lambda value: cells.whole(0, 9999)(str(value)), needed=is_settled)
    settled_at = setting("settled_at", _moment, needed=is_settled)
    late_teams = setting("late_teams", _names, ())
    setting(UNSET, lambda keys: _unset(overrides, keys))
    pinned = PinnedRulebook(rulebook, overrides)
    if rulebook is not None:
        try:
            _check(pinned, is_copy=(folder / f"{document['rulebook']}.toml").is_file())
        except RulebookError as error:
            problems.add(ValidationProblem(FILE, str(error)))
    problems.raise_if_any()
    settled = Settled(settled_round, settled_at, late_teams) if is_settled else None
    return FolderSettings(name, pinned, berger_start, lists_due, archived, rehearsal, settled)


def _check(pinned: PinnedRulebook, *, is_copy: bool) -> None:
    """An export must read back, so its own copy of a rulebook and its overrides need only be readable."""
    try:
        _ = pinned.rulebook
    except RulebookError:
        checked(pinned)
        raise
    if not is_copy:
        checked(PinnedRulebook(pinned.text))


def _load(path: Path) -> tuple[str, dict[str, Any]]:
    try:
        text = decode(read_bytes(path))
        return text, tomllib.loads(text)
    except UnreadableError as error:
        raise InvalidFilesError([ValidationProblem(FILE, str(error), error.line)]) from error
    except (ValueError, RecursionError) as error:
        raise InvalidFilesError([ValidationProblem(FILE, f"is not valid TOML: {error}")]) from error


def _line_of(key: str, text: str) -> int | None:
    lines = enumerate(text.split("\n"), 1)
    return next((number for number, line in lines if re.match(rf"\s*{key}\s*=", line)), None)


def season_name(value: object) -> str:
    if isinstance(value, bool | dict | list) or not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9._-]{0,39}", str(value)):
        raise ValueError("must be at most 40 letters, digits, dots, hyphens or underscores, such as 2018-19")
    return str(value)


def _boolean(value: object) -> bool:
    if not isinstance(value, bool):
        raise ValueError("must be true or false, without quotes")
    return value


def _names(value: object) -> tuple[str, ...]:
    if not (isinstance(value, list) and all(isinstance(one, str) for one in value)):
        raise ValueError('must be a list of names, such as ["Gent 3"]')
    return tuple(value)


def _moment(value: object) -> datetime:
    if not isinstance(value, datetime) or value.tzinfo is None or value.year not in cells.YEARS:
        raise ValueError("must be a time with its offset, without quotes, such as 2026-11-16T09:00:00+01:00")
    return value.astimezone(UTC)


def _as_json(value: Any, depth: int = 0) -> Any:
    if depth > 10 or (isinstance(value, str) and "\0" in value):
        raise InvalidFilesError(
            [ValidationProblem(FILE, "has a setting that is nested too deeply, or has a NUL character")]
        )
    if isinstance(value, dict):
        return {key: _as_json(item, depth + 1) for key, item in value.items()}
    if isinstance(value, list):
        return [_as_json(item, depth + 1) for item in value]
    return value.isoformat() if isinstance(value, date | time) else value


def _unset(overrides: dict[str, Any], keys: object) -> None:
    if not isinstance(keys, list):
        raise ValueError('must be a list such as ["divisions.1.team_score"]')
    for key in keys:
        *parents, last = str(key).split(".")
        table = overrides
        for parent in parents:
            table = table.setdefault(parent, {})
            if not isinstance(table, dict):
                raise ValueError(f"{parent} is not a table")
        table[last] = None


def settings_files(season: Season) -> dict[str, str]:
    """The texts of season.toml and of the rulebook, by file name."""
    if clashes := season.pinned.overrides.keys() & OWN_KEYS:
        raise UserError(f"{FILE} cannot hold an override of the rulebook's {', '.join(sorted(clashes))}.")
    rulebook = season.rulebook.name
    if f"{rulebook.lower()}.toml" == FILE:
        rulebook += "-rulebook"
    unset: list[str] = []
    overrides = _without_nulls(season.pinned.overrides, "", unset)
    moved = season.settled
    settled = (moved.round, moved.at, moved.late_teams or None) if moved else (None, None, None)
    state = (season.archived, season.rehearsal or None, *settled)
    own = (season.name, rulebook, season.berger_start, season.lists_due, *state, unset or None)
    document = {key: value for key, value in zip(OWN_KEYS, own, strict=True) if value is not None}
    return {FILE: tomli_w.dumps(document | overrides), f"{rulebook}.toml": season.pinned.text}


def _without_nulls(table: Mapping[str, Any], prefix: str, unset: list[str]) -> dict[str, Any]:
    kept = {}
    for key, value in sorted(table.items()):
        if value is None:
            unset.append(prefix + key)
        else:
            kept[key] = _without_nulls(value, f"{prefix}{key}.", unset) if isinstance(value, Mapping) else value
    return kept
