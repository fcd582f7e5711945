"""Play-offs, promotion and relegation, and closing a season."""

from flask import Flask

from interclub.language import closing as words
from interclub.language.balance import imbalance
from interclub.web.closing import changes, counts, decisions, overview, play_offs
from interclub.web.closing.blueprint import blueprint

__all__ = ["changes", "counts", "decisions", "install", "overview", "play_offs"]


def install(app: Flask) -> None:
    app.register_blueprint(blueprint)
    app.jinja_env.globals["closing_words"] = words
    app.jinja_env.globals["imbalance_text"] = imbalance
