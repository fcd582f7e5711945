"""An application on a database of its own, made by the migrations: SQLite, or PostgreSQL at TEST_POSTGRES_URL."""

import atexit
import os
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, nullcontext
from functools import cache
from tempfile import TemporaryDirectory
from threading import Barrier
from uuid import uuid4

import time_machine
from flask_security.utils import hash_password
from sqlalchemy import Engine, create_engine, event, make_url
from sqlalchemy.exc import OperationalError

from interclub.core.actor import SYSTEM
from interclub.core.database import db
from interclub.core.database.schema import migrate
from interclub.core.settings import load_settings
from interclub.core.users import Grant, Role, User
from interclub.factory import create_app
from interclub.league.season_folder.operations.seasons import import_season
from tests.support.league import ACCOUNTS, PASSWORD, small_season
from tests.support.pages import Browser

POSTGRES = os.environ.get("TEST_POSTGRES_URL")


def on_postgres(*statements):
    engine = create_engine(make_url(POSTGRES).set(drivername="postgresql+psycopg"), isolation_level="AUTOCOMMIT")
    with engine.connect() as connection:
        for statement in statements:
            connection.exec_driver_sql(statement)
    engine.dispose()


def copying(template, name):
    return f"CREATE DATABASE {name} TEMPLATE {template or 'template1'} STRATEGY FILE_COPY"


@contextmanager
def postgres_database(template):
    name = f"test_{uuid4().hex}"
    on_postgres(copying(template, name))
    yield make_url(POSTGRES).set(drivername="postgresql+psycopg", database=name).render_as_string(hide_password=False)
    on_postgres(f"DROP DATABASE {name} WITH (FORCE)")


def name_of(settings):
    return make_url(settings.database).database


@cache
def migrated():
    """The settings of a database that only the migrations have written. Each copy chooses a secret key of its own."""
    kept = ExitStack()
    atexit.register(kept.close)
    folder = kept.enter_context(TemporaryDirectory(prefix="interclub-schema-"))
    url = kept.enter_context(postgres_database(None)) if POSTGRES else ""
    settings = load_settings(
        {"INTERCLUB_DATA": folder, "INTERCLUB_DATABASE_URL": url, "INTERCLUB_SECRET_KEY": "k" * 64}
    )
    with create_app(settings).app_context():
        migrate()
        db.engine.dispose()
    return settings


def quicken(app):
    """Argon2 at its cheapest, no waiting for the disk, and room for the statements of all the tests that share it."""
    app.extensions["security"].pwd_context.update(argon2__memory_cost=64, argon2__time_cost=1, argon2__parallelism=1)
    db.engine.update_execution_options(compiled_cache={})
    if not POSTGRES:
        event.listen(db.engine, "connect", lambda connection, _: connection.execute("PRAGMA synchronous=OFF"))
        db.engine.dispose()


@contextmanager
def new_app(folder, template=None, *, quick=False, **variables):
    """`template` is the settings of a league to copy."""
    template = template or migrated()
    shutil.copytree(template.data, folder, dirs_exist_ok=True)
    # Tests patch what a page shows, and put databases back, which a cached page cannot notice.
    variables.setdefault("INTERCLUB_PAGE_CACHE_MB", "0")
    environment = {"INTERCLUB_DATA": str(folder), "INTERCLUB_BASE_URL": "http://localhost", **variables}
    with postgres_database(name_of(template)) if POSTGRES else nullcontext("") as url:
        app = create_app(load_settings(environment | {"INTERCLUB_DATABASE_URL": url}))
        app.testing, app.test_client_class = True, Browser
        with app.app_context():
            if quick:
                quicken(app)
            migrate()
        yield app
        with app.app_context():
            db.engine.dispose()


def add_accounts():
    password = hash_password(PASSWORD)
    for name, (role, club) in ACCOUNTS.items():
        grants = [Grant(role=Role(role), club_id=club)]
        db.session.add(User(email=f"{name}@example.org", password=password, grants=grants))
    db.session.commit()


@contextmanager
def small_league(folder, dates, imported_at, *, quick=False):
    """The league of tests/support/league.py with its accounts, as a template to copy."""
    with new_app(folder, quick=quick) as app:
        with app.app_context(), time_machine.travel(imported_at.timestamp(), tick=False):
            import_season(SYSTEM, small_season(dates=dates))
            add_accounts()
            db.session.remove()
            db.engine.dispose()
        yield app.config["SETTINGS"]


@contextmanager
def restored(app, template):
    config, folder = dict(app.config), app.config["SETTINGS"].data
    yield app
    app.config.clear()
    app.config.update(config)
    with app.app_context():
        db.engine.dispose()
    shutil.rmtree(folder)
    shutil.copytree(template.data, folder)
    if POSTGRES:
        name = name_of(config["SETTINGS"])
        on_postgres(f"DROP DATABASE {name} WITH (FORCE)", copying(name_of(template), name))


def at_once(app, *calls):
    """Runs each call in a thread with a connection of its own, and gives what each raised, or None."""
    barrier = Barrier(len(calls))

    def run(call):
        with app.app_context():
            barrier.wait()
            call()

    with ThreadPoolExecutor(len(calls)) as pool:
        return [future.exception() for future in [pool.submit(run, call) for call in calls]]


def sqlite_failure(code):
    error = sqlite3.OperationalError("it failed")
    error.sqlite_errorname = code
    return OperationalError("", None, error)


@contextmanager
def no_room_for_new_rows():
    """As on a full disk, where a row that is there may still be changed."""

    def refuse(_connection, _cursor, statement, *_):
        if statement.startswith("INSERT"):
            raise sqlite_failure("SQLITE_FULL")

    event.listen(Engine, "before_cursor_execute", refuse)
    try:
        yield
    finally:
        event.remove(Engine, "before_cursor_execute", refuse)


def change_settings(app, **values):
    """Of those that are read at each request. The shared application gets its own back after the test."""
    app.config["SETTINGS"] = app.config["SETTINGS"].model_copy(update=values)
