"""What is printed: match sheets, strength lists, bulletins and letters."""

from flask import Flask

from interclub.documents.press import Press
from interclub.web.paper import bulletins, club, letters, lists, sheets
from interclub.web.paper.blueprint import blueprint

__all__ = ["bulletins", "club", "install", "letters", "lists", "sheets"]


def install(app: Flask) -> None:
    app.extensions["press"] = Press(app.config["SETTINGS"].data / "paper")
    app.register_blueprint(blueprint)
