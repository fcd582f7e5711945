"""Registering tournaments for the rating, sending their results, and the public list of what was received."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from flask import Response, redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from werkzeug.utils import secure_filename
from wtforms import SelectChoice

from interclub.core.files.problems import ValidationProblems
from interclub.core.files.reading import MAX_FILE_BYTES, MEGABYTE
from interclub.core.language import _, lazy_gettext
from interclub.core.users import Role
from interclub.core.web import history
from interclub.core.web.access import anyone, current_actor, roles, uploads
from interclub.core.web.forms import Form, notify, sent_rows, sent_text, tried, was_sent
from interclub.core.web.paging import page_of
from interclub.core.web.responses import attachment, flash_notes
from interclub.events.formats.trf import read_trf
from interclub.events.models import load_event
from interclub.events.queries.access import organises_for, own_event
from interclub.events.queries.progress import club_names
from interclub.rating.forms import EventReturnForm, ResultsForm, ReturnForm
from interclub.rating.operations import returns as operations
from interclub.rating.queries import returns as queries
from interclub.rating.queries.next_list import is_final, tournament_of
from interclub.rating.queries.public import people
from interclub.rating.queries.return_reports import return_report
from interclub.rating.queries.tournaments import of_event
from interclub.rating.views import blueprint, for_officers
from interclub.rules.common.time_control import notation

ORGANISERS = (Role.ORGANISER, Role.CLUB, Role.RTN)
for_organisers, for_both = roles(*ORGANISERS), roles(*ORGANISERS, Role.RATINGS)
ONE = "/returns/<int:return_id>"

LABELS = {
    "name": lazy_gettext("Name"),
    "days": lazy_gettext("Dates"),
    "arbiter": lazy_gettext("Chief arbiter"),
    "time_control": lazy_gettext("Time control"),
    "youth": lazy_gettext("A youth championship"),
    "responsible": lazy_gettext("Responsible person"),
    "fide_rated": lazy_gettext("Also rated by FIDE"),
    "games": lazy_gettext("Games"),
    "reason": lazy_gettext("Reason"),
}
ACTIONS = {
    "return.registered": lazy_gettext("Registered for the rating"),
    "return.corrected": lazy_gettext("Registration corrected"),
    "return.sent": lazy_gettext("Results sent"),
    "return.replaced": lazy_gettext("Results replaced"),
    "return.matched": lazy_gettext("Players matched"),
    "return.received": lazy_gettext("Results received"),
    "return.accepted": lazy_gettext("Results accepted for the rating"),
    "return.sent-back": lazy_gettext("Results sent back"),
    "return.acknowledged": lazy_gettext("Results received by another way"),
    "return.unacknowledged": lazy_gettext("Receipt taken back"),
    "return.cancelled": lazy_gettext("Registration cancelled"),
    "return.restored": lazy_gettext("Registration restored"),
    "rating.corrected": lazy_gettext("Registration corrected"),
    "rating.cancelled": lazy_gettext("Registration cancelled"),
    "rating.restored": lazy_gettext("Registration restored"),
    "rating.upload-accepted": lazy_gettext("Results accepted for the rating"),
}


def _describe(values: Mapping[str, Any]) -> dict[str, str]:
    words = {key: (_("Yes") if value else _("No")) for key, value in values.items() if isinstance(value, bool)}
    return history.labelled(**LABELS, day=_("Date"))({**values, **words})


for _action, _title in ACTIONS.items():
    history.register(_action, _title, _describe)


@blueprint.get("/received")
@anyone
def receipts() -> str:
    page = page_of(queries.listing())
    others = queries.other_uploads() if page.number == 1 else ()
    return render_template(
        "rating/returns/receipts.html", page=page, found=queries.described(page.items), others=others
    )


@blueprint.get("/returns")
@for_both
def returns() -> str:
    actor = current_actor()
    page, organises = page_of(queries.listing(actor)), actor.has(*ORGANISERS)
    values = {"found": queries.described(page.items), "events": queries.unregistered_events(actor) if organises else ()}
    return render_template("rating/returns/index.html", page=page, organises=organises, **values)


@blueprint.route("/returns/new", methods=["GET", "POST"])
@for_organisers
def register_tournament() -> ResponseReturnValue:
    actor, form = current_actor(), ReturnForm()
    federation = [SelectChoice("", _("The {organiser}"))] if organises_for(actor, None) else []
    form.club.choices = [*federation, *(SelectChoice(str(key), name) for key, name in club_names(actor).items())]
    if made := form.saved_by(
        lambda: operations.register(
            actor, form.club.data, form.particulars(), form.responsible.data or "", fide_rated=form.fide_rated.data
        ),
        _("The tournament is registered."),
    ):
        return _to(made.value)
    return render_template("rating/returns/form.html", form=form, one=None), 400 if form.errors else 200


@blueprint.route("/returns/events/<int:event_id>", methods=["GET", "POST"])
@for_organisers
def register_event(event_id: int) -> ResponseReturnValue:
    actor, form = current_actor(), EventReturnForm()
    row = own_event(actor, event_id)
    if held := queries.return_of_event(event_id):
        return _to(held.id)
    if made := form.saved_by(
        lambda: operations.register_event(
            actor, event_id, form.responsible.data or "", fide_rated=form.fide_rated.data
        ),
        _("The tournament is registered."),
    ):
        return _to(made.value)
    event = load_event(row)
    values = {"about": queries.event_particulars(row, event), "gaps": queries.event_gaps(event)}
    page = render_template("rating/returns/event.html", form=form, row=row, event=event, **values)
    return page, 400 if form.errors else 200


@blueprint.route(f"{ONE}/edit", methods=["GET", "POST"])
@for_both
def edit_return(return_id: int) -> ResponseReturnValue:
    actor = current_actor()
    one = queries.own_return(actor, return_id)
    stored = {"responsible": one.row.responsible, "fide_rated": one.row.fide_rated}
    if one.event or not one.about.time_control:
        form = EventReturnForm(data=stored)
    else:
        typed = {"days": "\n".join(map(str, one.about.days)), "time_control": notation(one.about.time_control)}
        form = ReturnForm(data=stored | asdict(one.about) | typed)
        del form.club
    if form.saved_by(
        lambda: operations.correct(
            actor, return_id, form.particulars(), form.responsible.data or "", fide_rated=form.fide_rated.data
        ),
        _("Saved."),
    ):
        return _to(return_id)
    return render_template("rating/returns/form.html", form=form, one=one), 400 if form.errors else 200


@blueprint.route(ONE, methods=["GET", "POST"])
@for_both
@uploads(MAX_FILE_BYTES + MEGABYTE)
def tournament_return(return_id: int) -> ResponseReturnValue:
    actor, form, problems = current_actor(), ResultsForm(), ValidationProblems()
    queries.own_return(actor, return_id)
    file = form.file.data
    if sent := form.saved_by(
        lambda: operations.send_file(actor, return_id, read_trf(file.read(), file.filename, problems)),
        _("The file is stored."),
    ):
        flash_notes(problems.notes)
        if sent.value:
            notify(_("Games that were held already, and stay as they were: %(count)s.", count=sent.value), "warning")
        return _to(return_id)
    return _page(return_id, form), 400 if form.errors else 200


@blueprint.post(f"{ONE}/players")
@for_both
def return_players(return_id: int) -> ResponseReturnValue:
    actor = current_actor()
    upload = queries.own_return(actor, return_id).row.upload
    typed, outsiders = (
        sent_rows("player", (one.number for one in upload.players) if upload else ()),
        was_sent("outsiders"),
    )
    if tried(lambda: operations.give_numbers(actor, return_id, typed, rest_are_outsiders=outsiders), _("Saved.")):
        return _to(return_id)
    return _page(return_id, ResultsForm(formdata=None), typed, outsiders), 400


def _page(return_id: int, form: Form, typed: Mapping[int, str] | None = None, outsiders: bool = False) -> str:
    one = queries.own_return(current_actor(), return_id)
    event, upload = one.row.event, one.row.upload
    results = of_event(event) if event else tournament_of(upload) if upload else None
    return render_template(
        "rating/returns/return.html",
        one=one,
        form=form,
        results=results,
        has_results=queries.has_results(one),
        gaps=queries.gaps_of(one),
        final=bool(upload and results and is_final(results)),
        names=people(player.person_id for player in upload.players) if upload else {},
        typed=typed or {},
        outsiders=outsiders,
    )


@blueprint.post(f"{ONE}/cancel")
@for_both
def cancel_return(return_id: int) -> ResponseReturnValue:
    tried(
        lambda: operations.cancel(current_actor(), return_id, sent_text("reason")), _("The registration is cancelled.")
    )
    return _to(return_id)


@blueprint.post(f"{ONE}/restore")
@for_both
def restore_return(return_id: int) -> ResponseReturnValue:
    tried(lambda: operations.restore(current_actor(), return_id), _("The registration is restored."))
    return _to(return_id)


@blueprint.post(f"{ONE}/receipt")
@for_officers
def acknowledge_return(return_id: int) -> ResponseReturnValue:
    tried(lambda: operations.acknowledge(current_actor(), return_id, received=was_sent("received")), _("Saved."))
    return _to(return_id)


@blueprint.get(f"{ONE}/national.trf")
@for_both
def national_return(return_id: int) -> Response:
    return _report(return_id, fide=False)


@blueprint.get(f"{ONE}/fide.trf")
@for_both
def fide_return(return_id: int) -> Response:
    return _report(return_id, fide=True)


def _report(return_id: int, *, fide: bool) -> Response:
    one = queries.own_return(current_actor(), return_id)
    name = f"{secure_filename(one.about.name) or return_id}-{'fide' if fide else 'national'}.trf"
    return attachment(return_report(one, fide=fide), "text/plain", name)


def _to(return_id: int) -> ResponseReturnValue:
    return redirect(url_for(".tournament_return", return_id=return_id))
