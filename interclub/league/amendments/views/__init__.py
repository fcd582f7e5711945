"""The RTN's pages for putting a season right."""

from flask import Flask

from interclub.league.amendments.views import seasons


def install(app: Flask) -> None:
    app.register_blueprint(seasons.blueprint)
