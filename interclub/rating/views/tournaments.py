"""The events and uploads that bear on the rating: accepting an event, and sending in and matching a tournament."""

from flask import Response, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from interclub.core.files.problems import ValidationProblems
from interclub.core.files.reading import MAX_FILE_BYTES, MEGABYTE
from interclub.core.language import _
from interclub.core.web.access import current_actor, uploads
from interclub.core.web.forms import Form, notify, seen, sent_rows, sent_text, tried, was_sent
from interclub.core.web.responses import attachment, flash_notes
from interclub.events.formats.trf import read_trf
from interclub.events.models import event_by_id, load_event
from interclub.events.queries.trf_export import report_file
from interclub.people.models.ratings import rating_lists
from interclub.rating.forms import TournamentForm
from interclub.rating.operations import decisions
from interclub.rating.operations import uploads as upload_operations
from interclub.rating.queries import register
from interclub.rating.queries import tournaments as sources
from interclub.rating.queries.next_list import is_final, next_period, tournament_of
from interclub.rating.queries.public import people
from interclub.rating.queries.returns import return_of_event, return_of_upload
from interclub.rating.views import blueprint, for_officers


@blueprint.route("/desk/tournaments", methods=["GET", "POST"])
@for_officers
@uploads(MAX_FILE_BYTES + MEGABYTE)
def tournaments() -> ResponseReturnValue:
    form, problems = TournamentForm(), ValidationProblems()
    file = form.file.data
    if added := form.saved_by(
        lambda: upload_operations.add(
            current_actor(), read_trf(file.read(), file.filename, problems), form.minutes.value
        )
    ):
        upload_id, held = added.value
        flash_notes(problems.notes)
        if held:
            notify(_("Games that were held already, and stay as they were: %(count)s.", count=held), "warning")
        return redirect(url_for(".tournament", rating_upload=upload_id))
    found = sources.tournaments(next_period(register.current_rules()).reach) if rating_lists() else []
    found.sort(key=lambda one: (one.waits, one.last_day), reverse=True)
    return render_template("rating/tournaments.html", form=form, found=found), 400 if form.errors else 200


@blueprint.route("/desk/events/<int:event_id>", methods=["GET", "POST"])
@for_officers
def event(event_id: int) -> ResponseReturnValue:
    form = Form()
    if form.saved_by(lambda: decisions.accept(current_actor(), event_id, seen=seen()), _("The event is accepted.")):
        return redirect(url_for(".tournaments"))
    row = event_by_id(event_id)
    shown = sources.of_event(row)
    names = people(player for game in shown.games for player in (game.white_id, game.black_id))
    obstacle = sources.why_not_acceptable(row, shown)
    values = {"names": names, "obstacle": obstacle, "registered": return_of_event(event_id)}
    page = render_template("rating/event.html", form=form, row=row, event=shown, **values)
    return page, 400 if form.errors else 200


@blueprint.post("/desk/events/<int:event_id>/refuse")
@for_officers
def refuse(event_id: int) -> ResponseReturnValue:
    tried(lambda: decisions.refuse(current_actor(), event_id), _("The event is left out of the rating."))
    return redirect(url_for(".event", event_id=event_id))


@blueprint.get("/desk/events/<int:event_id>/report.trf")
@for_officers
def event_trf(event_id: int) -> Response:
    row = event_by_id(event_id)
    return attachment(*report_file(row, load_event(row), current_actor()))


@blueprint.route("/desk/tournaments/<rating_upload>", methods=["GET", "POST"])
@for_officers
def tournament(rating_upload: str) -> ResponseReturnValue:
    form, upload = Form(), sources.upload_with(rating_upload)
    typed = sent_rows("player", (player.number for player in upload.players))
    outsiders = was_sent("outsiders")
    if form.saved_by(
        lambda: upload_operations.resolve(current_actor(), rating_upload, typed, rest_are_outsiders=outsiders)
    ):
        notify(_("Saved."))
        return redirect(url_for(".tournament", rating_upload=rating_upload))
    state = tournament_of(upload)
    names = people(player.person_id for player in upload.players)
    shown = {"names": names, "tournament": state, "final": is_final(state), "registered": return_of_upload(upload)}
    page = render_template(
        "rating/tournament.html", form=form, upload=upload, typed=typed, outsiders=outsiders, **shown
    )
    return page, 400 if form.errors else 200


@blueprint.post("/desk/tournaments/<rating_upload>/withdraw")
@for_officers
def withdraw(rating_upload: str) -> ResponseReturnValue:
    reason = sent_text("reason")
    tried(lambda: upload_operations.withdraw(current_actor(), rating_upload, reason), _("The tournament is withdrawn."))
    return redirect(url_for(".tournaments"))


@blueprint.post("/desk/tournaments/<rating_upload>/accept")
@for_officers
def accept_upload(rating_upload: str) -> ResponseReturnValue:
    tried(lambda: decisions.accept_upload(current_actor(), rating_upload, seen=seen()), _("The games are accepted."))
    return redirect(url_for(".tournament", rating_upload=rating_upload))
