"""The pages on which a season is created, and its dates and numbers are read and changed."""

from flask import Flask

from interclub.league.season_setup.views.pages import blueprint


def install(app: Flask) -> None:
    app.register_blueprint(blueprint)
