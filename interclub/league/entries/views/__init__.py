"""Entering teams, giving venues and wishes, and closing the entries."""

from flask import Flask

from interclub.league.entries import labels
from interclub.league.entries.views import contacts, history, pages

__all__ = ["history", "install"]


def install(app: Flask) -> None:
    app.register_blueprint(pages.blueprint)
    app.register_blueprint(contacts.blueprint)
    app.jinja_env.globals["entry_words"] = labels
