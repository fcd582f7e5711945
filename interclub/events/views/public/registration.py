"""The registration form, and the page behind a registrant's personal link."""

from collections.abc import Callable
from typing import Any

from flask import abort, after_this_request, redirect, request, url_for
from flask.typing import ResponseReturnValue

from interclub.core import clock, text
from interclub.core.language import _, current_language
from interclub.core.web.access import anyone, current_actor
from interclub.core.web.forms import notify, sent_text, sent_value, tried
from interclub.core.web.senders import limit_mail, limit_writes
from interclub.errors import NotFoundError
from interclub.events.models import event_by_id
from interclub.events.queries.access import organises_for
from interclub.events.registration import labels
from interclub.events.registration.forms import RegistrationForm, RegistrationLinkForm, typed_values
from interclub.events.registration.models import RegistrationRow
from interclub.events.registration.operations import registering
from interclub.events.registration.queries.roll import Roll, held_by, own_among, roll_of
from interclub.events.registration.queries.terms import payee_of, terms_of
from interclub.events.views.public import blueprint, page
from interclub.finance.queries.bills import slip_for
from interclub.people.personal_links import keep_private
from interclub.people.queries.initials import Initials

PURPOSE = "registration"
OWN = "/registration/<registration_token>"
ONE = f"{OWN}/<int:registration_id>"
_CONTACT = ("phone", "address", "club_email")

blueprint.add_app_template_global(roll_of)
blueprint.add_app_template_global(terms_of, "registration_terms")
blueprint.add_app_template_filter(labels.state_name, "registration_state")
blueprint.add_app_template_filter(labels.reduction_name)


def _page(template: str, roll: Roll, **context: Any) -> str:
    event = Initials().event(roll.event.after(len(roll.event.rounds)))
    return page(f"registration/{template}", roll.row, event, roll=roll, shut=roll.why_shut(roll.today), **context)


def _asking(
    roll: Roll, save: Callable[[RegistrationForm], str], *, mate: bool = False, data: Any = None, **context: Any
) -> ResponseReturnValue:
    """First the choice between a member and a guest, then the form. `save` gives the address to go on to."""
    number, is_team = request.args.get("member", ""), roll.has_teams and not mate
    member = roll.member(number) if number and not is_team else None
    if not (is_team or member or "guest" in request.args):
        typed = request.args.get("q", number)
        return _page("choose", roll, text=typed, found=roll.find(typed), mate=mate, **context)
    form = RegistrationForm(data=data)
    form.fit(
        roll, roll.terms.fees, member=member.person_id if member else None, mate=mate, email="token" not in context
    )
    if saved := form.saved_by(lambda: save(form)):
        return redirect(saved.value)
    return _page("form", roll, form=form, member=member, mate=mate, **context)


@blueprint.route("/<int:event_id>/register", methods=["GET", "POST"])
@anyone
def register(event_id: int) -> ResponseReturnValue:
    roll, actor = Roll(event_by_id(event_id)), current_actor()
    by_organiser = organises_for(actor, roll.row.club_id)

    def save(form: RegistrationForm) -> str:
        email = form.email.data or ""
        if not by_organiser:
            limit_writes(PURPOSE)
            registering.try_out(actor, event_id, form.entry(), email)
            limit_mail(PURPOSE, text.address(email))
        registration = registering.register(actor, event_id, form.entry(), email, current_language())
        if by_organiser:
            return url_for("organise.registration", event_id=event_id, registration_id=registration.id)
        return url_for(".registration_link", event_id=event_id, sent=1)

    return _asking(roll, save, by_organiser=by_organiser)


@blueprint.route("/<int:event_id>/register/link", methods=["GET", "POST"])
@anyone
def registration_link(event_id: int) -> ResponseReturnValue:
    roll, form = Roll(event_by_id(event_id)), RegistrationLinkForm()

    def send() -> None:
        limit_mail(PURPOSE, email := text.address(form.email.data or ""))
        registering.send_link_again(current_actor(), event_id, email)

    if form.saved_by(send, _("If this address has a registration, its link is on its way.")):
        return redirect(request.path)
    return _page("link", roll, form=form, sent="sent" in request.args)


