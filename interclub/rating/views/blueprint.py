"""What the rating's pages share."""

from flask import Blueprint

from interclub.core.language import figures
from interclub.core.web.access import roles
from interclub.rating.queries.register import OFFICERS

blueprint = Blueprint("rating", __name__, url_prefix="/ratings")
blueprint.add_app_template_filter(figures.hundredths, "hundredths")
for_officers = roles(*OFFICERS)
