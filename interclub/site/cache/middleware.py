"""Answers from the page cache ahead of Flask, and fills it."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask
from werkzeug import Response
from werkzeug.exceptions import HTTPException
from werkzeug.http import parse_etags, unquote_etag

from interclub.core import clock, dependencies, fragments
from interclub.site.cache.commits import CommitLog
from interclub.site.cache.frames import Filling, Frame
from interclub.site.cache.keys import Asking, Keys, PageKey
from interclub.site.cache.rendering import RENDERING, Page, Reader, Rendering, as_visitor
from interclub.site.cache.store import Cached, Instant, Store
from interclub.site.cache.turns import Turns


class PageCache:
    def __init__(self, app: Flask, is_cached: Callable[[str], bool], log: CommitLog, store: Store) -> None:
        self._app, self._inner, self._keys = app, app.wsgi_app, Keys(app)
        self._is_cached, self._log, self._store = is_cached, log, store
        self._is_listed = lru_cache(maxsize=4096)(self._leads_to_cached)
        self._turns = Turns()

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        asking = self._keys.of(environ)
        at = self._instant() if asking and self._is_listed(asking.page.path) else None
        if asking is None or at is None:
            with self._turns.passing():
                return self._inner(environ, start_response)
        key, reader = asking.page, None
        if asking.login:
            known = self._store.get(asking.reader)
            if known is None or not known.holds(at):
                return self._meet(asking, environ, start_response, at)
            reader = known.value
            key = key._replace(language=reader.language)
        answer = self._answer(key, reader, environ, at)
        if isinstance(answer, Page):
            return _send(answer, reader, asking.takes_gzip, environ, start_response)
        return (answer or self._inner)(environ, start_response)

    def _instant(self) -> Instant | None:
        position = self._log.catch_up()
        return None if position is None else Instant(self._log, position, clock.now())

    def _leads_to_cached(self, path: str) -> bool:
        try:
            return self._is_cached(self._app.url_map.bind("").match(path)[0])
        except HTTPException:
            return False

    def _meet(self, asking: Asking, environ: WSGIEnvironment, start: StartResponse, at: Instant) -> Iterable[bytes]:
        """Flask checks the login and renders the whole page. The reader's own parts are kept for the next."""
        work = Rendering()
        with dependencies.recorded():
            answer = self._inner({**environ, RENDERING: work}, start)
        if (reader := work.reader(at)) and work.login == asking.login:
            self._store.put(asking.reader, reader)
        return answer

    def _answer(
        self, key: PageKey, reader: Reader | None, environ: WSGIEnvironment, at: Instant
    ) -> Page | Response | None:
        """None leaves the request to Flask."""
        found = self._find(key)
        if found and reader and not found.value.suits(reader):
            return None
        answer = found.value if found and found.holds(at) else self._afresh(key, environ, at)
        if isinstance(answer, Page):
            return answer if reader is None or answer.suits(reader) else None
        return None if reader or (answer and "Set-Cookie" in answer.headers) else answer

    def _find(self, key: PageKey) -> Cached | None:
        """Few pages ask for the visitor's club, so the others are kept once for all clubs."""
        found = self._store.get(key._replace(club="") if key.club else key)
        return self._store.get(key) if key.club and (found is None or found.value.frame.asks_club) else found

    def _afresh(self, key: PageKey, environ: WSGIEnvironment, at: Instant) -> Page | Response | None:
        with self._turns.rendering():
            # What was rendered during the wait will do, if it has every write that came before this request.
            if (found := self._find(key)) and found.holds(at._replace(now=clock.now())):
                page: Page = found.value
                return page
            if (later := self._instant()) is None:
                return None
            if found and found.value.of_frame.holds(later):
                return self._fill(key, found.value.of_frame, as_visitor(environ, key), later)
            return self._render(key, as_visitor(environ, key), later)

    def _render(self, key: PageKey, environ: WSGIEnvironment, at: Instant) -> Page | Response | None:
        work = Rendering()
        with dependencies.recorded() as noted, fragments.left_open() as holes:
            response = Response.from_app(self._inner, {**environ, RENDERING: work}, True)
        if of_frame := work.frame(response, noted, holes, at):
            return self._fill(key, of_frame, environ, at)
        return None if holes else response

    def _fill(self, key: PageKey, of_frame: Cached, environ: WSGIEnvironment, at: Instant) -> Page | None:
        frame: Frame = of_frame.value
        filling = Filling(frame, (key.scheme, key.host, key.script, frame.language), self._store, at)
        if filling.missing:
            try:
                with self._app.request_context(environ):
                    filling.make_missing()
            except Exception:
                # An outage, a bug, or a write that has just removed what the frame names. Only Flask has error pages.
                return None
        entry = Page.filled(of_frame, filling.made, at)
        self._store.put(key if frame.asks_club else key._replace(club=""), entry)
        page: Page = entry.value
        return page


def _send(
    page: Page, reader: Reader | None, takes_gzip: bool, environ: WSGIEnvironment, start_response: StartResponse
) -> list[bytes]:
    content, tag = page.body(reader, takes_gzip=takes_gzip)
    known = environ.get("HTTP_IF_NONE_MATCH")
    if known and parse_etags(known).contains_weak(unquote_etag(tag)[0]):
        kept = (pair for pair in page.frame.headers if pair[0] != "Content-Type")
        start_response("304 NOT MODIFIED", [*kept, ("ETag", tag)])
        return []
    headers = [*page.frame.headers, ("ETag", tag), ("Content-Length", str(len(content)))]
    start_response("200 OK", [*headers, ("Content-Encoding", "gzip")] if takes_gzip else headers)
    return [content]
