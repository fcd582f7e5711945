"""What every request gets: limits on its input, security headers, and errors in plain words."""

from datetime import date
from typing import Any

from flask import Flask, current_app, jsonify, make_response, render_template, request, session
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError
from werkzeug import Response
from werkzeug.exceptions import HTTPException, LengthRequired, MethodNotAllowed, RequestEntityTooLarge, TooManyRequests
from werkzeug.routing import BaseConverter, IntegerConverter, Map, ValidationError

from interclub.core import rate_limit
from interclub.core.database import db
from interclub.core.language import _
from interclub.core.web import sharing
from interclub.core.web.access import before_reading, current_actor
from interclub.core.web.forms import status_of
from interclub.errors import UserError
from interclub.rules.common.ids import club_number, is_member, shown_club

MAX_ID = 2**31 - 1
#: A view that takes a file raises the first with `access.uploads`. The others hold for forms that can carry a file.
SIZES = {"MAX_CONTENT_LENGTH": 1_000_000, "MAX_FORM_MEMORY_SIZE": 500_000, "MAX_FORM_PARTS": 1000}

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


class IdConverter(IntegerConverter):
    regex = r"[0-9]{1,10}"

    def __init__(self, url_map: Map) -> None:
        super().__init__(url_map, max=MAX_ID)


class ClubConverter(BaseConverter):
    regex = r"[0-9A-Za-z]{1,12}"
    #: As a number's, so that it comes before a converter of any text.
    weight = 50

    def to_python(self, value: str) -> int:
        return club_number(value)

    def to_url(self, value: int | str) -> str:
        return str(shown_club(club_number(str(value))))


class DateConverter(BaseConverter):
    regex = r"[0-9]{4}-[0-9]{2}-[0-9]{2}"

    def to_python(self, value: str) -> date:
        try:
            return date.fromisoformat(value)
        except ValueError as error:
            raise ValidationError from error


def install(app: Flask) -> None:
    app.url_map.converters["int"] = IdConverter
    app.url_map.converters["club"] = ClubConverter
    app.url_defaults(_name_club)
    app.add_template_filter(shown_club, "club_id")
    app.add_template_test(is_member, "member_id")
    app.url_map.converters["date"] = DateConverter
    sharing.install(app)
    app.config.update(SIZES)
    before_reading(app, _refuse_excess)
    app.before_request(_refuse_nul)
    app.after_request(_add_headers)
    app.after_request(_keep_session)
    app.register_error_handler(UserError, _user_error)
    app.register_error_handler(HTTPException, http_error)


def _name_club(endpoint: str, values: dict[str, Any]) -> None:
    """A query has the club's id too."""
    if "club" in values:
        values["club"] = shown_club(values["club"])


def _is_too_long() -> bool:
    return (request.content_length or 0) > (request.max_content_length or 0)


def _refuse_excess() -> None:
    """Refuses a request that is too large, or one too many, before its body is read."""
    if _is_too_long():
        raise RequestEntityTooLarge
    if request.method == "POST" and request.mimetype and request.content_length is None:
        # It could only be cut off at the limit, once that much is read. Browsers always state the length.
        raise LengthRequired
    most = current_app.config["SETTINGS"].writes_per_minute
    if most and request.method == "POST" and request.endpoint != "security.logout":
        user_id = current_actor().user_id
        if user_id is not None and rate_limit.recent_writes(user_id) >= most:
            raise TooManyRequests(retry_after=int(rate_limit.WRITES_PERIOD.total_seconds()))


def _refuse_nul() -> None:
    if any("\0" in text for texts in ([request.path], *request.values.listvalues()) for text in texts):
        raise UserError(_("The text holds a NUL character, which cannot be stored."))


def _add_headers(response: Response) -> Response:
    response.headers.update(HEADERS)
    policy = PDF_POLICY if response.mimetype == "application/pdf" else PAGE_POLICY
    response.headers["Content-Security-Policy"] = EMBED_POLICY if request.path.startswith(sharing.EMBED) else policy
    if current_app.config["SESSION_COOKIE_SECURE"]:
        response.headers["Strict-Transport-Security"] = HSTS
    if request.endpoint != "static":
        response.headers.setdefault("Cache-Control", "private, no-cache")
    return response


def _keep_session(response: Response) -> Response:
    """The session holds the CSRF token of an open form, so it must outlive a restart as the login does."""
    if "remember_token" in request.cookies and request.endpoint != "static" and session and not session.permanent:
        session.permanent = True
    return response


def _user_error(error: UserError) -> ResponseReturnValue:
    return _error_page(status_of(error), str(error))


def http_error(error: HTTPException) -> ResponseReturnValue:
    if isinstance(error, CSRFError):
        return _error_page(400, _("The form has expired. Go back, reload the page and try again."))
    messages = {
        404: _("There is no page at this address."),
        405: _("This address cannot be opened by that method."),
        411: _("The request must state its length, in Content-Length."),
        413: _too_large(),
        429: _("Too many attempts. Wait a few minutes and try again."),
    }
    status = error.code or 500
    response = make_response(_error_page(status, messages.get(status) or _("This request cannot be answered.")))
    if seconds := getattr(error, "retry_after", None):
        response.retry_after = seconds
    if isinstance(error, MethodNotAllowed):
        response.allow.update(sorted(error.valid_methods or ()))
    return response


def _too_large() -> str:
    if request.content_length and not _is_too_long():
        return _("This form has too many fields, or too long a text.")
    return _(
        "That is larger than the %(most)s MB that this page takes.", most=(request.max_content_length or 0) // 10**6
    )


def _error_page(status: int, message: str) -> ResponseReturnValue:
    db.session.rollback()
    if request.path.startswith(sharing.API):
        return jsonify(code=status, message=message), status
    if request.path.startswith(sharing.SHARED):
        # No page with links and forms, since another site may frame it.
        return Response(message, status, mimetype="text/plain")
    return render_template("error.html", status=status, message=message), status
