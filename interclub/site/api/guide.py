"""Serves the OpenAPI description, as it is and as a page."""

import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import urlencode

from flask import Response, current_app, json, render_template

from interclub.core.web.access import anyone
from interclub.core.web.parts import offered
from interclub.rules.common.ids import shown_club
from interclub.seasons.models import latest_season
from interclub.site.api.paging import MAX_PER_PAGE, PER_PAGE

Node = dict[str, Any]


@anyone
def openapi_json() -> Response:
    text = json.dumps(_description(), indent=2, sort_keys=False)
    return Response(text, mimetype="application/json")


@anyone
def guide() -> str:
    spec = _description()
    topics: dict[str, list[Node]] = {tag["name"]: [] for tag in spec["tags"]}
    examples = _examples()
    for path, item in spec["paths"].items():
        operation = item["get"]
        answer = operation["responses"]["200"]["content"]["application/json"]["schema"]
        item_schema = answer.get("items", answer)
        arguments = [
            one for one in (*item.get("parameters", ()), *operation.get("parameters", ())) if "$ref" not in one
        ]
        topics[operation["tags"][0]].append(
            {"path": path, "summary": operation["summary"], "arguments": arguments, "answer": _named(item_schema)}
            | {"example": _example(path, arguments, examples)}
        )
    schemas = {name: list(_fields(schema)) for name, schema in sorted(spec["components"]["schemas"].items())}
    limits = {"usual": PER_PAGE, "most": MAX_PER_PAGE}
    return render_template("exports/api.html", topics=topics, schemas=schemas, limits=limits)


def _description() -> Node:
    """Without the resources that this league does not have."""
    spec: Node = current_app.extensions["api"].spec.to_dict()
    rules = [rule for rule in current_app.url_map.iter_rules() if rule.rule.startswith("/api/")]
    off = {re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", rule.rule) for rule in rules if not offered(rule.endpoint)}
    paths = {path: item for path, item in spec["paths"].items() if path not in off}
    topics = {item["get"]["tags"][0] for item in paths.values()}
    return spec | {"paths": paths, "tags": [tag for tag in spec["tags"] if tag["name"] in topics]}


def _examples() -> dict[str, object]:
    season = latest_season()
    if season is None:
        return {}
    series = season.series[0]
    team = {"team_id": series.teams[0].id, "club_id": shown_club(series.teams[0].club_id)} if series.teams else {}
    return {"season": season.name, "code": series.code, "division": series.division, **team}


def _example(path: str, arguments: list[Node], examples: dict[str, object]) -> str | None:
    needed = {argument["name"] for argument in arguments if argument.get("required")}
    if not needed <= examples.keys():
        return None
    query = urlencode({name: examples[name] for name in sorted(needed) if f"{{{name}}}" not in path})
    return path.format_map(examples) + (f"?{query}" if query else "")


def _fields(schema: Node) -> Iterator[Node]:
    for name, field in schema["properties"].items():
        item = field.get("items", field)
        kinds = [one.get("type") for one in field.get("anyOf", ())] or field.get("type", ())
        plain = item.get("type", "")
        yield {
            "name": name,
            "schema": _named(item),
            "type": item.get("format") or (plain if isinstance(plain, str) else plain[0]),
            "many": "items" in field,
            "null": "null" in kinds,
            "values": [value for value in field.get("enum", ()) if value],
            "description": field.get("description", ""),
        }


def _named(node: Node) -> str | None:
    """The schema that the node refers to, if any."""
    options = (node, *node.get("anyOf", ()), *node.get("allOf", ()))
    return next((one["$ref"].rpartition("/")[2] for one in options if "$ref" in one), None)
