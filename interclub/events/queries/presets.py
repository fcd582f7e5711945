"""The presets from which an event starts: those that come with Interclub, and a league's own."""

import tomllib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, get_args

from flask import has_app_context
from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from interclub.core.files import settings_problems
from interclub.core.files.reading import Content, UnreadableError, text_of
from interclub.core.language import _, wording
from interclub.core.rule_files import RuleFileKind, built_in, own_files
from interclub.errors import UserError
from interclub.events.labels import WORDING
from interclub.events.systems.base import system_of
from interclub.rules.events.preset import Preset
from interclub.seasons.zones import league_zone


class PresetError(UserError):
    def __init__(self, problems: list[tuple[str, str]], heading: str = "") -> None:
        heading = heading or _("These settings are invalid:")
        super().__init__("\n  ".join([heading, *settings_problems.lines(problems)]))
        #: Each key with its cause.
        self.problems = problems


@dataclass(frozen=True)
class PresetOffer:
    name: str
    title: str
    #: When to use it.
    summary: str = ""
    #: None if its file is invalid.
    preset: Preset | None = None
    problem: str = ""


def installed() -> dict[str, Content]:
    """By name, the usual ones first. A league's own file hides one of the same name that comes with Interclub."""
    files = built_in(RuleFileKind.PRESET) | (own_files(RuleFileKind.PRESET) if has_app_context() else {})
    return {name: files[name] for name in (*WORDING, *sorted(files)) if name in files}


def offers() -> Iterator[PresetOffer]:
    """An invalid file hides no other."""
    for name, content in installed().items():
        try:
            yield read_offer(name, content)
        except UserError as error:
            yield PresetOffer(name, preset_title(name), problem=str(error))


def preset_title(name: str) -> str:
    return _(WORDING[name][0]) if name in WORDING else name


def load_preset(name: str) -> Preset:
    preset = offer_of(name).preset
    assert preset
    return preset


def offer_of(name: str) -> PresetOffer:
    files = installed()
    if name not in files:
        raise UserError(_("There is no preset %(name)s. Known: %(known)s.", name=ascii(name), known=", ".join(files)))
    return read_offer(name, files[name])


def read_offer(name: str, content: Content) -> PresetOffer:
    values = _read(name, content)
    if has_app_context():
        values.setdefault("timezone", league_zone().key)
        if isinstance(content, Path) and not wording.current().federation:
            # The built-in presets keep their titles for Belgians.
            values.get("honours", {}).pop("nationality", None)
            # Their panel is made up from Belgium's regional federations.
            values.get("complaints", {}).get("appeal", {}).pop("regions", None)
        if not wording.current().federation:
            _drop_federal_duties(values, built_in=isinstance(content, Path))
    usual = {"title": preset_title(name), "summary": _(WORDING[name][1]) if name in WORDING else ""}
    texts = {key: values.pop(key, text) for key, text in usual.items()}
    problems = [(key, _("must be a text, in quotes")) for key, text in texts.items() if not isinstance(text, str)]
    try:
        preset = checked(values, _problem)
        problems += settings_problems.type_errors(Preset, values)
    except PresetError as error:
        problems += error.problems
    if problems:
        raise PresetError(problems, _("The preset %(name)s is invalid:", name=name))
    return PresetOffer(name, texts["title"], texts["summary"], preset)


def _drop_federal_duties(values: dict[str, Any], *, built_in: bool) -> None:
    """The share for prizes and the report then hold only if the league's own preset asks for them."""
    for name, key in (("prizes", "least_percent"), ("report", "days")):
        if isinstance(section := values.setdefault(name, {}), dict) and (built_in or key not in section):
            section[key] = 0


def changed(preset: Preset, changes: Mapping[str, Any]) -> Preset:
    """A key may be dotted, and a table changes only the settings that it names."""
    values = preset.model_dump(mode="json")
    for key, value in changes.items():
        _put(values, key, value)
    return checked(values, _typed_problem)


def checked(values: Mapping[str, Any], explain: Callable[[ErrorDetails], tuple[str, str]]) -> Preset:
    try:
        preset = Preset.model_validate(values)
    except ValidationError as error:
        raise PresetError(list(map(explain, error.errors()))) from error
    if problems := list(_contradictions(preset)):
        raise PresetError(problems)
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


def _problem(problem: ErrorDetails) -> tuple[str, str]:
    key = settings_problems.key_of(problem) if problem["loc"] else "system"
    if problem["type"] == "extra_forbidden":
        return key, settings_problems.unknown(str(problem["loc"][-1]), _names_at(problem["loc"][:-1]))
    return key, settings_problems.cause_of(problem)


def _typed_problem(problem: ErrorDetails) -> tuple[str, str]:
    """A form has no quotes to leave out."""
    key, cause = _problem(problem)
    return key, _("must be a whole number") if problem["type"].startswith("int_") else cause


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
    if preset.teams != system_of(preset).has_teams:
        yield "teams", _("must be false for this system") if preset.teams else _("must be true for this system")
    if preset.boards > 1 and not preset.teams:
        yield "boards", _("must be %(most)s at most", most=1)
    if (preset.most_entrants or 0) > system.most_entrants:
        yield "most_entrants", _("must be %(most)s at most", most=system.most_entrants)
    if preset.rated and not system_of(preset).may_be_rated(preset):
        yield "rated", _("must be off, for blitz, rapid and bughouse are never rated")
