"""The pages on which a season is created, and its dates and numbers are read and changed."""

from flask import Flask

from interclub.web.planning.pages import blueprint


def install(app: Flask) -> None:
    app.register_blueprint(blueprint)
