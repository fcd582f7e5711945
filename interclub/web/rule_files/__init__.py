"""A league's own rulebooks, event presets and rating numbers, for the RTN and the administrator."""

from flask import Flask

from interclub.web.rule_files import changes
from interclub.web.rule_files.pages import blueprint

__all__ = ["changes", "install"]


def install(app: Flask) -> None:
    app.register_blueprint(blueprint)