def _opened(token: str) -> tuple[Roll, list[RegistrationRow]]:
    after_this_request(keep_private)
    roll, held = held_by(token, clock.now())
    if request.method == "POST" and not organises_for(current_actor(), roll.row.club_id):
        limit_writes(PURPOSE)
    return roll, held


def _back(token: str, registration_id: int | None = None) -> str:
    return url_for(
        ".registered", registration_token=token, _anchor=f"registration-{registration_id}" if registration_id else None
    )


@blueprint.get(OWN)
@anyone
def registered(registration_token: str) -> str:
    roll, held = _opened(registration_token)
    payee = payee_of(roll.terms)
    slips = {one.id: slip_for(one.bill, payee) for one in held if one.bill}
    return _page("own", roll, held=sorted(held, key=lambda one: one.id), slips=slips, token=registration_token)


@blueprint.route(f"{OWN}/add", methods=["GET", "POST"])
@anyone
def register_another(registration_token: str) -> ResponseReturnValue:
    roll, held = _opened(registration_token)

    def save(form: RegistrationForm) -> str:
        registering.register_another(current_actor(), registration_token, form.entry())
        notify(_("The registration is confirmed."))
        return _back(registration_token)

    return _asking(roll, save, data=typed_values(held[0], *_CONTACT), token=registration_token)


@blueprint.post(ONE)
@anyone
def answer_registration(registration_token: str, registration_id: int) -> ResponseReturnValue:
    roll, held = _opened(registration_token)
    given = (current_actor(), registration_token, registration_id)
    match sent_text("do"):
        case "confirm":
            tried(lambda: registering.confirm(*given), _("The registration is confirmed."))
        case "withdraw":
            was_the_link = held[0].id == registration_id and held[0].state == "unconfirmed"
            others = [one.token for one in held[1:] if one.token]
            if tried(lambda: registering.withdraw(*given), _("The registration is withdrawn.")) and was_the_link:
                return redirect(_back(others[0]) if others else url_for(".event", event_id=roll.row.id))
        case "move":
            player, place = sent_value("player", int) or 0, sent_value("place", int)
            if tried(lambda: registering.rearrange_team(*given, player, place)):
                return redirect(_back(registration_token, registration_id))
        case _:
            abort(400)
    return redirect(_back(registration_token))


@blueprint.route(f"{ONE}/correct", methods=["GET", "POST"])
@anyone
def correct_registration(registration_token: str, registration_id: int) -> ResponseReturnValue:
    roll, held = _opened(registration_token)
    registration = own_among(held, registration_id)
    data, member = typed_values(registration, "team_name", "claims", *_CONTACT), None
    if not roll.has_teams:
        (typed,) = registration.players
        data, member = data | typed_values(typed), roll.shown(typed) if typed.person_id else None
    form = RegistrationForm(data=data)
    form.fit(roll, registration.fees, member=member.person_id if member else None)
    given = (current_actor(), registration_token, registration_id)
    if form.saved_by(lambda: registering.correct(*given, form.entry()), _("The registration is corrected.")):
        return redirect(_back(registration_token))
    return _page("form", roll, form=form, member=member, token=registration_token, correcting=True)


@blueprint.route(f"{ONE}/players", methods=["GET", "POST"])
@anyone
def register_mate(registration_token: str, registration_id: int) -> ResponseReturnValue:
    roll, held = _opened(registration_token)
    team = own_among(held, registration_id)
    if not roll.has_teams:
        raise NotFoundError(_("Players enter this event one by one."))

    def save(form: RegistrationForm) -> str:
        registering.add_to_team(current_actor(), registration_token, registration_id, form.player())
        return _back(registration_token, registration_id)

    data = {"club": roll.shown(team.players[-1]).club} if team.players else None
    return _asking(roll, save, mate=True, data=data, token=registration_token)
