"""The presets from which an event starts: those that come with Interclub, and a league's own."""

import tomllib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, get_args

from flask import has_app_context
from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from interclub.errors import UserError
from interclub.formats import rulebook_faults
from interclub.formats.files import Content, UnreadableError, text_of
from interclub.language import _
from interclub.language.presets import WORDING
from interclub.rules.events.preset import Preset
from interclub.rules.events.rated import may_be_rated
from interclub.rules.events.settings import SystemName
from interclub.services.events.system import system_of
from interclub.services.rule_files.holdings import built_in, own_files
from interclub.store.rule_files import Kind

TEAM_SYSTEMS = (SystemName.SCHOOLS, SystemName.GROUPS, SystemName.BUGHOUSE)


class PresetError(UserError):
    def __init__(self, faults: list[tuple[str, str]], heading: str = "") -> None:
        heading = heading or _("These settings are faulty:")
        super().__init__("\n  ".join([heading, *rulebook_faults.lines(faults)]))
        #: Each key with its cause.
        self.faults = faults


@dataclass(frozen=True)
class Offer:
    name: str
    title: str
    #: When to use it.
    summary: str = ""
    #: None if its file is faulty.
    preset: Preset | None = None
    fault: str = ""


def installed() -> dict[str, Content]:
    """By name, the usual ones first. A league's own file hides one of the same name that comes with Interclub."""
    files = built_in(Kind.PRESET) | (own_files(Kind.PRESET) if has_app_context() else {})
    return {name: files[name] for name in (*WORDING, *sorted(files)) if name in files}


def offers() -> Iterator[Offer]:
    """A faulty file hides no other."""
    for name, content in installed().items():
        try:
            yield read_offer(name, content)
        except UserError as error:
            yield Offer(name, preset_title(name), fault=str(error))


def preset_title(name: str) -> str:
    return _(WORDING[name][0]) if name in WORDING else name


def load_preset(name: str) -> Preset:
    preset = offer_of(name).preset
    assert preset
    return preset


def offer_of(name: str) -> Offer:
    files = installed()
    if name not in files:
        raise UserError(_("There is no preset %(name)s. Known: %(known)s.", name=ascii(name), known=", ".join(files)))
    return read_offer(name, files[name])


def read_offer(name: str, content: Content) -> Offer:
    values = _read(name, content)
    usual = {"title": preset_title(name), "summary": _(WORDING[name][1]) if name in WORDING else ""}
    texts = {key: values.pop(key, text) for key, text in usual.items()}
    faults = [(key, _("must be a text, in quotes")) for key, text in texts.items() if not isinstance(text, str)]
    try:
        preset = checked(values, _fault)
        faults += rulebook_faults.loosely_typed(values, preset, "")
    except PresetError as error:
        faults += error.faults
    if faults:
        raise PresetError(faults, _("The preset %(name)s is faulty:", name=name))
    return Offer(name, texts["title"], texts["summary"], preset)


def changed(preset: Preset, changes: Mapping[str, Any]) -> Preset:
    """A key may be dotted, and a table changes only the settings that it names."""
    values = preset.model_dump(mode="json")
    for key, value in changes.items():
        _put(values, key, value)
    return checked(values, _typed_fault)


def checked(values: Mapping[str, Any], explain: Callable[[ErrorDetails], tuple[str, str]]) -> Preset:
    try:
        preset = Preset.model_validate(values)
    except ValidationError as error:
        raise PresetError(list(map(explain, error.errors()))) from error
    if faults := list(_contradictions(preset)):
        raise PresetError(faults)
    return preset


def _read(name: str, content: Content) -> dict[str, Any]:
    try:
        return tomllib.loads(text_of(content))
    except (UnreadableError, ValueError, RecursionError) as error:
        raise UserError(_("The preset %(name)s cannot be read: %(cause)s", name=name, cause=error)) from error


def _put(values: dict[str, Any], key: str, value: Any) -> None:
    head, _dot, rest = key.partition(".")
    inner = {rest: value} if rest else value
    if isinstance(inner, Mapping) and isinstance(values.get(head), dict):
        for name, item in inner.items():
            _put(values[head], name, item)
    else:
        values[head] = inner


def _fault(fault: ErrorDetails) -> tuple[str, str]:
    key = rulebook_faults.key_of(fault) if fault["loc"] else "system"
    if fault["type"] == "extra_forbidden":
        return key, rulebook_faults.unknown(str(fault["loc"][-1]), _names_at(fault["loc"][:-1]))
    return key, rulebook_faults.cause_of(fault)


def _typed_fault(fault: ErrorDetails) -> tuple[str, str]:
    """A form has no quotes to leave out."""
    key, cause = _fault(fault)
    return key, _("must be a whole number") if fault["type"].startswith("int_") else cause


def _names_at(place: tuple[str | int, ...]) -> list[str]:
    model: Any = Preset
    for name in (part for part in place if isinstance(part, str)):
        kind = model.model_fields[name].annotation if name in model.model_fields else None
        kinds = (one for one in (kind, *get_args(kind)) if isinstance(one, type) and issubclass(one, BaseModel))
        if (model := next(kinds, None)) is None:
            return []
    return list(model.model_fields)


def _contradictions(preset: Preset) -> Iterator[tuple[str, str]]:
    system = system_of(preset)
    known = [column.key for column in system.tie_breaks]
    if unknown := [name for name in preset.tie_breaks if name not in known]:
        yield "tie_breaks", _("has %(name)s, which is not among: %(known)s", name=unknown[0], known=", ".join(known))
    if len(set(preset.tie_breaks)) < len(preset.tie_breaks):
        yield "tie_breaks", _("must not name a tie-break twice")
    if preset.teams != (preset.system in TEAM_SYSTEMS):
        yield "teams", _("must be false for this system") if preset.teams else _("must be true for this system")
    if preset.boards > 1 and not preset.teams:
        yield "boards", _("must be %(most)s at most", most=1)
    if (preset.most_entrants or 0) > system.most_entrants:
        yield "most_entrants", _("must be %(most)s at most", most=system.most_entrants)
    if preset.rated and not may_be_rated(preset):
        yield "rated", _("must be off, for blitz, rapid and bughouse are never rated")
