"""The RTN's review of findings, the rulings, and the clubs' answers."""

from flask import Flask

from interclub.web.desk import answers, changes, matches, review, rulings
from interclub.web.desk.blueprint import blueprint

PAGES = (answers, changes, matches, review, rulings)


def install(app: Flask) -> None:
    app.register_blueprint(blueprint)
