"""The ledgers, statements and bank payments, and the public page of fines."""

from flask import Flask

from interclub.web.money import bank, changes, clubs, fines, overview
from interclub.web.money.blueprint import blueprint

PAGES = (bank, changes, clubs, fines, overview)


def install(app: Flask) -> None:
    app.register_blueprint(blueprint)
