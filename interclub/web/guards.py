"""What every request gets: input that the database can hold, and errors in plain words."""

from datetime import date

from flask import Flask, jsonify, make_response, render_template, request, session
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError
from werkzeug import Response
from werkzeug.exceptions import HTTPException, MethodNotAllowed
from werkzeug.routing import BaseConverter, IntegerConverter, Map, ValidationError

from interclub.errors import ConflictError, ForbiddenError, NotFoundError, UserError
from interclub.language import _
from interclub.store.database import db
from interclub.web import headers, limits, sharing

LARGEST_ID = 2**31 - 1
STATUSES = {ForbiddenError: 403, NotFoundError: 404, ConflictError: 409}


class IdConverter(IntegerConverter):
    regex = r"[0-9]{1,10}"

    def __init__(self, url_map: Map) -> None:
        super().__init__(url_map, max=LARGEST_ID)


class DateConverter(BaseConverter):
    regex = r"[0-9]{4}-[0-9]{2}-[0-9]{2}"

    def to_python(self, value: str) -> date:
        try:
            return date.fromisoformat(value)
        except ValueError as error:
            raise ValidationError from error


def install(app: Flask) -> None:
    app.url_map.converters["int"] = IdConverter
    app.url_map.converters["date"] = DateConverter
    sharing.install(app)
    limits.install(app)
    app.before_request(_refuse_nul)
    headers.install(app)
    app.after_request(_keep_session)
    app.register_error_handler(UserError, _user_error)
    app.register_error_handler(HTTPException, http_error)


def status_of(error: UserError) -> int:
    return next((status for kind, status in STATUSES.items() if isinstance(error, kind)), 400)


def _refuse_nul() -> None:
    if any("\0" in text for texts in ([request.path], *request.values.listvalues()) for text in texts):
        raise UserError(_("The text holds a NUL character, which cannot be stored."))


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
    if request.content_length and not limits.is_too_long():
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
