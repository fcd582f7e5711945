"""Answers from the page cache ahead of Flask, and fills it."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask, request
from werkzeug import Response
from werkzeug.exceptions import HTTPException
from werkzeug.http import parse_etags, unquote_etag

from interclub.core import clock, dependencies, fragments
from interclub.core.fragments import K
from interclub.core.web.languages import current_language
from interclub.site.cache.commits import CommitLog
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
        return self._store.get(key) if key.club and (found is None or found.value.asks_club) else found

    def _afresh(self, key: PageKey, environ: WSGIEnvironment, at: Instant) -> Page | Response | None:
        with self._turns.rendering():
            # What was rendered during the wait will do, if it has every write that came before this request.
            if (found := self._find(key)) and found.holds(at._replace(now=clock.now())):
                page: Page = found.value
                return page
            later = self._instant()
            return self._render(key, environ, later) if later else None

    def _render(self, key: PageKey, environ: WSGIEnvironment, at: Instant) -> Page | Response:
        work, token = Rendering(), fragments.store.set(_Fragments(self._store, at))
        try:
            with dependencies.recorded() as noted:
                response = Response.from_app(self._inner, {**as_visitor(environ, key), RENDERING: work}, True)
        finally:
            fragments.store.reset(token)
        if (entry := work.page(response, noted, at)) is None:
            return response
        page: Page = entry.value
        self._store.put(key if page.asks_club else key._replace(club=""), entry)
        return page


class _Fragments(NamedTuple):
    """See `core.fragments`."""

    store: Store
    at: Instant

    def each(
        self,
        name: Hashable,
        keys: Sequence[K],
        make: Callable[[Sequence[K]], Sequence[str]],
        topics: Callable[[K], Iterable[str]],
    ) -> Mapping[K, str]:
        kind = (name, current_language(), request.script_root)
        found = {key: entry for key in keys if (entry := self.store.get((kind, key))) and entry.holds(self.at)}
        if missing := [key for key in keys if key not in found]:
            page = dependencies.current()
            with dependencies.recorded() as noted:
                # They may show what the page has worked out from the clock.
                dependencies.holds_until(page.until if page else dependencies.FOREVER)
                texts = make(missing)
            for key, text in zip(missing, texts, strict=True):
                own = replace(noted, topics=set(topics(key)), is_narrow=True)
                found[key] = Cached.of(text, len(text), [own], self.at)
                self.store.put((kind, key), found[key])
        for entry in found.values():
            dependencies.depend_on(entry.topics)
            dependencies.holds_until(entry.until)
        return {key: entry.value for key, entry in found.items()}


def _send(
    page: Page, reader: Reader | None, takes_gzip: bool, environ: WSGIEnvironment, start_response: StartResponse
) -> list[bytes]:
    content, tag = page.body(reader, takes_gzip=takes_gzip)
    known = environ.get("HTTP_IF_NONE_MATCH")
    if known and parse_etags(known).contains_weak(unquote_etag(tag)[0]):
        start_response(
            "304 NOT MODIFIED", [*(pair for pair in page.headers if pair[0] != "Content-Type"), ("ETag", tag)]
        )
        return []
    headers = [*page.headers, ("ETag", tag), ("Content-Length", str(len(content)))]
    start_response("200 OK", [*headers, ("Content-Encoding", "gzip")] if takes_gzip else headers)
    return [content]
