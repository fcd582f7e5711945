"""Exports: calendar feeds, downloads, and a table for a club's own site."""

from flask import Flask

from interclub.site.exports.routes import blueprint


def install(app: Flask) -> None:
    app.register_blueprint(blueprint)
