"""Clubs, officers and players, and the lists that they are imported from."""

from flask import Flask

from interclub.web.members import changes, clubs, imports, players
from interclub.web.members.blueprint import blueprint

PAGES = (changes, clubs, imports, players)


def install(app: Flask) -> None:
    app.register_blueprint(blueprint)
