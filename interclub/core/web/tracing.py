"""Gives each request an id, and logs those that change something or fail."""

import logging
import os
import re
from collections.abc import Iterable, Iterator
from time import monotonic
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask, has_request_context, request, request_finished
from werkzeug import Response

from interclub.core import logs

log = logging.getLogger(__name__)

HEADER = "X-Request-ID"
PROXYS_ID = re.compile(r"[A-Za-z0-9-]{8,64}")
STARTED = "interclub.started"
SECRET_NAME = re.compile(r"password|token|secret")
#: Characters. Anything shorter is no password or token of ours, and hiding it would only garble the log.
MIN_SECRET_LENGTH = 8


class TracedFlask(Flask):
    def log_exception(self, exc_info: Any) -> None:
        """Flask would give the path."""
        log.error("%s failed", route(), exc_info=exc_info)


class RequestSecrets:
    def __iter__(self) -> Iterator[str]:
        if has_request_context():
            # The form is not read for the log's sake: it may be too large.
            fields = (request.view_args or {}, request.args, vars(request).get("form", {}))
            values = [str(value) for named in fields for name, value in named.items() if SECRET_NAME.search(name)]
            values += [*request.cookies.values(), request.headers.get("Authorization", "")]
            yield from (value for value in values if len(value) >= MIN_SECRET_LENGTH)


def install(app: Flask) -> None:
    """After any other middleware, so that a page from the cache gets an id of its own."""
    app.wsgi_app = _traced(app.wsgi_app, app.config["SETTINGS"].proxies > 0)  # type: ignore[method-assign,assignment]
    request_finished.connect(_log, app)


def _traced(application: WSGIApplication, proxied: bool) -> WSGIApplication:
    secrets = RequestSecrets()

    def serve(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        def start_with_id(status: str, headers: list[tuple[str, str]], exc_info: Any = None) -> Any:
            return start_response(status, [*headers, (HEADER, request_id)], exc_info)

        given = environ.get("HTTP_X_REQUEST_ID", "")
        request_id = given if proxied and PROXYS_ID.fullmatch(given) else os.urandom(6).hex()
        environ[STARTED] = monotonic()
        outer_id, outer_secrets = logs.work_id.set(request_id), logs.work_secrets.set(secrets)
        try:
            return application(environ, start_with_id)
        finally:
            logs.work_id.reset(outer_id)
            logs.work_secrets.reset(outer_secrets)

    return serve


def route() -> str:
    """With only its numbers filled in: any other part of an address may be a token, or name a person."""
    rule = request.url_rule.rule if request.url_rule else "(no such page)"
    numbers = {name: value for name, value in (request.view_args or {}).items() if type(value) is int}
    path = re.sub(r"<(?:[^>]*:)?(\w+)>", lambda part: str(numbers.get(part[1], f"<{part[1]}>")), rule)
    return f"{request.method} {path}"


def _log(_app: Flask, response: Response) -> None:
    """Reads that succeed are left to the proxy's log: a line costs more than a page from the cache."""
    if request.method == "POST" or response.status_code >= 500:
        seconds = monotonic() - request.environ.get(STARTED, monotonic())
        log.info("%s %s in %.0f ms", route(), response.status_code, seconds * 1000)
