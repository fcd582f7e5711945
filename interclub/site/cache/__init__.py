"""Public pages, kept for visitors with no login until a save or the clock could change them."""

from flask import Flask, after_this_request, request, session
from werkzeug import Response

from interclub.core.database import db
from interclub.core.web.access import current_actor
from interclub.site.cache.freshness import Freshness
from interclub.site.cache.middleware import FIT, PageCache
from interclub.site.cache.pages import CachedPages

#: These depend on nothing but `keys.key_of`, the database, and the moments that `pages.expiry` knows.
PAGES = "home season series match nearest_day day day_scores club opponents meetings team scorers"
RESOURCES = "seasons season series standings table published stakes matches match match_days season_teams team scorers"
ENDPOINTS = frozenset(
    [
        *(f"public.{name}" for name in PAGES.split()),
        *(f"api.{name}" for name in RESOURCES.split()),
        "exports.embedded",
        *(f"boards.{name}" for name in ("screen", "live", "latest_live")),
    ]
)


def install(app: Flask) -> None:
    """Before any other middleware: what is added later lies around the cache, and so sees every request."""
    if megabytes := app.config["SETTINGS"].page_cache_mb:
        with app.app_context():
            freshness = Freshness(db.engine)
        app.wsgi_app = PageCache(app, ENDPOINTS, freshness, CachedPages(megabytes * 10**6))  # type: ignore[method-assign]
        app.before_request(_watch)


def _watch() -> None:
    if FIT in request.environ:
        # This runs before every other hook on the response, and so before compression.
        after_this_request(_vouch)


def _vouch(response: Response) -> Response:
    """Flask has the last word on who is asking, whichever way they logged in."""
    if response.status_code == 200 and current_actor().user_id is None and not session:
        response.add_etag(weak=True)
        request.environ[FIT].set()
    return response
