"""Puts the application together."""

from importlib import import_module

from flask import Flask
from flask_compress import Compress
from flask_wtf import CSRFProtect
from sqlalchemy.exc import ArgumentError

from interclub import paths
from interclub.errors import UserError
from interclub.settings import Settings, load_settings
from interclub.store.database import db, engine_options, watch
from interclub.store.nodes import secret_key
from interclub.web import cache, tracing
from interclub.web.hosts import behind_proxies

#: The modules of `interclub.web` that have an `install`. Their hooks run in this order.
FRAME = ("languages", "guards", "templating", "accounts", "access", "faults")
PLAY = ("public", "api", "captain", "desk", "disputes", "money", "closing", "schedule", "paper")
SERVICE = ("assistant", "availability", "privacy", "stakes", "takeaway")
FEDERATION = ("rulebook", "rule_files", "reports", "rating", "compatible")
EVENTS = ("events", "organise")
PREPARATION = ("checklist", "planning", "members", "entries", "lists", "draw", "calendar")


def create_app(settings: Settings | None = None) -> Flask:
    settings = settings or load_settings()
    settings.make_data_folder()
    app = tracing.TracedFlask(__name__, template_folder=paths.TEMPLATES, instance_path=str(settings.data))
    app.config.update(
        SETTINGS=settings,
        SQLALCHEMY_DATABASE_URI=settings.database,
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_COOKIE_SECURE=settings.base_url.startswith("https:"),
        # A card may stay open on a phone for the whole match.
        WTF_CSRF_TIME_LIMIT=None,
    )
    try:
        app.config["SQLALCHEMY_ENGINE_OPTIONS"] = engine_options(settings.database)
        db.init_app(app)
    except (ArgumentError, ImportError, ValueError) as error:
        raise UserError(f"The database URL cannot be used: {error}. PostgreSQL needs interclub[postgres].") from error
    cache.install(app)
    app.wsgi_app = behind_proxies(app.wsgi_app, settings)  # type: ignore[method-assign,assignment]
    with app.app_context():
        watch(db.engine)
        app.config["SECRET_KEY"] = secret_key(settings)
    Compress(app)
    CSRFProtect(app)
    for part in (*FRAME, *PLAY, *SERVICE, *FEDERATION, *EVENTS, *PREPARATION):
        import_module(f"interclub.web.{part}").install(app)
    tracing.install(app)
    return app
