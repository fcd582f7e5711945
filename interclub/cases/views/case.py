"""One case and each step on it: for an official by its number, and for its party by a link."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from flask import make_response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import SelectChoice

from interclub.cases import queries
from interclub.cases.forms import CaseAppealForm, CaseReasonForm, CaseStatementForm, VerdictForm
from interclub.cases.labels import case_outcome
from interclub.cases.models import CaseRow
from interclub.cases.operations import deciding, filing
from interclub.cases.operations.filing import CaseKey
from interclub.cases.views import blueprint
from interclub.cases.views.forums import for_officials
from interclub.core.language import _, lazy_gettext
from interclub.core.web.access import anyone, current_actor
from interclub.core.web.forms import Form, sent_rows, tried, was_sent
from interclub.core.web.history import labelled, register
from interclub.finance.models import current_payee
from interclub.finance.queries.bills import slip_for
from interclub.people.personal_links import keep_private
from interclub.rules.common.cases import CaseKind, DisputeOutcome, PanelVote

ADDRESS, LINK = "/cases/<int:case_id>", "/case/<case_token>"
STEP = "<any(confirm, state, withdraw, appeal):case_step>"


@blueprint.get(ADDRESS)
@for_officials
def case(case_id: int) -> ResponseReturnValue:
    return _page((current_actor(), case_id))


@blueprint.get(LINK)
@anyone
def follow(case_token: str) -> ResponseReturnValue:
    return _page(case_token)


@blueprint.post(f"{ADDRESS}/{STEP}")
@for_officials
def step(case_id: int, case_step: str) -> ResponseReturnValue:
    return _take((current_actor(), case_id), case_step)


@blueprint.post(f"{LINK}/{STEP}")
@anyone
def own_step(case_token: str, case_step: str) -> ResponseReturnValue:
    return _take(case_token, case_step)


def _take(key: CaseKey, name: str) -> ResponseReturnValue:
    row, forum = filing.opened(key)
    address = _address(key, row)
    if name == "state":
        form = CaseStatementForm()
        words, for_party = (form.statement.data or "", form.speaker.data or ""), form.for_party.data
        if not form.saved_by(lambda: filing.add_statement(key, *words, for_party=for_party), _("Saved.")):
            return _page(key, statement=form)
    elif name == "appeal":
        letter, done = CaseAppealForm(), _("It is filed. Everybody concerned gets a mail.")
        filed = letter.saved_by(lambda: filing.appeal(key, letter.text.data or "", letter.posted_at(forum.zone)), done)
        if not filed:
            return _page(key, letter=letter)
        address = _address(key, filed.value)
    elif name == "confirm":
        tried(lambda: filing.confirm(key), _("It is filed. Everybody concerned gets a mail."))
    else:
        if not row.confirmed:
            address = url_for(".file" if isinstance(key, str) else ".forum", about=forum.about)
        tried(lambda: filing.withdraw(key), _("It is withdrawn."))
    return redirect(address)


def _address(key: CaseKey, row: CaseRow) -> str:
    return url_for(".follow", case_token=row.token) if isinstance(key, str) else url_for(".case", case_id=row.id)


@blueprint.post(f"{ADDRESS}/decide")
@for_officials
def decide(case_id: int) -> ResponseReturnValue:
    actor = current_actor()
    row, _forum = queries.case_to_decide(actor, case_id)
    form, votes = _decision_form(row), {}
    for seat, vote in sent_rows("vote", range(len(row.procedure.seats))).items():
        with suppress(ValueError):
            votes[seat] = PanelVote(vote)

    def save() -> None:
        outcome = DisputeOutcome(form.outcome.data) if isinstance(form, VerdictForm) else None
        deciding.decide(actor, case_id, form["reason"].data, outcome, votes)

    if form.saved_by(save, _("The decision is recorded.")):
        return redirect(url_for(".case", case_id=case_id))
    return _page((actor, case_id), decision=form)


def _decision_form(row: CaseRow, **options: Any) -> Form:
    if row.procedure.seats:
        return CaseReasonForm(**options)
    form = VerdictForm(**options)
    if row.kind is CaseKind.SANCTION:
        form.outcome.choices = [
            SelectChoice("", _("Choose")),
            SelectChoice(DisputeOutcome.ALLOWED.value, _("Impose the sanction")),
            SelectChoice(DisputeOutcome.REJECTED.value, _("Drop the sanction")),
        ]
    return form


@blueprint.post(f"{ADDRESS}/carried-out")
@for_officials
def carried_out(case_id: int) -> ResponseReturnValue:
    tried(lambda: deciding.mark_carried_out(current_actor(), case_id, done=not was_sent("undo")), _("Saved."))
    return redirect(url_for(".case", case_id=case_id))


@blueprint.post(f"{ADDRESS}/reopen")
@for_officials
def reopen(case_id: int) -> ResponseReturnValue:
    actor, form = current_actor(), CaseReasonForm()
    queries.case_to_decide(actor, case_id)
    if form.saved_by(lambda: deciding.reopen(actor, case_id, form.reason.data or ""), _("The case is open again.")):
        return redirect(url_for(".case", case_id=case_id))
    return _page((actor, case_id), reopening=form)


def _page(key: CaseKey, **refused: Form) -> ResponseReturnValue:
    """A form that was refused is shown again, even if its step is no longer possible."""
    (row, forum), actor = filing.opened(key), filing.actor_of(key)
    forms = {
        "statement": CaseStatementForm(formdata=None),
        "letter": CaseAppealForm(formdata=None),
        "decision": _decision_form(row, formdata=None),
        "reopening": CaseReasonForm(formdata=None),
    }
    official = not isinstance(key, str)
    was_allowed = row.outcome is DisputeOutcome.ALLOWED or any(one.reopens for one in row.statements)
    page = render_template(
        "cases/case.html",
        case=row,
        forum=forum,
        official=official,
        decides=official and forum.is_decided_by(actor, row.procedure),
        appeal=queries.to_commission(row, forum),
        panel=queries.panel_of(row.about),
        corrections=forum.corrections(row.against or row, actor) if official and was_allowed else (),
        address=lambda one: _address(key, one),
        step=lambda name: url_for(
            ".step" if official else ".own_step", **(request.view_args or {}) | {"case_step": name}
        ),
        votes=list(PanelVote),
        transfer=slip_for(row.bill, current_payee()) if row.bill and not official else None,
        refused=refused,
        **forms | refused,
    )
    return keep_private(make_response(page))


def _outcome(values: Mapping[str, Any]) -> dict[str, str]:
    return {_("Outcome"): case_outcome(DisputeOutcome(values["outcome"]), CaseKind(values["kind"]))}


register("case.filed", lazy_gettext("Filed"))
register("case.proposed", lazy_gettext("Sanction proposed"))
register("case.stated", lazy_gettext("Statement added"))
register("case.withdrawn", lazy_gettext("Withdrawn"))
register("case.decided", lazy_gettext("Decided"), _outcome)
register("case.reopened", lazy_gettext("Reopened"), _outcome)
register("case.decision-taken-back", lazy_gettext("Decision taken back"), labelled(reason=lazy_gettext("Reason")))
register("case.carried-out", lazy_gettext("Decision carried out"))
register("case.not-carried-out", lazy_gettext("Decision still to be carried out"))
register("case.panel-named", lazy_gettext("Appeals panel named"), labelled(members=lazy_gettext("Members")))
