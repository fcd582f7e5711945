"""One's own account: getting it, and keeping it up to date."""

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_login import current_user
from flask_security.utils import login_user

from interclub.accounts import queries
from interclub.accounts.forms import FirstAdminForm, ProfileForm, WelcomeForm
from interclub.accounts.operations import accounts, invitations, profiles, role_offers
from interclub.accounts.queries.invitations import check_first_admin_link, invited, offer_with_token, offered_to
from interclub.accounts.views.two_factor import ask_for_code
from interclub.core.language import _
from interclub.core.users import CLUB_ROLES, Role, RoleOffer, User
from interclub.core.web.access import anyone, current_actor, logged_in
from interclub.core.web.forms import notify, tried
from interclub.core.web.parts import offered
from interclub.seasons.models import every_season, latest_season

blueprint = Blueprint("accounts", __name__)


@blueprint.get("/start")
@logged_in
def start() -> ResponseReturnValue:
    """Where a login leads, unless it was on its way to another page."""
    actor = current_actor()
    for endpoint, roles in (
        ("desk.queue" if latest_season() else "checklist.index", [Role.RTN]),
        ("captain.home", CLUB_ROLES),
        ("money.index", [Role.TREASURER]),
        ("members.index", [Role.RATINGS]),
        ("arbiters.mine", [Role.ARBITER]),
        ("organise.index", [Role.ORGANISER]),
    ):
        if actor.has(*roles) and offered(endpoint):
            return redirect(url_for(endpoint))
    if actor.has(Role.ADMIN):
        return redirect(url_for("users.index" if every_season() else "first_run.index"))
    return redirect(url_for("accounts.profile"))


@blueprint.route("/account/", methods=["GET", "POST"])
@logged_in
def profile() -> ResponseReturnValue:
    form = ProfileForm(obj=current_user)
    if form.saved_by(lambda: profiles.edit_profile(current_actor(), **form.texts("name", "phone"))):
        notify(_("Your details are saved."))
        return redirect(url_for(".profile"))
    offers = offered_to(current_user)
    return render_template(
        "accounts/profile.html", form=form, offers=offers, subject=queries.account_subject(current_user)
    )


@blueprint.route("/invitation/<token>", methods=["GET", "POST"])
@anyone
def accept(token: str) -> ResponseReturnValue:
    if offer := offer_with_token(token):
        return _answer(offer)
    user = invited(token)
    form = WelcomeForm(obj=user)
    if form.saved_by(lambda: _enter(invitations.accept(token, **form.texts("name", "phone", "password")))):
        return redirect(url_for(".start"))
    return render_template("accounts/welcome.html", form=form, user=user)


@blueprint.post("/invitation/<token>/decline")
@anyone
def decline(token: str) -> ResponseReturnValue:
    role_offers.decline(token)
    notify(_("You have declined the role."))
    return redirect(url_for(".profile" if current_actor().user_id else "public.home"))


def _answer(offer: RoleOffer) -> ResponseReturnValue:
    """Only the holder of the address comes here, so the page may tell whether it has an account."""
    actor, user, token = current_actor(), queries.account_at(offer.email), offer.token
    if user and (user.password or not user.active):
        if request.method == "POST" and tried(lambda: role_offers.accept(actor, token), _("The role is yours.")):
            return redirect(url_for(".profile"))
        return render_template("accounts/offer.html", offer=offer, user=user, own=user.id == actor.user_id)
    form = WelcomeForm(obj=user or offer)
    if form.saved_by(lambda: _enter(role_offers.accept_as_new(token, **form.texts("name", "phone", "password")))):
        return redirect(url_for(".start"))
    return render_template("accounts/welcome.html", form=form, user=user, offer=offer)


@blueprint.route("/setup/<token>", methods=["GET", "POST"])
@anyone
def setup(token: str) -> ResponseReturnValue:
    check_first_admin_link(token)
    form = FirstAdminForm()
    values = form.texts("email", "name", "phone", "password")
    if form.saved_by(lambda: _enter(accounts.add_first_admin(token, **values))):
        return redirect(url_for(".start"))
    return render_template("accounts/welcome.html", form=form, user=None)


def _enter(user: User) -> None:
    if user.second_factor:
        # The first administrator may have had an account already.
        abort(ask_for_code(user))
    login_user(user, authn_via=["password"])
    notify(_("Welcome, %(name)s. Your account is ready.", name=user.label))
