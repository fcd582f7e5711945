"""Writing a circular, and reading those that were sent."""

from flask import Blueprint, redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from wtforms import SelectChoice

from interclub.core.language import _
from interclub.core.users import Role
from interclub.core.web.access import current_actor, for_captains, for_rtn, own_club
from interclub.core.web.forms import notify, was_sent
from interclub.core.web.paging import page_of
from interclub.errors import ForbiddenError
from interclub.league.disputes.forms import CircularForm
from interclub.league.disputes.operations.circulars import send
from interclub.league.disputes.queries.circulars import audience, checked, division_names, running_season
from interclub.league.models.disputes import circular_by_id, circulars

blueprint = Blueprint("circulars", __name__)


@blueprint.get("/desk/circulars")
@for_rtn
def index() -> str:
    return render_template("disputes/circulars.html", club=None, page=page_of(circulars()))


@blueprint.get("/me/clubs/<club:club_id>/circulars")
@for_captains
def club(club_id: int) -> str:
    return render_template("disputes/circulars.html", club=own_club(club_id), page=page_of(circulars(club_id)))


@blueprint.route("/desk/circulars/new", methods=["GET", "POST"])
@for_rtn
def write() -> ResponseReturnValue:
    """It is sent only to the recipients whose number was on the page."""
    form, season, to = CircularForm(), running_season(), None
    names = division_names(season) if season else {}
    form.divisions.choices = [
        SelectChoice(str(key), _("{Division} %(name)s", name=name)) for key, name in names.items()
    ]
    texts, divisions = form.texts("title", "body"), form.divisions.data or []
    if form.saved_by(lambda: (checked(**texts), audience(divisions))):
        to = audience(divisions)
        shown = f"{' '.join(to.divisions)}:{len(to.users)}"
        if was_sent("send") and form.shown.data == shown:
            row = send(current_actor(), **texts, divisions=divisions)
            notify(_("The circular is in the outbox."))
            return redirect(url_for(".read", circular_id=row.id))
        form.shown.data = shown
    return render_template("disputes/write_circular.html", form=form, audience=to)


@blueprint.get("/circulars/<int:circular_id>")
@for_captains
def read(circular_id: int) -> str:
    actor, row = current_actor(), circular_by_id(circular_id)
    club_id = min(actor.clubs() & {addressee.club_id for addressee in row.addressees}, default=None)
    if club_id is None and not actor.has(Role.RTN):
        raise ForbiddenError(_("This circular went to other clubs."))
    return render_template("disputes/circular.html", circular=row, club_id=club_id)
