"""Strength lists: the editor, loans, additions, the RTN's overview and the public pages."""

from flask import Flask

from interclub.web.lists import changes, desk, editor, players, public
from interclub.web.lists.blueprint import blueprint

__all__ = ["desk", "editor", "install", "players", "public"]


def install(app: Flask) -> None:
    changes.register_actions()
    app.register_blueprint(blueprint)
