"""Entering teams, giving venues and wishes, and closing the entries."""

from flask import Flask

from interclub.core.web.pages import import_pages
from interclub.league.entries import labels
from interclub.league.entries.views import contacts, pages


def install(app: Flask) -> None:
    import_pages(__name__)
    app.register_blueprint(pages.blueprint)
    app.register_blueprint(contacts.blueprint)
    app.jinja_env.globals["entry_words"] = labels
