"""The public API of the federation's own system, so that sites written for it need only another host."""

from flask import Flask

from interclub.site.federation_api.routes import TOPIC, blueprint


def install(app: Flask) -> None:
    api = app.extensions["api"]
    api.spec.tag({"name": TOPIC})
    api.register_blueprint(blueprint)
