"""A rulebook's settings by their dotted keys, such as `divisions.2.boards`."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, get_args

from pydantic import BaseModel

from interclub.rules.league.rulebook import BY_DIVISION, Part, Rulebook
from interclub.rules.league.rulebook_eligibility import RULES, CapRule, Rule
from interclub.rules.league.rulebook_sections import Limit
from interclub.rules.league.rulebook_upgrade import BELGIAN_RULES

_TABLE = re.compile(r"\s*\[([\w.-]+)\]")
_SETTING = re.compile(r"\s*([\w.-]+)\s*=")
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


def own_values(rulebook: Rulebook) -> dict[str, Any]:
    """As `values`, without what a division only takes over from the league."""
    every = values(rulebook)

    def is_inherited(key: str) -> bool:
        table, *_number, rest = key.split(".", 2) if key.startswith("divisions.") else ("", "")
        return bool(table) and rest.partition(".")[0] in BY_DIVISION and rest in every and every[rest] == every[key]

    return {key: value for key, value in every.items() if not is_inherited(key)}


def value_at(table: object, key: str) -> Any:
    """None if the rulebook has no such table or rule."""
    for name in key.split("."):
        table = (
            table.get(int(name) if name.isdigit() else name)
            if isinstance(table, Mapping)
            else getattr(table, name, None)
        )
    return table


def has_belgian_rules(rulebook: Rulebook) -> bool:
    """Whether every division has Belgium's lists and eligibility rules and no others, whatever their numbers."""

    def shape(rules: Mapping[str, Rule]) -> dict[str, object]:
        cap = rules.get("reserve-cap")
        fixed_cap = isinstance(cap, CapRule) and not isinstance(cap.limit, str)
        if (
            fixed_cap
            and cap
            and cap.model_copy(update={"limit": None, "fine": "board", "article": ""}) == belgian["reserve-cap"]
        ):
            rules = {name: rule for name, rule in rules.items() if rule is not cap}
        return {name: _without_numbers(rule) for name, rule in rules.items()}

    belgian = {name: RULES[rule["kind"]].model_validate(rule) for name, rule in BELGIAN_RULES.items()}
    lists = rulebook.has(Part.LISTS) and rulebook.lists.adjusts
    return lists and all(shape(rulebook.rules_in(number)) == shape(belgian) for number in rulebook.divisions)


def _without_numbers(rule: Rule) -> dict[str, Any]:
    kept = {name: value for name, value in rule if name not in ("article", "boards_off", "not_compared")}
    return kept | {"repeat": rule.repeat and rule.repeat.model_copy(update={"article": ""})}


def related(key: str, other: str) -> bool:
    """Whether they are the same, or one is a table that holds the other."""
    return f"{key}.".startswith(f"{other}.") or f"{other}.".startswith(f"{key}.")


def names_at(place: tuple[int | str, ...]) -> list[str]:
    """The names that the table at this place may have."""
    if place[-2:-1] == ("eligibility",):
        return [name for rule in RULES.values() for name in rule.model_fields]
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
