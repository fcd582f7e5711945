"""Logging in, and managing accounts and the outbox."""

from flask import Flask

from interclub.accounts.views import history, login, outbox, own, throttle, two_factor, users


def install(app: Flask) -> None:
    for part in (login, two_factor, throttle, history):
        part.install(app)
    for pages in (own, users, outbox):
        app.register_blueprint(pages.blueprint)
