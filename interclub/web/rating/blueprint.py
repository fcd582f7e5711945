"""What the rating's pages share."""

from flask import Blueprint

from interclub.language import figures
from interclub.services.rating.register import OFFICERS
from interclub.web.access import roles

blueprint = Blueprint("rating", __name__, url_prefix="/ratings")
blueprint.add_app_template_filter(figures.hundredths, "hundredths")
for_officers = roles(*OFFICERS)
