"""An event's arbiters."""

from flask import redirect, url_for
from flask.typing import ResponseReturnValue
from wtforms import BooleanField, SelectChoice, SelectField, StringField

from interclub.core.language import _, lazy_gettext
from interclub.core.web.access import current_actor
from interclub.core.web.forms import Form, optional_id, sent_value, tried, was_sent
from interclub.core.web.history import labelled, register
from interclub.events.operations.arbiters import add_arbiter, make_chief, remove_arbiter
from interclub.events.queries.access import arbiter_accounts
from interclub.events.views.organise import blueprint, for_organisers, opened, page

_NAMES = labelled(
    name=lazy_gettext("Name"), arbiter=lazy_gettext("Chief arbiter"), deputies=lazy_gettext("Other arbiters")
)
register("event.arbiters", lazy_gettext("Arbiters changed"), _NAMES)
register("event.arbiter-account", lazy_gettext("Arbiter's account appointed"), _NAMES)
register("event.arbiter-removed", lazy_gettext("Arbiter removed"), _NAMES)


class EventArbiterForm(Form):
    account = SelectField(lazy_gettext("Arbiter with an account"), default="")
    name = StringField(lazy_gettext("Or type a name"))
    chief = BooleanField(lazy_gettext("Chief arbiter"))


@blueprint.route("/<int:event_id>/arbiters", methods=["GET", "POST"])
@for_organisers
def arbiters(event_id: int) -> ResponseReturnValue:
    row, record = opened(event_id)
    form = EventArbiterForm(chief=not row.arbiter)
    form.account.choices = [SelectChoice("", "–"), *(SelectChoice(str(one.id), one.name) for one in arbiter_accounts())]

    def save() -> None:
        user_id, name = optional_id(form.account.data), form.name.data or ""
        add_arbiter(current_actor(), event_id, user_id=user_id, name=name, chief=form.chief.data)

    if form.saved_by(save, _("Saved.")):
        return redirect(url_for(".arbiters", event_id=event_id))
    return page("arbiters", row, record, form=form), 400 if form.errors else 200


@blueprint.post("/<int:event_id>/arbiters/change")
@for_organisers
def change_arbiter(event_id: int) -> ResponseReturnValue:
    operation = remove_arbiter if was_sent("remove") else make_chief
    tried(lambda: operation(current_actor(), event_id, sent_value("arbiter", int) or 0), _("Saved."))
    return redirect(url_for(".arbiters", event_id=event_id))
