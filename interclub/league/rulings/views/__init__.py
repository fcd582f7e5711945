"""The RTN's review of findings, the rulings, and the clubs' answers."""

from flask import Flask

from interclub.league.rulings.views import answers, history, matches, review, rulings
from interclub.league.rulings.views.blueprint import blueprint

PAGES = (answers, history, matches, review, rulings)


def install(app: Flask) -> None:
    app.register_blueprint(blueprint)
