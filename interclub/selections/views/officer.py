"""The pages of whoever runs a selection."""

from base64 import b64decode
from collections.abc import Callable
from datetime import date
from io import BytesIO
from typing import Any
from urllib.parse import urljoin

from flask import Blueprint, redirect, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue
from wtforms import SelectChoice

from interclub.core.confirmation import fingerprint
from interclub.core.language import _, ngettext
from interclub.core.links import link
from interclub.core.web.access import current_actor, only_if
from interclub.core.web.forms import notify, seen, sent_text, sent_value, sent_values, tried, was_sent
from interclub.errors import NotFoundError, UserError
from interclub.people.personal_links import keep_private
from interclub.rules.selections.call import answer_by
from interclub.rules.selections.costs import has_escort
from interclub.seasons.zones import local_today
from interclub.selections import forms, labels
from interclub.selections.models import candidate_subject
from interclub.selections.operations import calls as operations
from interclub.selections.operations import candidates, entering, invitations
from interclub.selections.queries import calls, overview, sources
from interclub.selections.queries.loading import load_call
from interclub.selections.queries.presets import call_presets

blueprint = Blueprint("selecting", __name__, url_prefix="/organise/selections")
blueprint.after_request(keep_private)
for_officers = only_if(calls.runs_calls)
CANDIDATE = "/<int:call_id>/candidates/<candidate_key>"


def _done(operation: Callable[[], object], message: str, call_id: int, key: str = "") -> ResponseReturnValue:
    tried(operation, message)
    return redirect(
        url_for(".candidate", call_id=call_id, candidate_key=key) if key else url_for(".call", call_id=call_id)
    )


@blueprint.route("/new", methods=["GET", "POST"])
@for_officers
def new() -> ResponseReturnValue:
    form = forms.NewCallForm()
    form.preset.choices = [SelectChoice(name, labels.title(one.title)) for name, one in call_presets().items()]
    if opened := form.saved_by(
        lambda: operations.open_call(
            current_actor(), form.preset.data, form.name.data or "", form.starts_on.data or date.min
        ),
        _("The call is open, and public. Check its dates and places."),
    ):
        return redirect(url_for(".settings", call_id=opened.value))
    return render_template("selections/new.html", form=form), 400 if form.errors else 200


@blueprint.get("/<int:call_id>")
@for_officers
def call(call_id: int) -> str:
    loaded = load_call(calls.call_by_id(call_id))
    row = loaded.row
    return render_template(
        "selections/proposal.html",
        call=row,
        loaded=loaded,
        proposal=loaded.proposal,
        cautions=list(overview.cautions(loaded)),
        planned=overview.planned_invitations(loaded),
        until=answer_by(loaded.call, local_today()),
        no_invitations=overview.why_no_invitations(loaded),
        unfinished=overview.why_unfinished(loaded),
        keys=[one.key for one in loaded.lineup],
        has_escort=has_escort(loaded.proposal),
        event=overview.entered_event(row),
        targets=overview.target_events(row) if row.finished_at and row.preset.event else [],
        is_meant_for=overview.is_meant_for,
        is_open=calls.takes_applications(row),
    )


@blueprint.route("/<int:call_id>/settings", methods=["GET", "POST"])
@for_officers
def settings(call_id: int) -> ResponseReturnValue:
    row = calls.call_by_id(call_id)
    form = forms.CallSettingsForm.of(row, operations.settings_of(row), sources.choices(row))
    if form.saved_by(
        lambda: operations.change_call(current_actor(), call_id, form.values(), form.opened.data or ""), _("Saved.")
    ):
        return redirect(url_for(".call", call_id=call_id))
    events = sources.events_of(row.preset, row.nominate_by, sources.championships(), row.sources)
    return render_template("selections/settings.html", call=row, form=form, events=events), 400 if form.errors else 200


@blueprint.post("/<int:call_id>/invite")
@for_officers
def invite(call_id: int) -> ResponseReturnValue:
    if sent := tried(lambda: invitations.invite(current_actor(), call_id, sent_values("key", str), seen())):
        notify(ngettext("%(num)s invitation is made.", "%(num)s invitations are made.", sent.value))
    return redirect(url_for(".call", call_id=call_id))


@blueprint.post("/<int:call_id>/boards")
@for_officers
def boards(call_id: int) -> ResponseReturnValue:
    keys = sent_values("board", str)
    return _done(lambda: operations.order_boards(current_actor(), call_id, keys), _("Saved."), call_id)


@blueprint.post("/<int:call_id>/finish")
@for_officers
def finish(call_id: int) -> ResponseReturnValue:
    return _done(lambda: operations.finish(current_actor(), call_id, seen()), _("The selection is published."), call_id)


@blueprint.post("/<int:call_id>/reopen")
@for_officers
def reopen(call_id: int) -> ResponseReturnValue:
    return _done(lambda: operations.reopen(current_actor(), call_id), _("The selection is open again."), call_id)


@blueprint.post("/<int:call_id>/delete")
@for_officers
def delete(call_id: int) -> ResponseReturnValue:
    deleted = tried(lambda: operations.delete_call(current_actor(), call_id), _("The call is deleted."))
    return redirect(url_for("selections.index") if deleted else url_for(".call", call_id=call_id))


