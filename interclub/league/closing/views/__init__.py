"""Play-offs, promotion and relegation, and closing a season."""

from flask import Flask

from interclub.core.web.pages import import_pages
from interclub.league.closing.views.seasons import blueprint
from interclub.league.labels import closing
from interclub.league.labels.closing import imbalance


def install(app: Flask) -> None:
    import_pages(__name__)
    app.register_blueprint(blueprint)
    app.jinja_env.globals["closing_words"] = closing
    app.jinja_env.globals["imbalance_text"] = imbalance
