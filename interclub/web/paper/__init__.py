"""What is printed: match sheets, strength lists, bulletins and letters."""

from flask import Flask

from interclub.documents.press import Press


def install(app: Flask) -> None:
    app.extensions["press"] = Press(app.config["SETTINGS"].data / "paper")