@blueprint.post("/<int:call_id>/enter")
@for_officers
def enter(call_id: int) -> ResponseReturnValue:
    done = _("The selection is entered. Check the days of the rounds.")
    if entered := tried(lambda: entering.enter(current_actor(), call_id, sent_value("event", int), seen()), done):
        return redirect(url_for("organise.event", event_id=entered.value))
    return redirect(url_for(".call", call_id=call_id))


@blueprint.route("/<int:call_id>/add", methods=["GET", "POST"])
@for_officers
def add(call_id: int) -> ResponseReturnValue:
    loaded, query = load_call(calls.call_by_id(call_id)), request.args.get("q", "")[:100]
    form = forms.CandidateForm(who=request.args.get("member"), applied_on=local_today())
    form.offer(loaded.row, list(loaded.call.regions))

    def save() -> str:
        criterion, _slash, region = (form.criterion.data or "").partition("/")
        given: dict[str, Any] = form.texts("motivation", "email") | {"applied_on": form.applied_on.data}
        return candidates.add_candidate(
            current_actor(), call_id, form.who.data or "", criterion, region=region, **given
        )

    if added := form.saved_by(save, _("Saved.")):
        return redirect(url_for(".candidate", call_id=call_id, candidate_key=added.value))
    page = render_template(
        "selections/add.html",
        call=loaded.row,
        form=form,
        query=query,
        found=calls.members_named(query, for_public=False),
        chosen=None if loaded.row.preset.teams else calls.member(form.who.data or ""),
        teams=sorted({one.name for one in loaded.call.candidates}),
    )
    return page, 400 if form.errors else 200


@blueprint.route(CANDIDATE, methods=["GET", "POST"])
@for_officers
def candidate(call_id: int, candidate_key: str) -> ResponseReturnValue:
    actor, key, loaded = current_actor(), candidate_key, load_call(calls.call_by_id(call_id))
    verdict, row, is_exception = loaded.verdict(key), loaded.rows.get(key), was_sent("board-opened")
    unsent, stored = {"formdata": None}, candidates.exception_of(row)
    recorded = candidates.details_of(row, loaded.people.get(key))
    details = forms.CandidateDetailsForm.of(loaded.row, recorded, **(unsent if is_exception else {}))
    data = stored | {"opened": fingerprint(stored)}
    board = forms.BoardExceptionForm(prefix="board", data=data, **({} if is_exception else unsent))

    def save() -> None:
        if is_exception:
            asked, reason = board.texts("request", "reason").values()
            candidates.set_exception(actor, call_id, key, asked, board.chosen, reason, board.opened.data or "")
        else:
            candidates.set_details(actor, call_id, key, details.values(), details.opened.data or "")

    form = board if is_exception else details
    if form.saved_by(save, _("Saved.")):
        return redirect(request.path)
    page = render_template(
        "selections/candidate.html",
        call=loaded.row,
        loaded=loaded,
        verdict=verdict,
        row=row,
        details=details,
        board=board,
        barred=overview.bar_words(loaded, key),
        games=overview.games_anywhere(loaded, key),
        subject=candidate_subject(call_id, key),
        address=row and urljoin(request.host_url, link("candidate.own", candidate_token=row.token)),
    )
    return page, 400 if form.errors else 200


@blueprint.post(f"{CANDIDATE}/<any(accept, decline):call_answer>")
@for_officers
def reply(call_id: int, candidate_key: str, call_answer: str) -> ResponseReturnValue:
    def record() -> None:
        accepts = call_answer == "accept"
        invitations.record_reply(current_actor(), call_id, candidate_key, accepts=accepts, note=sent_text("note"))

    return _done(record, _("It is recorded."), call_id, candidate_key)


@blueprint.post(f"{CANDIDATE}/extend")
@for_officers
def extend(call_id: int, candidate_key: str) -> ResponseReturnValue:
    def save() -> None:
        if not (until := sent_value("until", date.fromisoformat)):
            raise UserError(_("Give a date."))
        invitations.extend(current_actor(), call_id, candidate_key, until)

    return _done(save, _("Saved."), call_id, candidate_key)


@blueprint.post(f"{CANDIDATE}/clear")
@for_officers
def clear(call_id: int, candidate_key: str) -> ResponseReturnValue:
    done = _("The invitation and its answer are cleared.")
    return _done(lambda: invitations.take_back(current_actor(), call_id, candidate_key), done, call_id, candidate_key)


@blueprint.post(f"{CANDIDATE}/withdraw")
@for_officers
def withdraw(call_id: int, candidate_key: str) -> ResponseReturnValue:
    def save() -> None:
        candidates.withdraw_claim(current_actor(), call_id, candidate_key, nomination=was_sent("nomination"))

    return _done(save, _("Saved."), call_id, candidate_key)


@blueprint.get(f"{CANDIDATE}/photo.jpg")
@for_officers
def photo(call_id: int, candidate_key: str) -> ResponseReturnValue:
    row = load_call(calls.call_by_id(call_id)).rows.get(candidate_key)
    if not (row and row.photo):
        raise NotFoundError(_("No photo was sent."))
    return send_file(BytesIO(b64decode(row.photo)), "image/jpeg")
