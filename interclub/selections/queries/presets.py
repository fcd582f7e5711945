"""The presets from which a call starts: those that come with Interclub, and a league's own."""

import tomllib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from flask import has_app_context
from pydantic import ValidationError

from interclub.core.files import settings_problems
from interclub.core.files.reading import Content, UnreadableError, text_of
from interclub.core.language import _
from interclub.core.rule_files import RuleFileKind, built_in, own_files
from interclub.errors import UserError
from interclub.rules.selections.settings import CallPreset


def _installed() -> dict[str, Content]:
    """A league's own file hides a built-in one of the same name."""
    return {**built_in(RuleFileKind.SELECTION), **(own_files(RuleFileKind.SELECTION) if has_app_context() else {})}


def call_presets() -> dict[str, CallPreset]:
    """By `name` or `name/variant`. An invalid file hides no other."""
    found: dict[str, CallPreset] = {}
    for name, content in _installed().items():
        with suppress(UserError):
            found |= read_call_presets(name, content)
    return found


def load_call_preset(name: str) -> CallPreset:
    stem, files = name.partition("/")[0], _installed()
    presets = read_call_presets(stem, files[stem]) if stem in files else {}
    if name not in presets:
        known = ", ".join(call_presets())
        raise UserError(_("There is no preset %(name)s. Known: %(known)s.", name=ascii(name[:80]), known=known))
    return presets[name]


def read_call_presets(name: str, content: Content) -> dict[str, CallPreset]:
    """A file's preset, and its variants."""
    try:
        values = tomllib.loads(text_of(content))
    except (UnreadableError, ValueError, RecursionError) as error:
        raise UserError(_("The preset %(name)s cannot be read: %(cause)s", name=name, cause=error)) from error
    variants = values.pop("variants", {})
    found = {name: checked_preset(values, name)}
    if problems := list(_variant_problems(variants, found[name])):
        raise _invalid(name, problems)
    for variant, changes in variants.items():
        own = changes.pop("criteria", {})
        criteria = [_merged(one, own.get(one["key"], {})) for one in values["criteria"]]
        found[f"{name}/{variant}"] = checked_preset(
            _merged(values, changes) | {"criteria": criteria}, f"{name}/{variant}"
        )
    return found


def checked_preset(values: Mapping[str, Any], name: str) -> CallPreset:
    try:
        preset = CallPreset.model_validate(values)
    except ValidationError as error:
        problems = [
            (settings_problems.key_of(one) if one["loc"] else name, settings_problems.cause_of(one))
            for one in error.errors()
            # A list whose items are all refused is reported as empty too.
            if not (one["type"] == "too_short" and one["input"])
        ]
        raise _invalid(name, problems) from error
    if problems := settings_problems.type_errors(CallPreset, values):
        raise _invalid(name, problems)
    return preset


def _variant_problems(variants: object, preset: CallPreset) -> Iterator[tuple[str, str]]:
    a_table = _("must be a table of settings")
    if not isinstance(variants, dict):
        yield "variants", a_table
        return
    for name, changes in variants.items():
        criteria = changes.get("criteria", {}) if isinstance(changes, dict) else None
        if not isinstance(criteria, dict) or not all(isinstance(one, dict) for one in criteria.values()):
            yield f"variants.{name}", a_table
            continue
        keys = [one.key for one in preset.criteria]
        for key in (key for key in criteria if key not in keys):
            yield f"variants.{name}.criteria.{key}", settings_problems.unknown(key, keys)


def _merged(values: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    tables = {key for key, value in changes.items() if isinstance(value, dict) and isinstance(values.get(key), dict)}
    return {**values, **changes} | {key: values[key] | changes[key] for key in tables}


def _invalid(name: str, problems: list[tuple[str, str]]) -> UserError:
    heading = _("The preset %(name)s is invalid:", name=name)
    return UserError("\n  ".join([heading, *settings_problems.lines(problems)]))
