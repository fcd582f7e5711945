"""The pages of the draw."""

from flask import Flask

from interclub.web.draw import changes
from interclub.web.draw.views import blueprint

__all__ = ["changes", "install"]


def install(app: Flask) -> None:
    app.register_blueprint(blueprint)
