"""Calls as the public sees them, applying, and the page behind a candidate's personal link."""

from flask import Blueprint, abort, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from limits import parse

from interclub.core import rate_limit
from interclub.core.language import _
from interclub.core.pictures import MAX_PICTURE_BYTES
from interclub.core.web.access import anyone, uploads
from interclub.core.web.forms import seen, sent_text, tried, was_sent
from interclub.core.web.paging import page_of
from interclub.core.web.senders import limit_mail
from interclub.finance.models import current_payee
from interclub.finance.queries.bills import reference_of, slip_for
from interclub.people.personal_links import keep_private
from interclub.rules.selections.call import list_day
from interclub.rules.selections.conditions import championship_years, resident_since
from interclub.selections.forms import CallApplicationForm, PortraitForm
from interclub.selections.operations import applications, invitations
from interclub.selections.queries import calls, overview
from interclub.selections.queries.loading import load_call

blueprint = Blueprint("selections", __name__, url_prefix="/selections")
personal = Blueprint("candidate", __name__, url_prefix="/selections/answer/<candidate_token>")
personal.after_request(keep_private)
LIMIT = parse("30 per 15 minutes")


@blueprint.get("/")
@anyone
def index() -> str:
    return render_template("selections/index.html", page=page_of(calls.all_calls()), is_open=calls.takes_applications)


@blueprint.get("/<int:call_id>")
@anyone
def call(call_id: int) -> str:
    row = calls.call_by_id(call_id)
    loaded = load_call(row) if row.finished_at else None
    # It lists players, who may be children.
    g.noindex = bool(loaded)
    return render_template(
        "selections/call.html",
        call=row,
        is_open=calls.takes_applications(row),
        list_day=list_day(row.preset, row.starts_on, row.apply_by),
        resident_since=resident_since(row.preset.conditions, row.starts_on),
        years=championship_years(row.preset.conditions, row.apply_by),
        lineup=loaded and overview.public_lineup(loaded),
        is_sent=loaded and loaded.proposal.is_team_complete,
        event=overview.entered_event(row),
    )


@blueprint.route("/<int:call_id>/apply", methods=["GET", "POST"])
@anyone
def apply(call_id: int) -> ResponseReturnValue:
    row, query = calls.call_by_id(call_id), request.args.get("q", "")[:100]
    form = CallApplicationForm(member=request.args.get("member"))

    def send() -> None:
        limit_mail("selection", form.email.data or "")
        applications.apply(call_id, form.member.data or "", form.email.data or "", form.motivation.data or "")

    if form.saved_by(
        send, _("One more step: use the link in the mail that is on its way. Until then you have not applied.")
    ):
        return redirect(url_for(".call", call_id=call_id))
    g.noindex, is_open = True, calls.takes_applications(row)
    page = render_template(
        "selections/apply.html",
        call=row,
        form=form,
        is_open=is_open,
        query=query,
        found=calls.members_named(query, for_public=True) if is_open else [],
        chosen=calls.member(form.member.data or "") if is_open else None,
        public_name=calls.public_name,
    )
    return page, 400 if form.errors else 200


@personal.get("")
@anyone
def own(candidate_token: str) -> str:
    if sent := calls.application_by_token(candidate_token):
        player = calls.member(sent.person_id)
        name = calls.public_name(player) if player else ""
        return render_template(
            "selections/confirm.html", call=calls.call_by_id(sent.call_id), name=name, token=sent.token
        )
    row = calls.candidate_by_token(candidate_token)
    loaded = load_call(calls.call_by_id(row.call_id))
    verdict = loaded.verdict(row.key)
    return render_template(
        "selections/own.html",
        call=loaded.row,
        row=row,
        verdict=verdict,
        name=calls.candidate_name(row),
        share=loaded.shares.get(row.key),
        is_sent=loaded.proposal.is_team_complete,
        offer=invitations.offer_of(row, loaded.row, verdict.state),
        transfer=row.bill and slip_for(row.bill, current_payee()),
        reference=row.bill and reference_of(row.bill),
        photo_form=PortraitForm(),
    )


def _back(token: str) -> ResponseReturnValue:
    return redirect(url_for(".own", candidate_token=token))


def _count(token: str) -> None:
    if not rate_limit.hit({LIMIT: f"candidate/{calls.candidate_by_token(token).id}"}):
        abort(429)


@personal.post("/confirm")
@anyone
def confirm(candidate_token: str) -> ResponseReturnValue:
    tried(lambda: applications.confirm_application(candidate_token), _("The application is received."))
    return _back(candidate_token)


@personal.post("/withdraw")
@anyone
def withdraw(candidate_token: str) -> ResponseReturnValue:
    _count(candidate_token)
    tried(lambda: applications.withdraw_application(candidate_token), _("The application is withdrawn."))
    return _back(candidate_token)


@personal.post("/<any(accept, decline):call_answer>")
@anyone
def reply(candidate_token: str, call_answer: str) -> ResponseReturnValue:
    _count(candidate_token)
    accepts, note, agrees = call_answer == "accept", sent_text("note"), was_sent("agrees")
    tried(
        lambda: invitations.reply(candidate_token, accepts=accepts, note=note, agrees=agrees, seen=seen()),
        _("Your answer is recorded."),
    )
    return _back(candidate_token)


@personal.post("/photo")
@anyone
@uploads(MAX_PICTURE_BYTES + 100_000)
def photo(candidate_token: str) -> ResponseReturnValue:
    _count(candidate_token)
    sent = PortraitForm().photo.data
    tried(lambda: invitations.send_photo(candidate_token, sent.read() if sent else b""), _("The photo is received."))
    return _back(candidate_token)
