"""Flask-Security: logging in and out, and resetting or changing a password."""

from datetime import timedelta
from typing import Any

from flask import Flask, abort, current_app, redirect, request
from flask_security.core import Security
from flask_security.forms import LoginForm
from flask_security.password_util import PasswordUtil
from flask_security.signals import reset_password_instructions_sent
from werkzeug import Response

from interclub.accounts import queries
from interclub.accounts.operations import login_links, profiles
from interclub.accounts.views.hashing import HashesInTurn
from interclub.accounts.views.two_factor import ask_for_code
from interclub.core.language import _
from interclub.core.text import (
    ADDRESS_RULES,
    DEMO_PASSWORD,
    MAX_FIELD_LENGTH,
    MIN_PASSWORD_LENGTH,
    normal_password,
    refuse_demo_password,
)
from interclub.core.users import User
from interclub.core.web.access import anyone, logged_in
from interclub.core.web.responses import LOCAL_PATH
from interclub.errors import UserError

POLICIES = {
    "security.login": anyone,
    "security.logout": anyone,
    "security.forgot_password": anyone,
    "security.reset_password": anyone,
    "security.change_password": logged_in,
}
OPTIONS = {
    "PASSWORD_HASH": "argon2",
    # Argon2 salts each hash itself; with no second hash, a new secret key leaves the passwords valid.
    "PASSWORD_SINGLE_HASH": True,
    "PASSWORD_SALT": "interclub",
    "PASSWORD_LENGTH_MIN": MIN_PASSWORD_LENGTH,
    "EMAIL_VALIDATOR_ARGS": dict(ADDRESS_RULES),
    "RETURN_GENERIC_RESPONSES": True,
    "DEFAULT_REMEMBER_ME": True,
    "RECOVERABLE": True,
    # A reset link holds a digest of the salted hash. The default is so slow that it tells who has an account.
    "HASHING_SCHEMES": ["hex_sha256"],
    # A reset link must not stand in for the second factor.
    "AUTO_LOGIN_AFTER_RESET": False,
    "CHANGEABLE": True,
    "CHANGE_URL": "/account/password",
    "POST_LOGIN_VIEW": "accounts.start",
    "POST_CHANGE_VIEW": "accounts.profile",
    "RESET_PASSWORD_WITHIN": timedelta(days=1),
    # Our operations queue these mails, in the transaction of the change.
    "SEND_PASSWORD_RESET_EMAIL": False,
    "SEND_PASSWORD_RESET_NOTICE_EMAIL": False,
    "SEND_PASSWORD_CHANGE_EMAIL": False,
    "API_ENABLED_METHODS": ["session"],
    # With no freshness asked for, there is no /verify page.
    "FRESHNESS": timedelta(-1),
    "JOIN_USER_ROLES": False,
    "STATIC_FOLDER": None,
    "CLI_USERS_NAME": False,
    "CLI_ROLES_NAME": False,
}


class FirstStep(LoginForm):
    def validate(self, **kwargs: Any) -> bool:
        """Flask-Security logs in whoever passes this, so an account with a second factor leaves here for its code."""
        if not super().validate(**kwargs):
            return False
        if self.password.data == DEMO_PASSWORD and not queries.is_demo(current_app.config["SETTINGS"].data):
            self.form_errors.append(_("That address and password do not match an account."))
            return False
        if isinstance(self.user, User) and self.user.second_factor:
            abort(ask_for_code(self.user, bool(self.remember.data), request.values.get("next")))
        return True


class Passwords(PasswordUtil):
    def validate(self, password: str, is_register: bool, **kwargs: Any) -> tuple[list[str] | None, str]:
        try:
            refuse_demo_password(password)
        except UserError as error:
            return [str(error)], password
        return super().validate(password, is_register, **kwargs)


def install(app: Flask) -> None:
    app.config.update({f"SECURITY_{name}": value for name, value in OPTIONS.items()})
    app.config.update(
        REMEMBER_COOKIE_DURATION=timedelta(days=365),
        REMEMBER_COOKIE_SAMESITE=app.config["SESSION_COOKIE_SAMESITE"],
        REMEMBER_COOKIE_SECURE=app.config["SESSION_COOKIE_SECURE"],
    )
    security = Security(app, profiles.AccountStore(), login_form=FirstStep, password_util_cls=Passwords)
    security.pwd_context = HashesInTurn(**security.pwd_context.to_dict())
    security.want_json(lambda request: False)
    # No token stands in for a login. Looking for one would also read a JSON body before its size is checked.
    security.login_manager.request_loader(lambda request: None)
    for endpoint, policy in POLICIES.items():
        policy(app.view_functions[endpoint])
    app.before_request(_screen)
    reset_password_instructions_sent.connect(_send_reset_link, app)


def _screen() -> Response | None:
    """Forms only, as the throttle reads the address from the form; and `next` stays on this site."""
    if request.blueprint != "security":
        return None
    if request.is_json:
        abort(415)
    if any(len(normal_password(text)) > MAX_FIELD_LENGTH for text in request.form.values()):
        raise UserError(_("That is too long for an address or a password."))
    if not all(LOCAL_PATH.fullmatch(target) for target in request.values.getlist("next")):
        return redirect(request.base_url)
    return None


def _send_reset_link(app: Flask, user: User, token: str, **extra: object) -> None:
    login_links.send_links(user, token, request.args.get("next") or None)
