"""The national rating: the published lists, and the rating officer's pages."""

from flask import Flask

from interclub.services.public.ratings import entries_of
from interclub.web.rating import changes, officer, public, tournaments
from interclub.web.rating.blueprint import blueprint

__all__ = ["changes", "install", "officer", "public", "tournaments"]


def install(app: Flask) -> None:
    app.register_blueprint(blueprint)
    app.jinja_env.globals.update(rating_entries=entries_of)
