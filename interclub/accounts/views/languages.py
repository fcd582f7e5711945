"""How a reader chooses a language."""

from datetime import timedelta

from flask import Blueprint, Flask, current_app, redirect, request
from flask_login import current_user
from flask_security.signals import user_authenticated
from werkzeug import Response

from interclub.accounts.operations import profiles
from interclub.core.language.catalogue import LANGUAGES
from interclub.core.users import User
from interclub.core.web.access import anyone, current_actor
from interclub.core.web.languages import COOKIE, of_browser
from interclub.core.web.responses import local_path

REMEMBERED = timedelta(days=365)

blueprint = Blueprint("languages", __name__)


@blueprint.route(f"/language/<any({', '.join(LANGUAGES)}):language>", methods=["GET", "POST"])
@anyone
def choose(language: str) -> Response:
    """A link is enough for this browser. An account keeps the choice too, which takes a form."""
    if request.method == "POST" and current_user.is_authenticated:
        profiles.choose_language(current_actor(), language)
    response = redirect(local_path(request.values.get("next")) or "/")
    secure = current_app.config["SESSION_COOKIE_SECURE"]
    response.set_cookie(COOKIE, language, REMEMBERED, secure=secure, httponly=True, samesite="Lax")
    return response


def _follow_browser(app: Flask, user: User, **extra: object) -> None:
    if language := of_browser():
        profiles.guess_language(user, language)


def install(app: Flask) -> None:
    app.register_blueprint(blueprint)
    user_authenticated.connect(_follow_browser, app)
