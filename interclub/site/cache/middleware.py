"""Answers from the page cache ahead of Flask, and fills it."""

from collections.abc import Collection, Iterable
from datetime import datetime
from threading import Event
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask
from werkzeug import Response
from werkzeug.exceptions import HTTPException
from werkzeug.http import parse_etags, unquote_etag

from interclub.core import clock
from interclub.site.cache.freshness import Freshness, Stamp
from interclub.site.cache.keys import Key, key_of
from interclub.site.cache.pages import CachedPages, Page, expiry
from interclub.site.cache.traffic import Traffic

#: In the environment of a request that is rendered for the cache: an event, set if anybody may see the answer.
FIT = "interclub.fit_to_keep"
CONDITIONS = ("HTTP_IF_NONE_MATCH", "HTTP_IF_MODIFIED_SINCE")
OF_THE_BODY = ("Content-Length", "Content-Type", "Content-Encoding")


class PageCache:
    def __init__(self, app: Flask, endpoints: Collection[str], freshness: Freshness, pages: CachedPages) -> None:
        self._app, self._inner = app, app.wsgi_app
        self._endpoints, self._freshness, self._pages = endpoints, freshness, pages
        self._traffic = Traffic()

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        key = key_of(environ, self._app.config)
        if key is None:
            with self._traffic.right_of_way():
                return self._inner(environ, start_response)
        answer = self._answer(key, environ)
        if isinstance(answer, Page):
            return _send(answer, environ, start_response)
        return (answer or self._inner)(environ, start_response)

    def _answer(self, key: Key, environ: WSGIEnvironment) -> Page | Response | None:
        """None leaves the request to Flask."""
        seen = self._pages.get(key, clock.now())
        if seen is None and not self._is_listed(key):
            return None
        revision = self._freshness.revision()
        if revision is None:
            return None
        if seen and seen.revision == revision:
            return seen
        with self._traffic.turn() as came:
            if not came:
                return None
            now = clock.now()
            # What was rendered during the wait will do, if it has every save that came before this request.
            page = self._pages.get(key, now)
            if page and page is not seen and page.revision >= revision:
                return page
            stamp = self._freshness.stamp(now)
            return self._render(key, environ, stamp, now) if stamp else None

    def _is_listed(self, key: Key) -> bool:
        try:
            return self._app.url_map.bind("").match(key.path)[0] in self._endpoints
        except HTTPException:
            return False

    def _render(self, key: Key, environ: WSGIEnvironment, stamp: Stamp, now: datetime) -> Page | Response:
        fit = Event()
        plain = {name: value for name, value in environ.items() if name not in CONDITIONS}
        response = Response.from_app(self._inner, plain | {"HTTP_ACCEPT_ENCODING": key.encoding, FIT: fit}, True)
        headers = response.headers
        if response.status_code != 200 or not fit.is_set() or "Set-Cookie" in headers:
            return response
        page = Page(list(headers), response.data, headers["ETag"], stamp.revision, now, expiry(now, stamp.next_start))
        self._pages.put(key, page)
        return page


def _send(page: Page, environ: WSGIEnvironment, start_response: StartResponse) -> list[bytes]:
    """With a copy of the headers, to which the middleware around this may add."""
    known = environ.get("HTTP_IF_NONE_MATCH")
    if known and parse_etags(known).contains_weak(unquote_etag(page.etag)[0]):
        start_response("304 NOT MODIFIED", [pair for pair in page.headers if pair[0] not in OF_THE_BODY])
        return []
    start_response("200 OK", page.headers.copy())
    return [page.body]
