"""Clubs, officers and players, and the lists that they are imported from."""

from flask import Flask

from interclub.league.members.views import clubs, history, imports, players
from interclub.league.members.views.blueprint import blueprint

PAGES = (history, clubs, imports, players)


def install(app: Flask) -> None:
    app.register_blueprint(blueprint)
