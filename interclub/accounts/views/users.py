"""Listing, inviting, changing and disabling users."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from interclub.accounts import queries
from interclub.accounts.forms import InviteForm, RoleForm, UserForm
from interclub.accounts.operations import accounts, invitations, role_offers, two_factor
from interclub.accounts.queries import MANAGERS
from interclub.accounts.queries.invitations import awaited_by
from interclub.core.language import _
from interclub.core.text import MAX_NAME_LENGTH, address
from interclub.core.users import Role, User
from interclub.core.web.access import current_actor, roles
from interclub.core.web.forms import notify, sent_text, tried
from interclub.core.web.paging import page_of
from interclub.people.queries.search import people_in
from interclub.rules.common.ids import club_number

blueprint = Blueprint("users", __name__, url_prefix="/users")


@blueprint.get("/")
@roles(*MANAGERS)
def index() -> ResponseReturnValue:
    text = request.args.get("q", "")[:MAX_NAME_LENGTH]
    page = page_of(queries.search(current_actor(), text))
    offers = awaited_by(current_actor(), text) if page.number == 1 else []
    return render_template("accounts/users.html", page=page, text=text, offers=offers)


@blueprint.route("/invite", methods=["GET", "POST"])
@roles(*MANAGERS)
def invite() -> ResponseReturnValue:
    form = InviteForm(club=request.args.get("club", type=club_number), role=request.args.get("role", type=Role))
    form.offer(current_actor())
    if form.saved_by(lambda: _invite(form)):
        return redirect(url_for(".index", q=address(form.email.data or "")))
    managed = [club.id for club in queries.clubs_managed(current_actor())]
    suggested = [club for club in managed if club == form.club.data or len(managed) == 1]
    members = [member for club in suggested for member in people_in(club)]
    return render_template("accounts/invite.html", form=form, members=members)


@blueprint.post("/offers/<int:offer_id>/send")
@roles(*MANAGERS)
def send_offer_again(offer_id: int) -> ResponseReturnValue:
    tried(lambda: role_offers.send_again(current_actor(), offer_id), _("The invitation is sent again."))
    return redirect(url_for(".index"))


@blueprint.post("/offers/<int:offer_id>/withdraw")
@roles(*MANAGERS)
def withdraw_offer(offer_id: int) -> ResponseReturnValue:
    tried(lambda: role_offers.withdraw(current_actor(), offer_id), _("The invitation is withdrawn."))
    return redirect(url_for(".index"))


@blueprint.route("/<int:user_id>", methods=["GET", "POST"])
@roles(*MANAGERS)
def edit(user_id: int) -> ResponseReturnValue:
    actor = current_actor()
    user = queries.account_for(actor, user_id)
    form = UserForm(obj=user, member=user.person_id)
    if form.saved_by(lambda: accounts.edit_user(actor, user_id, **form.texts("email", "name", "phone", "member"))):
        return _done(user_id, _("The details are saved."))
    return _page(user, form, RoleForm(formdata=None))


@blueprint.post("/<int:user_id>/roles")
@roles(*MANAGERS)
def add_role(user_id: int) -> ResponseReturnValue:
    actor = current_actor()
    user = queries.account_for(actor, user_id)
    form = RoleForm()
    if form.saved_by(lambda: accounts.add_role(actor, user_id, form.role.data, form.club.data)):
        return _done(user_id, _("The role is given."))
    return _page(user, UserForm(formdata=None, obj=user, member=user.person_id), form)


@blueprint.post("/<int:user_id>/roles/<int:grant_id>/remove")
@roles(*MANAGERS)
def remove_role(user_id: int, grant_id: int) -> ResponseReturnValue:
    accounts.remove_role(current_actor(), user_id, grant_id)
    return _done(user_id, _("The role is taken away."))


@blueprint.post("/<int:user_id>/member")
@roles(Role.ADMIN)
def link_member(user_id: int) -> ResponseReturnValue:
    """From the pages on personal data."""
    done = _("The account is linked to the member. Its own page can undo that.")
    tried(lambda: accounts.link_member(current_actor(), user_id, sent_text("member")), done)
    return redirect(url_for("privacy.person", data_subject=f"account:{user_id}"))


@blueprint.post("/<int:user_id>/invite")
@roles(*MANAGERS)
def invite_again(user_id: int) -> ResponseReturnValue:
    invitations.invite_again(current_actor(), user_id)
    return _done(user_id, _("A new invitation is in the outbox. Earlier links no longer work."))


@blueprint.post("/<int:user_id>/disable")
@roles(*MANAGERS)
def disable(user_id: int) -> ResponseReturnValue:
    accounts.set_active(current_actor(), user_id, active=False)
    return _done(user_id, _("The account is disabled, and logged out everywhere."))


@blueprint.post("/<int:user_id>/enable")
@roles(*MANAGERS)
def enable(user_id: int) -> ResponseReturnValue:
    accounts.set_active(current_actor(), user_id, active=True)
    return _done(user_id, _("The account is enabled."))


@blueprint.post("/<int:user_id>/two-factor/reset")
@roles(Role.ADMIN)
def reset_two_factor(user_id: int) -> ResponseReturnValue:
    two_factor.reset(current_actor(), user_id)
    return _done(user_id, _("Two-factor login is off"))


def _invite(form: InviteForm) -> None:
    values = form.texts("email", "name", "member", "language")
    user = role_offers.invite(current_actor(), role=form.role.data, club_id=form.club.data, **values)
    if user and user.password:
        notify(_("%(email)s has an account already, and now has this role.", email=user.email))
    else:
        notify(_("%(email)s is invited.", email=address(values["email"])))


def _page(user: User, form: UserForm, role_form: RoleForm) -> str:
    actor = current_actor()
    role_form.offer(actor)
    return render_template(
        "accounts/user.html",
        user=user,
        form=form,
        role_form=role_form,
        managed=queries.grants_managed(actor, user),
        role_stays={grant.id: queries.why_role_stays(actor, user, grant) for grant in user.grants},
        account_stays=queries.why_account_stays(actor, user),
        controls=queries.controls(actor, user),
        subject=queries.account_subject(user),
    )


def _done(user_id: int, message: str) -> ResponseReturnValue:
    """The change may have put the account, or the whole list, out of the actor's reach."""
    notify(message)
    actor = current_actor()
    if queries.sees(actor, queries.account_by_id(user_id)):
        return redirect(url_for(".edit", user_id=user_id))
    return redirect(url_for(".index" if actor.has(*MANAGERS) else "accounts.profile"))
