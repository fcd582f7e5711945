"""The national rating: the published lists, and the rating officer's pages."""

from flask import Flask

from interclub.rating.queries.public import entries_of
from interclub.rating.queries.tournaments import of_event
from interclub.rating.views import officer, public, tournaments
from interclub.rating.views.blueprint import blueprint

__all__ = ["install", "officer", "public", "tournaments"]


def install(app: Flask) -> None:
    app.register_blueprint(blueprint)
    app.jinja_env.globals.update(rating_entries=entries_of, as_rated=of_event)
