"""Says why pydantic refused a file's settings, key by key, in the reader's words."""

import json
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from interclub.core.language import _
from interclub.rules.common.text import nearest


def cause(problem: ErrorDetails) -> str:
    limits = problem.get("ctx", {})
    match problem["type"]:
        case "value_error":
            return _(problem["msg"].removeprefix("Value error, "))
        case "greater_than_equal":
            return _("must be %(least)s or more", least=limits["ge"])
        case "less_than_equal":
            return _("must be %(most)s at most", most=limits["le"])
        case "multiple_of":
            return _("must be a multiple of %(step)s", step=limits["multiple_of"])
        case "missing":
            return _("must not be empty")
        case "extra_forbidden":
            return _("is not a setting")
    return _("is not a value that this setting can take")


def lines(found: Iterable[tuple[str, str]]) -> list[str]:
    """From keys and their causes."""
    return ["".join(c if c.isprintable() else "?" for c in f"{key}: {why}") for key, why in dict.fromkeys(found)]


def key_of(problem: ErrorDetails) -> str:
    """A place in a list counts from 1, as boards and prizes do."""
    parts = (f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in problem["loc"] if part != "[key]")
    return "".join(parts).removeprefix(".") or _("the rulebook")


def cause_of(problem: ErrorDetails) -> str:
    match problem["type"]:
        case "enum" | "literal_error":
            return _("must be one of %(choices)s", choices=problem["ctx"]["expected"].replace(" or ", ", "))
        case "is_instance_of" if problem["ctx"]["class"] == Fraction.__name__:
            return _demands()["fraction"]
        case "missing":
            return _("is missing")
    return _demands().get(problem["type"].partition("_")[0] if _is_of_type(problem) else problem["type"]) or cause(
        problem
    )


def _is_of_type(problem: ErrorDetails) -> bool:
    return problem["type"].endswith(("_type", "_parsing", "_from_float"))


def _demands() -> dict[str, str]:
    a_list, a_table = _("must be a list, in square brackets"), _("must be a table of settings")
    a_name = _("must be at most 60 letters, digits and hyphens")
    return {
        "int": _("must be a whole number, without quotes"),
        "bool": _("must be true or false, without quotes"),
        "string": _("must be a text, in quotes"),
        "fraction": _('must be a share, such as "1/2"'),
        "tuple": a_list,
        "frozen": a_list,
        "model": a_table,
        "dict": a_table,
        "too_short": _("must not be empty"),
        "string_pattern_mismatch": a_name,
        "string_too_long": a_name,
        "zoneinfo_str": _("must be a time zone, such as {zone}"),
    }


def unknown(name: str, known: Iterable[str]) -> str:
    if other := nearest(name, known):
        return _("is not a setting; did you mean `%(name)s`?", name=other)
    return _("is not a setting")


def type_errors(model: type[BaseModel], values: Mapping[str, Any]) -> list[tuple[str, str]]:
    """Finds, by strict validation, the values that the model only accepts by converting them, such as `true` for 1.

    Strict mode also refuses the texts and lists that our own validators convert. Those errors are left out.
    """
    try:
        model.model_validate_json(json.dumps(values, default=str), strict=True)
    except ValidationError as error:
        return [
            (key_of(problem), cause_of(problem))
            for problem in error.errors()
            if isinstance(problem["input"], bool)
            or problem["type"] == "bool_type"
            or (problem["type"] == "int_type" and isinstance(problem["input"], str) and "[key]" not in problem["loc"])
        ]
    return []
