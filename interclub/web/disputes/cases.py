"""One dispute's page, and each step that can be taken on it."""

from flask import flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from interclub import clock
from interclub.errors import UserError
from interclub.language import _
from interclub.rules.league.dispute import Deposit, Outcome
from interclub.services.disputes import filing, outcomes
from interclub.services.disputes.grounds import Ground
from interclub.services.rulings import ruling_numbered
from interclub.store.accounts import Role
from interclub.store.disputes import DisputeRow, appeals_against, dispute_by_id
from interclub.web.access import current_actor, for_captains, for_rtn
from interclub.web.disputes.blueprint import blueprint
from interclub.web.disputes.forms import OutcomeForm, SignatureForm

ADDRESS = "/disputes/<int:dispute_id>"


@blueprint.get(ADDRESS)
@for_captains
def case(dispute_id: int) -> str:
    return _page(filing.visible(current_actor(), dispute_id))


@blueprint.post(f"{ADDRESS}/countersign")
@for_captains
def countersign(dispute_id: int) -> ResponseReturnValue:
    actor = current_actor()
    row, form = filing.to_countersign(actor, dispute_id), SignatureForm()
    rulebook = row.season.rulebook
    if form.saved_by(lambda: filing.countersign(actor, dispute_id, form.version.data or "", form.posted_at(rulebook))):
        return _done(dispute_id, _("The reserve is countersigned."))
    return _page(row, signature=form)


@blueprint.post(f"{ADDRESS}/withdraw")
@for_captains
def withdraw(dispute_id: int) -> ResponseReturnValue:
    filing.withdraw(current_actor(), dispute_id)
    return _done(dispute_id, _("It is withdrawn."))


@blueprint.post(f"{ADDRESS}/outcome")
@for_rtn
def decide(dispute_id: int) -> ResponseReturnValue:
    row = dispute_by_id(dispute_id)
    form = _with_boards(OutcomeForm(), row)

    def save() -> None:
        outcomes.decide(current_actor(), dispute_id, Outcome(form.outcome.data), form.reason.data or "", form.remedy())

    if form.saved_by(save):
        return _done(dispute_id, _("The outcome is recorded and applied."))
    return _page(row, outcome=form)


@blueprint.post(f"{ADDRESS}/deposit")
@for_rtn
def deposit(dispute_id: int) -> ResponseReturnValue:
    state = request.form.get("deposit", type=Deposit)
    if state is None:
        raise UserError(_("Say whether the deposit was received or refunded."))
    outcomes.record_deposit(current_actor(), dispute_id, state)
    return _done(dispute_id, _("The deposit is recorded."))


def _done(dispute_id: int, message: str) -> ResponseReturnValue:
    flash(message, "success")
    return redirect(url_for(".case", dispute_id=dispute_id))


def _with_boards(form: OutcomeForm, row: DisputeRow) -> OutcomeForm:
    form.offer(row.match.series.rules.boards if row.match else 0)
    return form


def _may_sign(row: DisputeRow) -> bool:
    """The RTN may still record a countersignature that came by post."""
    actor, deadline = current_actor(), row.signature_deadline
    if deadline is None or row.opponent is None or row.outcome or row.version:
        return False
    return actor.has(Role.RTN) or (actor.acts_for(row.opponent.club_id) and deadline.met_by(clock.now()))


def _page(row: DisputeRow, signature: SignatureForm | None = None, outcome: OutcomeForm | None = None) -> str:
    """A form that was refused is shown again, even if its step is no longer possible."""
    ground = Ground.of(row)
    if signature is None and _may_sign(row):
        signature = SignatureForm(formdata=None)
    if outcome is None and current_actor().has(Role.RTN) and not row.outcome:
        outcome = _with_boards(OutcomeForm(formdata=None), row)
    return render_template(
        "disputes/case.html",
        dispute=row,
        ground=ground,
        signature=signature,
        outcome=outcome,
        sets_result=outcomes.may_set_result(ground),
        fine=outcomes.fine_at_stake(ground),
        applied=[ruling_numbered(row.season, number) for number in row.applied],
        appeals=appeals_against(row.season_id, dispute=row.number),
    )
