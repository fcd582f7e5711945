"""The organiser's side of registration: the terms, the list, one registration, and the check-in desk."""

from collections.abc import Callable, Mapping
from datetime import date
from typing import Any

from flask import Response, abort, redirect, request, url_for
from flask.typing import ResponseReturnValue
from pydantic import TypeAdapter

from interclub.core.confirmation import fingerprint
from interclub.core.language import _, figures, lazy_gettext
from interclub.core.web.access import current_actor
from interclub.core.web.forms import notify, seen, sent_text, tried
from interclub.core.web.history import labelled, register
from interclub.core.web.responses import csv_attachment
from interclub.events.queries.access import own_event
from interclub.events.registration.forms import OwnFeeForm, RegistrationTermsForm, amount_text
from interclub.events.registration.labels import state_name
from interclub.events.registration.models import RegistrationState
from interclub.events.registration.operations import organising
from interclub.events.registration.operations.terms import set_terms
from interclub.events.registration.queries import lists
from interclub.events.registration.queries.roll import MAX_QUERY_LENGTH, Roll
from interclub.events.registration.queries.terms import book_of, fees_taken, field_due, term_values, terms_of
from interclub.events.views.organise import blueprint, for_organisers, opened, page
from interclub.people.queries.search import fits, plain, query_words, searchable
from interclub.rules.events.registration import EventFees

ALL = "/<int:event_id>/registrations"


def _roll(event_id: int) -> Roll:
    return Roll(own_event(current_actor(), event_id))


def _page(template: str, roll: Roll, **context: Any) -> str:
    return page(f"registration/{template}", roll.row, roll.event, roll=roll, book=book_of(roll.terms), **context)


@blueprint.route("/<int:event_id>/registration-form", methods=["GET", "POST"])
@for_organisers
def registration_form(event_id: int) -> ResponseReturnValue:
    row, event = opened(event_id)
    values = term_values(row)
    form = RegistrationTermsForm.of(values, fingerprint(values))
    form.when_late.label.text = _(
        "Surcharge for registering in the last %(days)d days", days=row.preset.registration.late_days
    )
    if form.saved_by(
        lambda: set_terms(current_actor(), event_id, form.values(), form.opened.data or ""), _("The form is saved.")
    ):
        return redirect(url_for(".registrations", event_id=event_id))
    return page("registration/terms", row, event, form=form, terms=terms_of(event_id), field_due=field_due(row))


@blueprint.route(ALL, methods=["GET", "POST"])
@for_organisers
def registrations(event_id: int) -> ResponseReturnValue:
    roll, actor = _roll(event_id), current_actor()
    if request.method == "GET":
        return _page("index", roll, doubts=roll.doubts(), takings=fees_taken(roll.row), field_due=field_due(roll.row))
    match sent_text("do"):
        case "send-field":
            tried(lambda: organising.send_field(actor, event_id), _("The field is sent to the youth director."))
        case "call-off":
            tried(
                lambda: organising.call_off(actor, event_id, sent_text("reason")),
                _("Everybody who registered is told."),
            )
        case _:
            abort(400)
    return redirect(request.path)


@blueprint.get(f"{ALL}.csv")
@for_organisers
def registrations_csv(event_id: int) -> Response:
    return csv_attachment(lists.table(_roll(event_id)), f"registrations-{event_id}.csv")


@blueprint.route(f"{ALL}/<int:registration_id>", methods=["GET", "POST"])
@for_organisers
def registration(event_id: int, registration_id: int) -> ResponseReturnValue:
    roll = _roll(event_id)
    one = roll.get(registration_id)
    form = OwnFeeForm(fee=amount_text(one.set_fee))
    if form.saved_by(
        lambda: organising.set_fee(current_actor(), event_id, registration_id, form.fee.value), _("The fee is saved.")
    ):
        return redirect(request.path)
    return _page("one", roll, one=one, form=form, doubts=roll.doubts().get(one.id, []))


@blueprint.post(f"{ALL}/<int:registration_id>/decide")
@for_organisers
def decide_registration(event_id: int, registration_id: int) -> ResponseReturnValue:
    _roll(event_id).get(registration_id)
    given = (current_actor(), event_id, registration_id)
    actions: dict[str, Callable[[], None]] = {
        "approve": lambda: organising.approve(*given),
        "place": lambda: organising.give_place(*given),
        "refuse": lambda: organising.refuse(*given, sent_text("reason")),
        "withdraw": lambda: organising.withdraw(*given),
        "check-in": lambda: organising.check_in(*given),
        "check-out": lambda: organising.undo_check_in(*given),
        "pay": lambda: organising.take_payment(*given, seen()),
        "unpay": lambda: organising.undo_payment(*given),
    }
    done = tried(actions.get(sent_text("do")) or abort(400))
    # A refusal stands at the top of the page.
    anchor = f"registration-{registration_id}" if done else None
    match sent_text("back"):
        case "desk":
            return redirect(url_for(".check_in", event_id=event_id, q=sent_text("q") or None, _anchor=anchor))
        case "list":
            return redirect(url_for(".registrations", event_id=event_id))
    return redirect(url_for(".registration", event_id=event_id, registration_id=registration_id))


@blueprint.route("/<int:event_id>/check-in", methods=["GET", "POST"])
@for_organisers
def check_in(event_id: int) -> ResponseReturnValue:
    roll = _roll(event_id)
    if request.method == "POST":
        done = tried(lambda: organising.check_in_all(current_actor(), event_id, seen()))
        if done and done.value:
            notify(_("Look at these yourself: %(names)s.", names=", ".join(done.value[:10])), "warning")
        return redirect(request.path)
    text = request.args.get("q", "").strip()[:MAX_QUERY_LENGTH]
    words, placed = query_words(text), roll.among(RegistrationState.PLACED)
    found = [one for one in placed if fits(words, searchable(roll.name(one)), *(p.person_id for p in one.players))]
    found.sort(key=lambda one: plain(one.team_name or roll.player(one.players[0]).last_name))
    return _page("desk", roll, text=text, found=found, placed=len(placed), doubts=roll.doubts())


def _terms_in_words(values: Mapping[str, Any]) -> dict[str, str]:
    shown: dict[str, str] = {}
    for name, value in values.items():
        if name == "fees":
            fees = TypeAdapter(EventFees).validate_python(value)
            reduced = (f"{one.name} {figures.euros(one.fee)}" for one in fees.reductions)
            shown |= {
                _("Fee"): ", ".join([figures.euros(fees.base), *reduced]),
                _("Surcharge"): figures.euros(fees.surcharge),
            }
            continue
        label = str(getattr(RegistrationTermsForm, name).args[0])
        if isinstance(value, bool):
            shown[label] = _("Yes") if value else _("No")
        else:
            shown[label] = figures.day(date.fromisoformat(value)) if name == "closes_on" else str(value or "")
    return shown


register("event.registration-terms", lazy_gettext("Registration form changed"), _terms_in_words)
register("event.registrations-called-off", lazy_gettext("Registrations called off"))
register(
    "event.field-sent", lazy_gettext("Field sent to the youth director"), labelled(players=lazy_gettext("Players"))
)
register(
    "registration.state",
    lazy_gettext("Status changed"),
    lambda values: {_("Status"): state_name(RegistrationState(values["state"]))},
)
register("registration.corrected", lazy_gettext("Details changed"))
register("registration.checked-in", lazy_gettext("Checked in"))
register("registration.checked-out", lazy_gettext("Check-in undone"))
register(
    "registration.fee-set",
    lazy_gettext("Fee changed"),
    lambda values: {_("Fee"): "" if values["fee"] is None else figures.euros(values["fee"])},
)
