"""The scheduled jobs as the RTN sees them, and the tables that they publish."""

from flask import Flask

from interclub.web.schedule.pages import blueprint


def install(app: Flask) -> None:
    app.register_blueprint(blueprint)
