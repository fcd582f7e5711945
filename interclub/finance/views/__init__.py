"""The ledgers, statements and bank payments."""

from flask import Flask

from interclub.finance.views import bank, clubs, history, overview
from interclub.finance.views.blueprint import blueprint

PAGES = (bank, history, clubs, overview)


def install(app: Flask) -> None:
    app.register_blueprint(blueprint)
