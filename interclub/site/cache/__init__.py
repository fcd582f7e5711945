"""Public pages, kept until a write that touches them, or until time changes them. See docs/architecture.md."""

from flask import Flask

from interclub.core.database import db
from interclub.site.cache import rendering
from interclub.site.cache.commits import CommitLog
from interclub.site.cache.middleware import PageCache
from interclub.site.cache.store import Store

#: These depend on nothing but `keys.PageKey`, the database, the clock and what they ask `current_actor`.
BLUEPRINTS = frozenset({"public", "api", "federation_api"})
PAGES = {
    "arbiters": "published",
    "boards": "screen live latest_live",
    "closing": "movements",
    "events": "hall index event entrants round standings cross_table entrant notice prizes",
    "exports": "embedded",
    "lists": "published published_club",
    "rating": "latest published player",
    "rulebook": "rules",
    "tasks": "published",
}
ENDPOINTS = frozenset(f"{part}.{name}" for part, names in PAGES.items() for name in names.split())
#: Hardly anybody repeats another's search, and `fines` is judged as of a column that the log of commits leaves out.
LEFT_OUT = frozenset({"public.search", "api.search", "api.fines"})


def is_cached(endpoint: str) -> bool:
    return endpoint in ENDPOINTS or (endpoint.partition(".")[0] in BLUEPRINTS and endpoint not in LEFT_OUT)


def install(app: Flask) -> None:
    """Before any other middleware: what is added later lies around the cache, and so sees every request."""
    rendering.install(app)
    if megabytes := app.config["SETTINGS"].page_cache_mb:
        with app.app_context():
            log = CommitLog(db.engine)
        app.wsgi_app = PageCache(app, is_cached, log, Store(megabytes * 10**6))  # type: ignore[method-assign]
