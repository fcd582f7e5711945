"""What anybody may see: tables, rounds and match cards."""

from flask import Flask

from interclub.web.public import matches, tables
from interclub.web.public.blueprint import blueprint

PAGES = (matches, tables)


def install(app: Flask) -> None:
    app.register_blueprint(blueprint)
