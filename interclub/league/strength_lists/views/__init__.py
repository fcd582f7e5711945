"""Strength lists: the editor, loans, additions, the RTN's overview and the public pages."""

from flask import Flask

from interclub.league.strength_lists.views import desk, editor, history, players, public
from interclub.league.strength_lists.views.blueprint import blueprint

__all__ = ["desk", "editor", "install", "players", "public"]


def install(app: Flask) -> None:
    history.register_actions()
    app.register_blueprint(blueprint)
