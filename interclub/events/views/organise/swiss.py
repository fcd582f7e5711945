"""What only a Swiss has: its report file, in and out, and the change to a round robin."""

from flask import Response, redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from flask_wtf.file import FileField, FileRequired
from wtforms import SelectChoice, SelectField

from interclub.core.files.problems import ValidationProblems
from interclub.core.files.reading import MEGABYTE
from interclub.core.language import _, lazy_gettext
from interclub.core.web import history
from interclub.core.web.access import current_actor, uploads
from interclub.core.web.forms import Form, notify, optional_id
from interclub.core.web.responses import attachment, flash_notes
from interclub.events.operations.configuring import play_as_round_robin
from interclub.events.operations.trf_import import import_trf
from interclub.events.queries.trf_export import report_file, sees_births
from interclub.events.views.organise import blueprint, for_organisers, opened
from interclub.events.views.organise.creating import host_choices
from interclub.seasons.zones import local_today

blueprint.add_app_template_global(sees_births)
history.register("event.made-round-robin", lazy_gettext("Changed to a round robin"))


class TrfForm(Form):
    file = FileField(lazy_gettext("Tournament report (TRF)"), [FileRequired()])
    # The operation refuses a club that was not offered.
    club = SelectField(lazy_gettext("Organised for"), coerce=optional_id, validate_choice=False)
    edition = SelectField(
        lazy_gettext("Edition of the Dutch rules"),
        choices=[
            SelectChoice("", lazy_gettext("As the file says, or else 2026")),
            SelectChoice("2026", "2026"),
            SelectChoice("2017", "2017"),
        ],
        default="",
    )


@blueprint.route("/import", methods=["GET", "POST"])
@uploads(2 * MEGABYTE)
@for_organisers
def from_trf() -> ResponseReturnValue:
    actor, form, problems = current_actor(), TrfForm(), ValidationProblems()
    form.club.choices = host_choices(actor)

    def save() -> int:
        file, edition = form.file.data, form.edition.data or None
        today = local_today()
        return import_trf(actor, file.read(), file.filename, form.club.data, today, edition, problems).id

    if made := form.saved_by(save):
        notify(_("The tournament is imported. Check its settings before you pair a round."), "info")
        flash_notes(problems.notes)
        return redirect(url_for(".event", event_id=made.value))
    return render_template("events/organise/from_trf.html", form=form)


@blueprint.get("/<int:event_id>/report.trf")
@for_organisers
def trf(event_id: int) -> Response:
    return attachment(*report_file(*opened(event_id), current_actor()))


@blueprint.post("/<int:event_id>/round-robin")
@for_organisers
def to_round_robin(event_id: int) -> ResponseReturnValue:
    play_as_round_robin(current_actor(), event_id)
    notify(_("This event is now a round robin."), "info")
    return redirect(url_for(".event", event_id=event_id))
