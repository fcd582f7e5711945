"""The answer when the server itself fails. It needs no database, and keeps the form that was sent."""

import logging
import re
from contextlib import suppress

from flask import Flask, current_app, jsonify, request
from flask_babel import force_locale
from sqlalchemy.exc import SQLAlchemyError
from werkzeug import Response
from werkzeug.exceptions import HTTPException, InternalServerError

from interclub.core import logs
from interclub.core.database import commits, db
from interclub.core.database.outages import Cause, OtherVersionError, Outage, outage_of
from interclub.core.database.revisions import require_own_schema
from interclub.core.language import _
from interclub.core.language.catalogue import LANGUAGES, SOURCE
from interclub.core.web import languages, sharing
from interclub.core.web.access import before_reading
from interclub.core.web.hosts import HEALTH

log = logging.getLogger(__name__)

RETRY_SECONDS = 30
#: In the environment of a POST: the seconds that it has waited for a thread.
QUEUED = "interclub.queued"
#: With the wait for the lock, this stays below the minute after which a proxy gives up and the form is lost.
MAX_QUEUED_SECONDS = 20
#: A form with such a field is not written into a page.
PRIVATE_FIELD = re.compile("password|secret")


def install(app: Flask) -> None:
    before_reading(app, _serve_asset)
    before_reading(app, _refuse_overdue)
    for kind in (SQLAlchemyError, OSError):
        app.register_error_handler(kind, _outage_or_bug)
    app.register_error_handler(InternalServerError, _unhandled)
    app.teardown_appcontext(_let_go)


def _serve_asset() -> Response | None:
    """Ahead of the hooks that look up who is logged in: this page needs its stylesheet while the database is away."""
    if request.endpoint == "static" and request.method == "GET" and request.view_args:
        return current_app.send_static_file(request.view_args["filename"])
    return None


def _refuse_overdue() -> Response | None:
    if request.environ.get(QUEUED, 0) > MAX_QUEUED_SECONDS:
        return _unavailable(Outage(Cause.LOCKED, "the saves before this one have kept it waiting"))
    return None


def _outage_or_bug(error: Exception) -> Response:
    if outage := outage_of(error) or _other_version():
        return _unavailable(outage)
    raise error


def _unhandled(error: InternalServerError) -> Response:
    """An outage comes this way if it strikes while another error's page is made, or after the view."""
    if outage := outage_of(error.original_exception) or _other_version():
        return _unavailable(outage)
    with force_locale(_language()):
        return _answer(500, _("Something went wrong on our side. Go back and check whether your change was saved."))


def _other_version() -> Outage | None:
    """What looks like a bug may be a table that another node's migration has changed."""
    _let_go()
    try:
        with db.engine.connect() as connection:
            require_own_schema(connection)
    except SQLAlchemyError as error:
        return outage_of(error) if isinstance(error, OtherVersionError) else None
    return None


def _let_go(_error: BaseException | None = None) -> None:
    """Ahead of Flask-SQLAlchemy, which on a lost connection would raise, and so replace an answer that is ready."""
    try:
        db.session.close()
    except SQLAlchemyError:
        db.session.registry.clear()


def _unavailable(outage: Outage) -> Response:
    log.error("%s", outage)
    _let_go()
    with force_locale(_language()):
        if request.method == "POST":
            response = _answer(503, _in_words(outage.cause), unsaved=_is_unsaved(outage), fields=_fields())
        else:
            response = _answer(503, _in_words(outage.cause))
    response.retry_after = RETRY_SECONDS
    return response


def _is_unsaved(outage: Outage) -> bool:
    counted = commits()
    return not counted.done and (not counted.begun or outage.is_refusal)


def _in_words(cause: Cause) -> str:
    return {
        Cause.FULL: _("The server's disk is full, or refuses to store anything."),
        Cause.LOCKED: _("The league's database is locked by other work."),
        Cause.AWAY: _("The league's database does not answer."),
        Cause.UNUSABLE: _("The league's database is missing, damaged or read-only."),
        Cause.OTHER_VERSION: _("Interclub is being upgraded, and this server does not fit the league's database."),
    }[cause]


def _language() -> str:
    """The account's own choice is in the database."""
    if (named := request.args.get("lang")) in LANGUAGES:
        return named
    return languages.of_browser() or SOURCE


def _fields() -> list[tuple[str, str]]:
    """With the CSRF token that came, and never a new one: a form from another site must stay refused."""
    with suppress(HTTPException, OSError):
        private = request.blueprint == "two_factor" or any(map(PRIVATE_FIELD.search, request.form))
        if not private and not any(file.filename for file in request.files.values()):
            return list(request.form.items(multi=True))
    return []


def _answer(status: int, message: str, **context: object) -> Response:
    request_id = logs.work_id.get()
    if request.path.startswith(sharing.API) or request.path == HEALTH:
        response = jsonify(code=status, message=message, request_id=request_id)
    elif request.path.startswith(sharing.SHARED):
        response = current_app.response_class(f"{message} ({request_id})", mimetype="text/plain")
    else:
        # Not `render_template`, which looks up who is logged in.
        template = current_app.jinja_env.get_template("problem.html")
        page = template.render(status=status, message=message, request_id=request_id, **context)
        response = current_app.response_class(page)
    response.status_code = status
    return response
