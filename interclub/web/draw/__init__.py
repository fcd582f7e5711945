"""The pages of the draw."""

from flask import Flask

from interclub.web.draw.views import blueprint


def install(app: Flask) -> None:
    app.register_blueprint(blueprint)
