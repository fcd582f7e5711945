"""The national rating: the published lists, and the rating officer's pages."""

from flask import Blueprint, Flask

from interclub.core.language import figures
from interclub.core.web.access import roles
from interclub.core.web.pages import import_pages
from interclub.core.web.parts import needs
from interclub.league.entries.queries.club import overdue_returns
from interclub.rating.labels import pace_problem
from interclub.rating.operations.receipts import install as follow_writes
from interclub.rating.queries.public import entries_of
from interclub.rating.queries.register import OFFICERS
from interclub.rating.queries.returns import described, event_ceiling, overdue_by_club, return_of_event, why_not_rated
from interclub.rating.queries.tournaments import of_event
from interclub.rules.league.rulebook import Part

blueprint = Blueprint("rating", __name__, url_prefix="/ratings")
blueprint.add_app_template_filter(figures.hundredths, "hundredths")
needs(Part.NATIONAL_RATING)(blueprint)
for_officers = roles(*OFFICERS)


def install(app: Flask) -> None:
    import_pages(__name__)
    app.register_blueprint(blueprint)
    app.jinja_env.globals.update(rating_entries=entries_of, as_rated=of_event, pace_problem=pace_problem)
    app.jinja_env.globals.update(
        why_not_rated=why_not_rated,
        event_ceiling=event_ceiling,
        return_of_event=return_of_event,
        described_returns=described,
    )
    overdue_returns.register(app, overdue_by_club)
    follow_writes()
