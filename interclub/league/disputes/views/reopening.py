"""Reopening a case."""

from flask import redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from wtforms import TextAreaField

from interclub.cases.labels import outcome_name
from interclub.core.language import _, lazy_gettext
from interclub.core.web.access import current_actor, for_rtn
from interclub.core.web.forms import Form, seen
from interclub.core.web.history import labelled, register
from interclub.league.disputes.operations import reopening
from interclub.league.disputes.views.disputes import ADDRESS, blueprint
from interclub.league.models.disputes import dispute_by_id
from interclub.rules.league.dispute import DisputeOutcome

register("dispute-reopening-explained", lazy_gettext("Reason given"), labelled(reason=lazy_gettext("Reason")))
register(
    "dispute-reopened",
    lazy_gettext("Reopened"),
    lambda values: {_("Outcome"): outcome_name(DisputeOutcome(values["outcome"]))},
)


class ReopeningForm(Form):
    reason = TextAreaField(lazy_gettext("Reason"))


@blueprint.route(f"{ADDRESS}/reopen", methods=["GET", "POST"])
@for_rtn
def reopen(dispute_id: int) -> ResponseReturnValue:
    form = ReopeningForm()
    if form.saved_by(lambda: reopening.reopen(current_actor(), dispute_id, form.reason.data or "", seen())):
        return redirect(url_for(".case", dispute_id=dispute_id))
    return render_template("disputes/reopen.html", dispute=dispute_by_id(dispute_id), form=form)
