"""The second step of logging in, the page that sets it up, and the gate for roles that must have it."""

from dataclasses import asdict
from typing import Any

from flask import Blueprint, Flask, current_app, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue
from flask_login import current_user
from flask_security.utils import login_user
from werkzeug import Response

from interclub.accounts.forms import CodeForm, PasswordForm, TwoFactorForm
from interclub.accounts.operations import two_factor
from interclub.accounts.queries.two_factor import (
    FEW_RECOVERY_CODES,
    TwoFactorSetup,
    is_required,
    lacks_link,
    new_offer,
    ticket_for,
    ticket_holder,
)
from interclub.core.language import _, ngettext
from interclub.core.users import User
from interclub.core.web.access import anyone, before_reading, current_actor, logged_in
from interclub.core.web.forms import Form, notify
from interclub.core.web.responses import local_path, qr_code

#: Keys of the session.
WAITING, OFFER = "two_factor_waiting", "two_factor_offer"
#: All that is open to somebody who must still set it up.
OPEN = frozenset({"two_factor.set_up", "security.logout", "languages.choose", "static", "health"})

blueprint = Blueprint("two_factor", __name__)


def install(app: Flask) -> None:
    app.register_blueprint(blueprint)
    before_reading(app, _gate)


def ask_for_code(user: User, remember: bool = True, target: str | None = None) -> Response:
    """In place of logging in: until the code is given there is no login, and no cookie that remembers one."""
    session[WAITING] = {"ticket": ticket_for(user), "remember": remember, "next": local_path(target)}
    return redirect(url_for("two_factor.code"))


@blueprint.route("/login/code", methods=["GET", "POST"])
@anyone
def code() -> ResponseReturnValue:
    waiting: dict[str, Any] = session.get(WAITING, {"ticket": ""})
    if ticket_holder(waiting["ticket"]) is None:
        return redirect(url_for("accounts.start"))
    form = CodeForm()
    if form.saved_by(lambda: _enter(waiting, form.code.data or "")):
        return redirect(waiting["next"] or url_for("accounts.start"))
    return render_template("accounts/code.html", form=form)


@blueprint.route("/account/two-factor", methods=["GET", "POST"])
@logged_in
def set_up() -> ResponseReturnValue:
    if current_user.second_factor:
        return redirect(url_for(".switch_off"))
    token = request.args.get("token", "")
    if lacks_link(current_user, token):
        return _offer_link()
    form, offer = TwoFactorForm(), _offer()
    if form.saved_by(lambda: _switch_on(offer, token, **form.texts("password", "code")), _("Two-factor login is on")):
        return redirect(url_for("accounts.profile"))
    address = offer.address(current_user)
    picture = qr_code(address)
    shown = {"offer": offer, "address": address, "picture": picture, "required": is_required(current_user)}
    return render_template("accounts/two_factor_on.html", form=form, **shown), {"Cache-Control": "no-store"}


@blueprint.route("/account/two-factor/off", methods=["GET", "POST"])
@logged_in
def switch_off() -> ResponseReturnValue:
    if not current_user.second_factor:
        return redirect(url_for("accounts.profile"))
    form = PasswordForm()
    if form.saved_by(lambda: two_factor.switch_off(current_actor(), form.password.data or "")):
        notify(_("Two-factor login is off"))
        return redirect(url_for("accounts.profile"))
    return render_template("accounts/two_factor_off.html", form=form, required=is_required(current_user))


def _enter(waiting: dict[str, Any], code: str) -> None:
    user = two_factor.admit(waiting["ticket"], code)
    del session[WAITING]
    login_user(user, remember=waiting["remember"], authn_via=["password", "authenticator"])
    if user.second_factor and (left := len(user.second_factor.recovery)) <= FEW_RECOVERY_CODES:
        notify(ngettext("%(num)d recovery code is left.", "%(num)d recovery codes are left.", left), "warning")


def _offer_link() -> ResponseReturnValue:
    """It does not redirect, so that the throttle counts each mail."""
    form = Form()
    sent = form.saved_by(lambda: two_factor.send_link(current_actor()))
    return render_template("accounts/two_factor_link.html", form=form, sent=sent)


def _offer() -> TwoFactorSetup:
    """It outlasts a reload, which a phone does by itself on the way back from the authenticator app."""
    if session.get(OFFER, {}).get("login") != current_user.fs_uniquifier:
        session[OFFER] = {"login": current_user.fs_uniquifier, "offer": asdict(new_offer())}
    return TwoFactorSetup(**session[OFFER]["offer"])


def _switch_on(offer: TwoFactorSetup, token: str, password: str, code: str) -> None:
    user = two_factor.switch_on(current_actor(), password, offer, code, token)
    del session[OFFER]
    login_user(user, remember="remember_token" in request.cookies, authn_via=["password", "authenticator"])


def _gate() -> Response | None:
    if not current_app.config["SETTINGS"].two_factor_roles or request.endpoint in OPEN:
        return None
    if current_user.is_authenticated and not current_user.second_factor and is_required(current_user):
        return redirect(url_for("two_factor.set_up"), 303)
    return None
