"""Match day for a club: what is due, lineups, forfeits and the card."""

from flask import Blueprint, Flask, redirect, url_for
from werkzeug import Response
from werkzeug.routing import BaseConverter
from wtforms.form import BaseForm

from interclub.core.language import _
from interclub.core.web.pages import import_pages
from interclub.errors import UserError
from interclub.league.matchday.queries.checks import problem_text
from interclub.rules.common.results import Side

blueprint = Blueprint("captain", __name__)
blueprint.add_app_template_filter(problem_text, "lineup_problem")


class SideConverter(BaseConverter):
    regex = "(?:home|away)"

    def to_python(self, value: str) -> Side:
        return Side[value.upper()]

    def to_url(self, value: Side) -> str:
        return value.word


def to_match(match_id: int) -> Response:
    return redirect(url_for("public.match", match_id=match_id))


def require_valid(form: BaseForm) -> None:
    """For a form whose fields cannot be filled in wrongly on the page."""
    if not form.validate():
        raise UserError(_("The form is incomplete (%(fields)s). Reload it.", fields=", ".join(map(str, form.errors))))


def install(app: Flask) -> None:
    app.url_map.converters.update(side=SideConverter)
    import_pages(__name__)
    app.register_blueprint(blueprint)
