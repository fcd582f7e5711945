"""A rulebook's settings by their dotted keys, such as `divisions.2.boards`."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, get_args

from pydantic import BaseModel

from interclub.rules.league.rulebook import Limit, Rulebook

_TABLE = re.compile(r"\s*\[([\w.]+)\]")
_SETTING = re.compile(r"\s*([\w.]+)\s*=")
_CITATION = re.compile(r"#[\s†]*(\d+[a-z]*(?:\.[a-z])?)(?::|, footnote|\s*$)")


def values(table: BaseModel | Mapping[Any, Any], prefix: str = "") -> dict[str, Any]:
    """Every setting, also those left at their default. A deadline or a list is one setting."""
    found: dict[str, Any] = {}
    for name, value in dict(table).items():
        if isinstance(value, BaseModel | Mapping) and not isinstance(value, Limit):
            found |= values(value, f"{prefix}{name}.")
        else:
            found[f"{prefix}{name}"] = value
    return found


def related(key: str, other: str) -> bool:
    """Whether they are the same, or one is a table that holds the other."""
    return f"{key}.".startswith(f"{other}.") or f"{other}.".startswith(f"{key}.")


def names_at(place: tuple[int | str, ...]) -> list[str]:
    """The names that the table at this place may have."""
    model: type[BaseModel] = Rulebook
    for part in place:
        if field := model.model_fields.get(str(part)):
            model = next(_models_in(field.annotation), model)
    return list(model.model_fields)


def _models_in(annotation: object) -> Iterator[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for argument in get_args(annotation):
        yield from _models_in(argument)


def cited(text: str) -> dict[str, str]:
    """The article with which the comment beside a setting or a table starts, as in `win = 2  # 37.b: ...`."""
    articles, table = {}, ""
    for line in text.splitlines():
        heading, setting = _TABLE.match(line), _SETTING.match(line)
        table = heading[1] if heading else table
        if (heading or setting) and (citation := _CITATION.search(line)):
            articles[f"{table}.{setting[1]}".lstrip(".") if setting else table] = citation[1]
    return articles
