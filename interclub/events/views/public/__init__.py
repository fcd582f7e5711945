"""What anybody may see of an event."""

from importlib import import_module
from pkgutil import iter_modules

from flask import Flask

from interclub.events.views.public.blueprint import blueprint


def install(app: Flask) -> None:
    for module in iter_modules(__path__, f"{__name__}."):
        import_module(module.name)
    app.register_blueprint(blueprint)
