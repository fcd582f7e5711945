"""The pages with which an organiser runs an event."""

from importlib import import_module
from pkgutil import iter_modules

from flask import Flask

from interclub.events.views.organise.blueprint import blueprint


def install(app: Flask) -> None:
    for module in iter_modules(__path__, f"{__name__}."):
        import_module(module.name)
    app.register_blueprint(blueprint)
