"""A season's rules, for the public. Clubs need them before the fixtures are out, so every season has them."""

from flask import Blueprint, Flask, render_template
from werkzeug import Response
from werkzeug.utils import secure_filename

from interclub.core.language.articles import cite, citing
from interclub.core.web.access import anyone
from interclub.league.rulebooks import with_overrides_noted
from interclub.league.season_setup.labels import chapters
from interclub.seasons.models import any_season_named

blueprint = Blueprint("rulebook", __name__)
blueprint.add_app_template_global(cite)
blueprint.add_app_template_global(citing)


@blueprint.get("/seasons/<season>/rules")
@anyone
def rules(season: str) -> str:
    row = any_season_named(season)
    return render_template("rulebook/rules.html", season=row, chapters=chapters(row.pinned, is_cup=bool(row.knockout)))


@blueprint.get("/seasons/<season>/rules.toml")
@anyone
def download(season: str) -> Response:
    row = any_season_named(season)
    response = Response(with_overrides_noted(row.pinned), content_type="application/toml; charset=utf-8")
    response.headers.set("Content-Disposition", "attachment", filename=secure_filename(f"{row.rulebook.name}.toml"))
    return response


def install(app: Flask) -> None:
    app.register_blueprint(blueprint)
