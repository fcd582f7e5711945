"""What is printed: match sheets, strength lists, bulletins and letters."""

from flask import Flask

from interclub.core.render_queue import RenderQueue
from interclub.site.paper.routes import blueprint


def install(app: Flask) -> None:
    app.extensions["render_queue"] = RenderQueue(app.config["SETTINGS"].data / "paper")
    app.register_blueprint(blueprint)
