"""Everything that is wrong with a rulebook, key by key, for whoever wrote it."""

import tomllib
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from typing import Any

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from interclub.language import _
from interclub.language.validation import cause
from interclub.rules.league.codes import Code
from interclub.rules.league.rulebook import PinnedRulebook, RulebookError
from interclub.rules.league.rulebook_checks import contradictions
from interclub.rules.league.rulebook_keys import names_at, nearest


def checked(pinned: PinnedRulebook) -> PinnedRulebook:
    """For a rulebook that is being chosen."""
    if found := faults(pinned):
        raise RulebookError("\n  ".join([_("The rulebook is faulty:"), *found]))
    return pinned


def faults(pinned: PinnedRulebook) -> list[str]:
    """Settings are compared with each other only once each can be read."""
    try:
        rulebook = pinned.rulebook
    except RulebookError as error:
        if not isinstance(error.__cause__, ValidationError):
            raise
        found = [(key_of(fault), cause_of(fault)) for fault in error.__cause__.errors()]
    else:
        found = [
            *loosely_typed(tomllib.loads(pinned.text), rulebook, ""),
            *((one.key, _(one.cause, **one.figures)) for one in contradictions(rulebook)),
        ]
    return lines(found)


def lines(found: Iterable[tuple[str, str]]) -> list[str]:
    """From keys and their causes."""
    return ["".join(c if c.isprintable() else "?" for c in f"{key}: {why}") for key, why in dict.fromkeys(found)]


def key_of(fault: ErrorDetails) -> str:
    """A place in a list counts from 1, as boards and prizes do."""
    parts = (f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in fault["loc"] if part != "[key]")
    return "".join(parts).removeprefix(".") or _("the rulebook")


def cause_of(fault: ErrorDetails) -> str:
    place = fault["loc"]
    match fault["type"]:
        case "extra_forbidden":
            return unknown(str(place[-1]), names_at(place[:-1]))
        case "enum" if place[-1] == "[key]":
            return unknown(str(place[-2]), Code)
        case "enum" | "literal_error":
            return _("must be one of %(choices)s", choices=fault["ctx"]["expected"].replace(" or ", ", "))
        case "missing":
            return _("is missing")
    return _demands().get(fault["type"].partition("_")[0] if _is_of_type(fault) else fault["type"]) or cause(fault)


def _is_of_type(fault: ErrorDetails) -> bool:
    return fault["type"].endswith(("_type", "_parsing", "_from_float"))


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
        "zoneinfo_str": _("must be a time zone, such as Europe/Brussels"),
    }


def unknown(name: str, known: Iterable[str]) -> str:
    if other := nearest(name, known):
        return _("is not a setting; did you mean `%(name)s`?", name=other)
    return _("is not a setting")


def loosely_typed(written: Any, read: Any, key: str) -> Iterator[tuple[str, str]]:
    """Pydantic takes `true` for 1, and "8" for 8. Seasons may have pinned that, so the model cannot refuse it."""
    if isinstance(written, Mapping) and isinstance(read, BaseModel | Mapping):
        known = {str(name): value for name, value in dict(read).items()}
        for name, value in written.items():
            place = f"{key}.{name}".lstrip(".")
            if name in known:
                yield from loosely_typed(value, known[name], place)
            else:
                yield place, unknown(name, known)
    elif isinstance(written, list) and isinstance(read, tuple | frozenset):
        for item, taken in zip(written, read, strict=False):
            yield from loosely_typed(item, taken, key)
    elif isinstance(written, bool | str) and type(read) is int:
        yield key, _demands()["int"]
    elif isinstance(written, bool) != isinstance(read, bool):
        yield key, _demands()["fraction" if isinstance(read, Fraction) else "bool"]
