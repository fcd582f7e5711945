"""The RTN's pages for putting a season right."""

from flask import Flask

from interclub.league.amendments import labels
from interclub.league.amendments.views import seasons, teams


def install(app: Flask) -> None:
    app.register_blueprint(seasons.blueprint)
    app.register_blueprint(teams.blueprint)
    app.jinja_env.globals["amendment_words"] = labels
