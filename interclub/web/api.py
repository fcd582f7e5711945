"""The read-only JSON API, and the health check."""

from typing import Any

from flask import Flask
from flask_smorest import Api, Blueprint
from marshmallow import Schema, fields
from sqlalchemy.exc import SQLAlchemyError
from werkzeug.exceptions import HTTPException

from interclub.services.reports import standing_row
from interclub.store.operations import league
from interclub.store.seasons import season_named, series_named
from interclub.web.access import anyone
from interclub.web.guards import http_error

blueprint = Blueprint("api", __name__, url_prefix="/api/v1", description="What the public pages show.")


class StandingSchema(Schema):
    division = fields.Integer()
    series = fields.String()
    rank = fields.Integer()
    team = fields.String()
    played = fields.Integer()
    match_points = fields.Integer()
    board_points = fields.Float()
    excluded = fields.Boolean()


class StandingsSchema(Schema):
    standings = fields.List(fields.Nested(StandingSchema))


@blueprint.route("/seasons/<season>/series/<code>/standings")  # type: ignore[untyped-decorator]
@anyone
@blueprint.response(200, StandingsSchema)  # type: ignore[untyped-decorator]
def standings(season: str, code: str) -> dict[str, Any]:
    """The table of a series, such as 2A."""
    series = series_named(season_named(season), code)
    return {"standings": [standing_row(series.division, series.letter, row) for row in series.standings]}


@anyone
def health() -> tuple[dict[str, str | None], int]:
    try:
        last_run = league().last_tick_at
    except SQLAlchemyError:
        return {"status": "the database does not answer"}, 503
    return {"status": "ok", "last_job_run": last_run.isoformat() if last_run else None}, 200


def install(app: Flask) -> None:
    app.config.update(API_TITLE="Interclub", API_VERSION="v1", OPENAPI_VERSION="3.1.0", OPENAPI_URL_PREFIX="/api/v1")
    Api(app).register_blueprint(blueprint)
    anyone(app.view_functions["api-docs.openapi_json"].__func__)  # type: ignore[union-attr]
    # flask-smorest answers every error in JSON, those of pages too.
    app.register_error_handler(HTTPException, http_error)
    app.add_url_rule("/healthz", view_func=health)
