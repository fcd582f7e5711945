"""The read-only JSON API, and the health check."""

from flask import Flask
from flask_smorest import Api
from werkzeug.exceptions import HTTPException

from interclub.core.language.catalogue import LANGUAGES
from interclub.core.web.guards import http_error
from interclub.core.web.health import health
from interclub.site.api import (
    clubs,
    cups,
    events,
    lists,
    matches,
    outcomes,
    players,
    ratings,
    rules,
    sanctions,
    seasons,
    stakes,
    tables,
)
from interclub.site.api.blueprint import blueprint
from interclub.site.api.fields import Problem
from interclub.site.api.guide import guide, openapi_json
from interclub.site.api.paging import MAX_PER_PAGE, PER_PAGE

__all__ = ["install", "rules", "stakes"]

#: In the order of the description.
PARTS = (seasons, tables, cups, matches, clubs, players, lists, ratings, sanctions, outcomes, events)
DESCRIPTION = (
    "Everything that the public pages show. It needs no key, reads no cookie, and may be called from any site. "
    f"A long answer comes in pages of {PER_PAGE} items, or at most {MAX_PER_PAGE}. Moments are in UTC."
)
ARGUMENTS: tuple[tuple[str, str, str, dict[str, list[str]]], ...] = (
    ("lang", "query", "The language of explanations; by default, Accept-Language decides.", {"enum": list(LANGUAGES)}),
    ("If-None-Match", "header", "The ETag of an earlier answer.", {}),
)


class LeagueApi(Api):  # type: ignore[misc]
    ERROR_SCHEMA = Problem


def install(app: Flask) -> None:
    app.config.update(API_TITLE="Interclub", API_VERSION="v1", OPENAPI_VERSION="3.1.0", OPENAPI_URL_PREFIX="/api/v1")
    api = LeagueApi(app, spec_kwargs={"info": {"description": DESCRIPTION}, "security": []})
    for name, place, description, values in ARGUMENTS:
        argument = {"description": description, "schema": {"type": "string", **values}}
        api.spec.components.parameter(name, place, argument)
    for part in PARTS:
        api.spec.tag({"name": part.TOPIC})
    api.register_blueprint(blueprint)
    app.extensions["api"] = api
    app.view_functions["api-docs.openapi_json"] = openapi_json
    # flask-smorest answers every error in JSON, those of pages too.
    app.register_error_handler(HTTPException, http_error)
    app.add_url_rule("/developers", "api_guide", guide)
    app.add_url_rule("/healthz", view_func=health)
