"""Writing a circular, and reading those that were sent."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import SelectChoice

from interclub.errors import ForbiddenError, NotFoundError
from interclub.language import _
from interclub.services.disputes import circulars as service
from interclub.store.accounts import Role
from interclub.store.database import db
from interclub.store.disputes import CircularRow, circulars
from interclub.web.access import current_actor, for_captains, for_rtn, own_club
from interclub.web.disputes.forms import CircularForm
from interclub.web.paging import page_of

blueprint = Blueprint("circulars", __name__)


@blueprint.get("/desk/circulars")
@for_rtn
def index() -> str:
    return render_template("disputes/circulars.html", club=None, page=page_of(circulars()))


@blueprint.get("/me/clubs/<int:club_id>/circulars")
@for_captains
def club(club_id: int) -> str:
    return render_template("disputes/circulars.html", club=own_club(club_id), page=page_of(circulars(club_id)))


@blueprint.route("/desk/circulars/new", methods=["GET", "POST"])
@for_rtn
def write() -> ResponseReturnValue:
    """It is sent only to the recipients whose number was on the page."""
    form, season, audience = CircularForm(), service.running_season(), None
    names = service.division_names(season) if season else {}
    form.divisions.choices = [SelectChoice(str(key), _("Division %(name)s", name=name)) for key, name in names.items()]
    texts, divisions = form.texts("title", "body"), form.divisions.data or []
    if form.saved_by(lambda: (service.checked(**texts), service.audience(divisions))):
        audience = service.audience(divisions)
        shown = f"{' '.join(audience.divisions)}:{len(audience.users)}"
        if "send" in request.form and form.shown.data == shown:
            row = service.send(current_actor(), **texts, divisions=divisions)
            flash(_("The circular is in the outbox."), "success")
            return redirect(url_for(".read", circular_id=row.id))
        form.shown.data = shown
    return render_template("disputes/write_circular.html", form=form, audience=audience)


@blueprint.get("/circulars/<int:circular_id>")
@for_captains
def read(circular_id: int) -> str:
    actor, row = current_actor(), db.session.get(CircularRow, circular_id)
    if row is None:
        raise NotFoundError(_("There is no such circular."))
    club_id = min(actor.clubs() & {addressee.club_id for addressee in row.addressees}, default=None)
    if club_id is None and not actor.has(Role.RTN):
        raise ForbiddenError(_("This circular went to other clubs."))
    return render_template("disputes/circular.html", circular=row, club_id=club_id)
