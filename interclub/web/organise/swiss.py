"""What only a Swiss has: its report file, in and out, and the change to a round robin."""

from flask import Response, flash, redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from flask_wtf.file import FileField, FileRequired
from wtforms import SelectChoice, SelectField

from interclub import clock
from interclub.formats.files import MEGABYTE
from interclub.language import _, lazy_gettext
from interclub.services.events.small_field import play_as_round_robin
from interclub.services.events.trf_import import import_trf
from interclub.web import history
from interclub.web.access import current_actor, uploads
from interclub.web.events.swiss import report_file
from interclub.web.forms import Form, optional_id
from interclub.web.organise.blueprint import blueprint, for_organisers, opened
from interclub.web.organise.creating import host_choices

history.register("event.made-round-robin", lazy_gettext("Changed to a round robin"))


class TrfForm(Form):
    file = FileField(lazy_gettext("Tournament report (TRF)"), [FileRequired()])
    # The service refuses a club that was not offered.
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
    actor, form, made = current_actor(), TrfForm(), []
    form.club.choices = host_choices(actor)

    def save() -> None:
        file, edition = form.file.data, form.edition.data or None
        made.append(import_trf(actor, file.read(), file.filename, form.club.data, clock.now().date(), edition).id)

    if form.saved_by(save):
        flash(_("The tournament is imported. Check its settings before you pair a round."))
        return redirect(url_for(".event", event_id=made[0]))
    return render_template("organise/from_trf.html", form=form)


@blueprint.get("/<int:event_id>/report.trf")
@for_organisers
def trf(event_id: int) -> Response:
    return report_file(*opened(event_id), private=True)


@blueprint.post("/<int:event_id>/round-robin")
@for_organisers
def to_round_robin(event_id: int) -> ResponseReturnValue:
    play_as_round_robin(current_actor(), event_id)
    flash(_("This event is now a round robin."))
    return redirect(url_for(".event", event_id=event_id))
