"""Entering teams, giving venues and wishes, and closing the entries."""

from flask import Flask

from interclub.language import entries as words
from interclub.web.entries import changes, club, desk
from interclub.web.entries.blueprint import blueprint

__all__ = ["changes", "club", "desk", "install"]


def install(app: Flask) -> None:
    app.register_blueprint(blueprint)
    app.jinja_env.globals["entry_words"] = words
