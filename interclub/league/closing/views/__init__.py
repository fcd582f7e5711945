"""Play-offs, promotion and relegation, and closing a season."""

from flask import Flask

from interclub.league.closing.views import play_offs, seasons
from interclub.league.closing.views.seasons import blueprint
from interclub.league.labels import closing
from interclub.league.labels.closing import imbalance

__all__ = ["install", "play_offs", "seasons"]


def install(app: Flask) -> None:
    app.register_blueprint(blueprint)
    app.jinja_env.globals["closing_words"] = closing
    app.jinja_env.globals["imbalance_text"] = imbalance
