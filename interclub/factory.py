"""Puts the application together."""

from importlib import import_module

from flask import Flask
from flask_compress import Compress
from flask_wtf import CSRFProtect
from sqlalchemy.exc import ArgumentError

from interclub.cases.forums import finder
from interclub.core import paths
from interclub.core.database import db, engine_options, watch
from interclub.core.database.changes import watch_changes
from interclub.core.database.nodes import secret_key
from interclub.core.settings import Settings, load_settings
from interclub.core.web import tracing
from interclub.core.web.hosts import behind_proxies
from interclub.errors import UserError
from interclub.events.queries.applicants import placed_elsewhere
from interclub.events.queries.books import event_book
from interclub.events.queries.forum import event_forums
from interclub.events.queries.public import entered_names
from interclub.finance.queries.bills import other_book
from interclub.finance.queries.lines import ledger_matches
from interclub.league.fines.queries import match_ids
from interclub.league.models.review import suspensions_in_force
from interclub.people.queries.initials import names_in_events
from interclub.people.queries.standing import ruled_suspensions
from interclub.rating.queries.forum import rating_forums
from interclub.selections.queries.overview import selected_for_another_group
from interclub.site import cache

#: The modules that have an `install`. Their hooks run in this order.
PARTS = (
    "core.web.languages",
    "accounts.views.languages",
    "core.web.guards",
    "site.templating",
    "site.identity.views",
    "accounts.views",
    "core.web.parts",
    "site.parts",
    "core.web.access",
    "core.web.server_errors",
    "site.indexing",
    "site.unofficial",
    "site.offline",
    "site.public.views",
    "site.api",
    "league.matchday.views",
    "league.rulings.views",
    "league.disputes.views",
    "cases.views",
    "finance.views",
    "league.fines.views",
    "league.closing.views",
    "league.tasks.views",
    "site.paper",
    "league.assistant.views",
    "league.availability.views",
    "site.personal_page",
    "site.privacy.views",
    "league.forecasts.views",
    "site.exports",
    "league.season_setup.views.rulebook",
    "site.rule_files.views",
    "rating.views.reports",
    "rating.views",
    "grades.views",
    "site.federation_api",
    "events.views.public",
    "events.views.organise",
    "selections.views",
    "league.season_setup.views.checklist",
    "league.season_setup.views",
    "league.members.views",
    "league.entries.views",
    "league.strength_lists.views",
    "league.draw.views",
    "league.fixtures.views",
    "league.competitions.views",
    "league.amendments.views",
    "site.first_run.views",
    "league.rescheduling.views",
    "league.arbiters.views",
    "league.moving_over.views",
    "league.hall.views",
    "league.press.views",
    "site.hall.views",
    "standing.views",
)
COMPRESSED = (
    *(f"text/{kind}" for kind in ("html", "css", "javascript", "plain", "csv", "calendar")),
    *(f"application/{kind}" for kind in ("json", "manifest+json", "xml", "atom+xml")),
    "image/svg+xml",
)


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
        COMPRESS_MIMETYPES=COMPRESSED,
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
        watch_changes(db.engine)
        app.config["SECRET_KEY"] = secret_key(settings)
    Compress(app)
    CSRFProtect(app)
    ruled_suspensions.register(app, suspensions_in_force)
    names_in_events.register(app, entered_names)
    placed_elsewhere.register(app, selected_for_another_group)
    other_book.register(app, event_book)
    ledger_matches.register(app, match_ids)
    finder("event").register(app, event_forums)
    finder("rating").register(app, rating_forums)
    for part in PARTS:
        import_module(f"interclub.{part}").install(app)
    tracing.install(app)
    return app
