"""Renders a page for the cache, and keeps what is the same for everybody apart from the reader's own parts."""

import secrets
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any, NamedTuple
from wsgiref.types import WSGIEnvironment

from flask import Flask, after_this_request, g, has_request_context, request, session
from markupsafe import Markup
from werkzeug import Response
from werkzeug.http import generate_etag, quote_etag

from interclub.core import dependencies
from interclub.core.actor import Actor
from interclub.core.dependencies import Dependencies
from interclub.core.fragments import Hole
from interclub.core.web.access import current_actor
from interclub.core.web.languages import COOKIE, current_language
from interclub.site.cache.bodies import Piece, gzipped, joined, size_of, tag_of
from interclub.site.cache.frames import Frame, cut
from interclub.site.cache.keys import PageKey, login_of
from interclub.site.cache.store import Cached, Instant
from interclub.site.public import choices

RENDERING = "interclub.rendering"
#: Stands before and after each of the reader's own parts, until the page is cut there.
MARK = f"<!--{secrets.token_hex(16)}-->"
#: After this long a login passes through Flask again, which prolongs its session.
READER_LIFETIME = timedelta(hours=12)
#: The cache answers these itself.
LEFT_OUT = ("HTTP_IF_NONE_MATCH", "HTTP_IF_MODIFIED_SINCE", "HTTP_ACCEPT_ENCODING", "HTTP_COOKIE")


class Body(NamedTuple):
    content: bytes
    tag: str


@dataclass(slots=True)
class Page:
    frame: Frame
    #: Tells whether the frame still holds, once the page as a whole has ended.
    of_frame: Cached
    #: One for each of the frame's sections.
    pieces: Sequence[Piece]
    for_visitors: Body

    @classmethod
    def filled(cls, of_frame: Cached, made: Mapping[Hole, Cached], at: Instant) -> Cached:
        frame: Frame = of_frame.value
        pieces = frame.filled(made)
        plain = joined(pieces)
        tag = quote_etag(generate_etag(plain), weak=True) if frame.has_tag else tag_of(pieces)
        whole = Body(gzipped(pieces, plain), tag)
        size = len(whole.content) + sum(map(size_of, pieces)) + (of_frame.size if made else 0)
        return Cached.joined(cls(frame, of_frame, pieces, whole), size, [of_frame, *made.values()], at)

    def body(self, reader: "Reader | None", *, takes_gzip: bool) -> Body:
        if reader is None or len(self.pieces) == 1:
            return self.for_visitors if takes_gzip else Body(joined(self.pieces), self.for_visitors.tag)
        pieces = list(self.pieces)
        pieces[1::2] = reader.parts
        plain = joined(pieces)
        return Body(gzipped(pieces, plain) if takes_gzip else plain, tag_of(pieces))

    def suits(self, reader: "Reader") -> bool:
        """Whether the reader would have given the same answers as a visitor, to all that the page asked."""
        asked, language = self.frame.asked, self.frame.language
        if asked.is_personal or language != reader.language or len(self.pieces) // 2 not in (0, len(reader.parts)):
            return False
        return not any(role in asked.roles or club in asked.clubs for role, club in reader.actor.grants)


class Reader(NamedTuple):
    """Somebody who is logged in."""

    actor: Actor
    language: str
    parts: Sequence[Piece]


@dataclass
class Rendering:
    """What the application tells the cache of one request."""

    is_marked: bool = False
    #: Whether the reader's own parts are those of any other cached page.
    is_usual: bool = True
    own: list[Dependencies] = field(default_factory=list)
    #: The rest is set if the answer is fit to keep.
    texts: Sequence[bytes] = ()
    actor: Actor | None = None
    login: tuple[str, str] | None = None
    language: str = ""
    asks_club: bool = False

    def frame(self, response: Response, noted: Dependencies, holes: Sequence[Hole], at: Instant) -> Cached | None:
        if not self.texts or "Set-Cookie" in response.headers or response.cache_control.no_store:
            return None
        frame = Frame(
            [pair for pair in response.headers if pair[0] not in ("Content-Length", "ETag")],
            [cut(text, holes) for text in self.texts],
            "ETag" in response.headers,
            self.language,
            Dependencies(roles=noted.roles, clubs=noted.clubs, is_personal=noted.is_personal),
            self.asks_club,
        )
        return Cached.of(frame, frame.size, [noted, *self.own], at)

    def reader(self, at: Instant) -> Cached | None:
        if not (self.actor and self.actor.user_id and self.is_usual and self.own):
            return None
        parts = [Piece.of(text) for text in self.texts[1::2]]
        noted = [*self.own, Dependencies(until=at.now + READER_LIFETIME)]
        return Cached.of(Reader(self.actor, self.language, parts), sum(map(size_of, parts)), noted, at)


def as_visitor(environ: WSGIEnvironment, key: PageKey) -> WSGIEnvironment:
    cookies = f"{COOKIE}={key.language}; {choices.COOKIE}={key.club}"
    return {name: value for name, value in environ.items() if name not in LEFT_OUT} | {"HTTP_COOKIE": cookies}


def install(app: Flask) -> None:
    app.before_request(_begin)
    app.add_template_global(own_part)


def own_part(*, usual: bool = True, caller: Callable[[], Any]) -> Markup:
    """Around a part of the layout that depends on who is logged in, but on nothing about a cached page."""
    work: Rendering | None = request.environ.get(RENDERING) if has_request_context() else None
    if work is None or not work.is_marked:
        return Markup(caller())
    with dependencies.recorded() as noted:
        text = caller()
    work.own.append(noted)
    work.is_usual &= usual
    return Markup(f"{MARK}{text}{MARK}")


def _begin() -> None:
    if work := request.environ.get(RENDERING):
        work.is_marked = True
        # Of the hooks on the response this one runs first, and so before compression and tags.
        after_this_request(_cut)


def _cut(response: Response) -> Response:
    work: Rendering = request.environ[RENDERING]
    if not response.is_sequence:
        return response
    texts = response.get_data().split(MARK.encode())
    if work.own:
        response.set_data(b"".join(texts))
    if response.status_code == 200:
        work.texts, work.actor, work.language = texts, current_actor(), current_language()
        work.asks_club, work.login = choices.ASKED in g, login_of(session)
        work.is_usual &= "lang" not in request.args
    return response
