"""Addresses that other sites and programs read. They are the same for everybody, so no cookie goes in or out."""

from collections.abc import Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask, after_this_request, request
from werkzeug import Response

API, EMBED, FEEDS = "/api/", "/embed/", "/calendars/"
SHARED = (API, EMBED, FEEDS)
CORS = {"Access-Control-Allow-Origin": "*", "Access-Control-Expose-Headers": "ETag, Link"}
PREFLIGHT = {
    "Access-Control-Allow-Methods": "GET, HEAD, OPTIONS",
    "Access-Control-Allow-Headers": "*, If-None-Match",
    "Access-Control-Max-Age": "86400",
}


def install(app: Flask) -> None:
    app.wsgi_app = _without_cookies(app.wsgi_app)  # type: ignore[method-assign,assignment]
    app.before_request(_share)


def is_shared(path: str) -> bool:
    """Flask takes any number of leading slashes for one."""
    return f"/{path.lstrip('/')}".startswith(SHARED)


def _without_cookies(application: WSGIApplication) -> WSGIApplication:
    """Outside Flask, which reads the session before any hook and saves it after the last."""

    def serve(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        def start_without(status: str, headers: list[tuple[str, str]], exc_info: Any = None) -> Any:
            return start_response(status, [pair for pair in headers if pair[0].lower() != "set-cookie"], exc_info)

        if not is_shared(environ.get("PATH_INFO", "")):
            return application(environ, start_response)
        return application({key: value for key, value in environ.items() if key != "HTTP_COOKIE"}, start_without)

    return serve


def _share() -> Response | None:
    if request.path.startswith(SHARED):
        # This runs before every other hook on the response, and so before compression.
        after_this_request(_finish)
    if request.path.startswith(API) and request.method == "OPTIONS":
        # For an unknown address too, or a browser would never get to read the error.
        return Response(status=204, headers=PREFLIGHT)
    return None


def _finish(response: Response) -> Response:
    """The tag is that of the content, so it also follows what time alone changes. It is weak: encodings share it."""
    if not request.path.startswith(EMBED):
        response.headers.update(CORS)
    response.vary.add("Accept-Language")
    if response.status_code == 200:
        response.headers["Cache-Control"] = "public, no-cache"
        response.add_etag(weak=True)
        response.make_conditional(request)
    return response
