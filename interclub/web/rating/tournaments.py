"""Sending in a tournament, matching its players, and withdrawing it."""

from flask import flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import select

from interclub.formats.files import MAX_FILE_BYTES, MEGABYTE
from interclub.formats.trf import read_trf
from interclub.language import _
from interclub.services.public.ratings import people
from interclub.services.rating import uploads as service
from interclub.store.rating import RatingUpload
from interclub.web.access import current_actor, uploads
from interclub.web.forms import Form, tried
from interclub.web.paging import page_of
from interclub.web.rating.blueprint import blueprint, for_officers
from interclub.web.rating.forms import TournamentForm


@blueprint.route("/desk/tournaments", methods=["GET", "POST"])
@for_officers
@uploads(MAX_FILE_BYTES + MEGABYTE)
def tournaments() -> ResponseReturnValue:
    form, added = TournamentForm(), []

    def save() -> None:
        trf = read_trf(form.file.data.read(), form.file.data.filename)
        added.append(service.add(current_actor(), trf, form.minutes.value))

    if form.saved_by(save):
        upload_id, held = added[0]
        if held:
            flash(_("Games that were held already, and stay as they were: %(count)s.", count=held), "warning")
        return redirect(url_for(".tournament", rating_upload=upload_id))
    page = page_of(select(RatingUpload).order_by(RatingUpload.last_day.desc(), RatingUpload.id))
    return render_template("rating/tournaments.html", form=form, page=page), 400 if form.errors else 200


@blueprint.route("/desk/tournaments/<rating_upload>", methods=["GET", "POST"])
@for_officers
def tournament(rating_upload: str) -> ResponseReturnValue:
    form, upload = Form(), service.upload_with(rating_upload)
    fields = {player.number: f"player-{player.number}" for player in upload.players}
    typed = {number: request.form[name] for number, name in fields.items() if name in request.form}
    outsiders = "outsiders" in request.form
    if form.saved_by(lambda: service.resolve(current_actor(), rating_upload, typed, rest_are_outsiders=outsiders)):
        flash(_("Saved."), "success")
        return redirect(url_for(".tournament", rating_upload=rating_upload))
    shown = {"names": people(player.person_id for player in upload.players), "counted": service.is_counted(upload)}
    page = render_template(
        "rating/tournament.html", form=form, upload=upload, typed=typed, outsiders=outsiders, **shown
    )
    return page, 400 if form.errors else 200


@blueprint.post("/desk/tournaments/<rating_upload>/withdraw")
@for_officers
def withdraw(rating_upload: str) -> ResponseReturnValue:
    tried(lambda: service.withdraw(current_actor(), rating_upload), _("The tournament is withdrawn."))
    return redirect(url_for(".tournaments"))
