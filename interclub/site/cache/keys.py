"""Which requests may share an answer."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple
from wsgiref.types import WSGIEnvironment

from flask_login import COOKIE_NAME as REMEMBER_COOKIE
from werkzeug.http import parse_accept_header, parse_cookie

from interclub.core.web import languages
from interclub.site.public import choices

#: With one of these, a request may carry a login or ask for something other than the whole page.
PERSONAL = frozenset(("HTTP_AUTHORIZATION", "HTTP_AUTHENTICATION_TOKEN", "HTTP_IF_MATCH", "HTTP_RANGE"))
#: Characters. No link of ours is this long, and nor is what a browser asks for.
MAX_LENGTH = 500


class Key(NamedTuple):
    scheme: str
    host: str
    script: str
    path: str
    query: str
    language: str | None
    club: str
    encoding: str


def key_of(environ: WSGIEnvironment, config: Mapping[str, Any]) -> Key | None:
    """None unless it is a plain GET by a visitor with neither a login nor a session."""
    get = environ.get
    if environ["REQUEST_METHOD"] != "GET" or get("CONTENT_LENGTH") or not PERSONAL.isdisjoint(environ):
        return None
    language = club = ""
    if header := get("HTTP_COOKIE"):
        if config["SESSION_COOKIE_NAME"] in header or config.get("REMEMBER_COOKIE_NAME", REMEMBER_COOKIE) in header:
            return None
        cookies = parse_cookie(environ)
        language, club = cookies.get(languages.COOKIE, ""), cookies.get(choices.COOKIE, "")
    host = get("HTTP_HOST") or f"{get('SERVER_NAME')}:{get('SERVER_PORT')}"
    address = (environ["wsgi.url_scheme"], host, get("SCRIPT_NAME", ""), get("PATH_INFO", ""), get("QUERY_STRING", ""))
    wishes = (language, get("HTTP_ACCEPT_LANGUAGE", ""), get("HTTP_ACCEPT_ENCODING", ""))
    if len("".join((*address, *wishes, club))) > MAX_LENGTH:
        return None
    chosen, encoding = _negotiate(*wishes)
    return Key(*address, chosen, club, encoding)


@lru_cache(maxsize=512)
def _negotiate(cookie: str, accept_language: str, accept_encoding: str) -> tuple[str | None, str]:
    """Browsers word the same wish in many ways. They all take gzip, so one compressed copy serves them all."""
    encoding = "gzip" if parse_accept_header(accept_encoding)["gzip"] else "identity"
    return languages.asked_for(cookie, accept_language), encoding
