"""Logging in, and managing accounts."""

from flask import Flask
from flask_security.core import Security
from flask_security.datastore import SQLAlchemyUserDatastore

from interclub.store.accounts import User
from interclub.store.database import db
from interclub.web.access import anyone


def install(app: Flask) -> None:
    app.config.update(SECURITY_PASSWORD_SALT="interclub", SECURITY_PASSWORD_SINGLE_HASH=True)
    Security(app, SQLAlchemyUserDatastore(db, User, None))
    anyone(app.view_functions["security.login"])
    anyone(app.view_functions["security.logout"])
