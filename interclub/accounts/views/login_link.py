"""The page that a mailed login link opens."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_security.utils import login_user, logout_user

from interclub.accounts.forms import LoginLinkForm
from interclub.accounts.operations import login_links
from interclub.accounts.views.two_factor import ask_for_code
from interclub.core.actor import Actor
from interclub.core.users import Role
from interclub.core.web.access import anyone, current_actor
from interclub.core.web.responses import local_path

blueprint = Blueprint("login_link", __name__)


@blueprint.route("/login/link/<token>", methods=["GET", "POST"])
@anyone
def enter(token: str) -> ResponseReturnValue:
    form, target = LoginLinkForm(), local_path(request.args.get("next"))
    if not (used := form.saved_by(lambda: login_links.use(token))):
        user = login_links.holder(token)
        page = render_template("accounts/login_link.html", form=form, user=user, target=target)
        return page, 200 if user else 410, {"Cache-Control": "no-store"}
    user, remember = used.value, bool(form.remember.data)
    actor = Actor.of(user)
    target = target or url_for("captain.due" if actor.clubs() and not actor.has(Role.RTN) else "accounts.start")
    if current_actor().user_id:
        logout_user()
    if user.second_factor:
        return ask_for_code(user, remember, target)
    login_user(user, remember=remember, authn_via=["email"])
    return redirect(target)
