"""The headers that every answer gets."""

from flask import Flask, current_app, request
from werkzeug import Response

from interclub.web import sharing

_NEVER = "base-uri 'none'; frame-ancestors 'none'"
PAGE_POLICY = f"default-src 'self'; img-src 'self' data:; object-src 'none'; form-action 'self'; {_NEVER}"
#: A browser shows a PDF as an object in a page of its own making, to which it may apply the policy.
PDF_POLICY = f"default-src 'self'; form-action 'none'; {_NEVER}"
#: Any site may frame the embed, so it gets no script and no form.
EMBED_POLICY = "default-src 'none'; style-src 'self'; img-src 'self'; form-action 'none'; base-uri 'none'"
#: A year. Subdomains are left out, as they may be somebody else's.
HSTS = "max-age=31536000"
HEADERS = {
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}


def install(app: Flask) -> None:
    app.after_request(_add_headers)


def _add_headers(response: Response) -> Response:
    response.headers.update(HEADERS)
    policy = PDF_POLICY if response.mimetype == "application/pdf" else PAGE_POLICY
    response.headers["Content-Security-Policy"] = EMBED_POLICY if request.path.startswith(sharing.EMBED) else policy
    if current_app.config["SESSION_COOKIE_SECURE"]:
        response.headers["Strict-Transport-Security"] = HSTS
    if request.endpoint != "static":
        response.headers.setdefault("Cache-Control", "private, no-cache")
    return response
