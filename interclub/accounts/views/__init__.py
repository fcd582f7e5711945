"""Logging in, and managing accounts and the outbox."""

from flask import Flask

from interclub.accounts.views import history, login, login_link, outbox, own, throttle, two_factor, users


def install(app: Flask) -> None:
    for part in (login, two_factor, throttle, history):
        part.install(app)
    for pages in (login_link, own, users, outbox):
        app.register_blueprint(pages.blueprint)
