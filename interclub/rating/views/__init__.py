"""The national rating: the published lists, and the rating officer's pages."""

from flask import Blueprint, Flask

from interclub.core.language import figures
from interclub.core.web.access import roles
from interclub.core.web.pages import import_pages
from interclub.core.web.parts import needs
from interclub.rating.queries.public import entries_of
from interclub.rating.queries.register import OFFICERS
from interclub.rating.queries.tournaments import of_event
from interclub.rules.league.rulebook import Part

blueprint = Blueprint("rating", __name__, url_prefix="/ratings")
blueprint.add_app_template_filter(figures.hundredths, "hundredths")
needs(Part.NATIONAL_RATING)(blueprint)
for_officers = roles(*OFFICERS)


def install(app: Flask) -> None:
    import_pages(__name__)
    app.register_blueprint(blueprint)
    app.jinja_env.globals.update(rating_entries=entries_of, as_rated=of_event)
