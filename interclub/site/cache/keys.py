"""Which requests may share an answer, and who is asking."""

import time
from collections.abc import Hashable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple
from wsgiref.types import WSGIEnvironment

from flask import Flask
from flask.sessions import SecureCookieSessionInterface
from flask_login import COOKIE_NAME as REMEMBER_COOKIE
from itsdangerous import BadData
from werkzeug.http import parse_accept_header, parse_cookie

from interclub.core.language.catalogue import SOURCE
from interclub.core.web import languages
from interclub.core.web.sharing import is_shared
from interclub.site.public import choices

#: With one of these, a request may carry a login or ask for something other than the whole page.
PERSONAL = frozenset(("HTTP_AUTHORIZATION", "HTTP_AUTHENTICATION_TOKEN", "HTTP_IF_MATCH", "HTTP_RANGE"))
#: Characters. No link of ours is this long, and nor is what a browser asks for.
MAX_LENGTH = 500
MAX_COOKIES_LENGTH = 2000


class PageKey(NamedTuple):
    scheme: str
    host: str
    script: str
    path: str
    query: str
    language: str
    club: str


class Asking(NamedTuple):
    page: PageKey
    takes_gzip: bool
    #: What tells one login from another: the account, and the secret of its forms' token. None for a visitor.
    login: tuple[str, str] | None

    @property
    def reader(self) -> Hashable:
        """The key of the login's own parts."""
        return (self.login, self.page.scheme, self.page.host, self.page.script, self.page.language)


def login_of(session: Mapping[str, Any]) -> tuple[str, str] | None:
    return (session["_user_id"], session.get("csrf_token", "")) if "_user_id" in session else None


class _Cookies(NamedTuple):
    language: str
    club: str
    login: tuple[str, str] | None
    #: When the session expires, by the machine's clock.
    expires: float = float("inf")


class Keys:
    def __init__(self, app: Flask) -> None:
        self._app = app
        self._read = lru_cache(maxsize=1024)(self._cookies)

    def of(self, environ: WSGIEnvironment) -> Asking | None:
        """None unless it is a plain GET, in a session that has nothing waiting for it."""
        get = environ.get
        if environ["REQUEST_METHOD"] != "GET" or get("CONTENT_LENGTH") or not PERSONAL.isdisjoint(environ):
            return None
        header = "" if is_shared(get("PATH_INFO", "")) else get("HTTP_COOKIE", "")
        cookies = self._read(header) if len(header) <= MAX_COOKIES_LENGTH else None
        if cookies is None or cookies.expires < time.time():
            return None
        host = get("HTTP_HOST") or f"{get('SERVER_NAME')}:{get('SERVER_PORT')}"
        root = (environ["wsgi.url_scheme"], host, get("SCRIPT_NAME", ""))
        address = (*root, get("PATH_INFO", ""), get("QUERY_STRING", ""))
        wishes = (cookies.language, get("HTTP_ACCEPT_LANGUAGE", ""), get("HTTP_ACCEPT_ENCODING", ""))
        if len("".join((*address, *wishes, cookies.club))) > MAX_LENGTH:
            return None
        language, takes_gzip = _negotiate(*wishes)
        return Asking(PageKey(*address, language, cookies.club), takes_gzip, cookies.login)

    def _cookies(self, header: str) -> _Cookies | None:
        """None where Flask has work to do: a message to show, a session to refuse, or a login to take up again."""
        app, cookies = self._app, parse_cookie(header)
        club = cookies.get(choices.COOKIE, "")
        if club and not (club.isascii() and club.isalnum()):
            return None
        found = _Cookies(cookies.get(languages.COOKIE, ""), club, None)
        session = {}
        if signed := cookies.get(app.config["SESSION_COOKIE_NAME"]):
            serializer = SecureCookieSessionInterface().get_signing_serializer(app)
            assert serializer
            try:
                session, at = serializer.loads(signed, return_timestamp=True)
            except BadData:
                return None
            found = found._replace(expires=(at + app.permanent_session_lifetime).timestamp())
        if "_flashes" in session:
            return None
        if login := login_of(session):
            return found._replace(login=login)
        return None if app.config.get("REMEMBER_COOKIE_NAME", REMEMBER_COOKIE) in cookies else found


@lru_cache(maxsize=512)
def _negotiate(cookie: str, accept_language: str, accept_encoding: str) -> tuple[str, bool]:
    """Browsers word the same wish in many ways. They all take gzip, so one compressed copy serves them all."""
    return languages.asked_for(cookie, accept_language) or SOURCE, bool(parse_accept_header(accept_encoding)["gzip"])
