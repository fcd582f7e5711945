"""The administrator finds a person, and exports or erases their data."""

from flask import Blueprint, Flask, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response
from werkzeug.utils import secure_filename
from wtforms import BooleanField
from wtforms.validators import InputRequired

from interclub.language import _, lazy_gettext
from interclub.services.privacy import erasing, exporting, subjects
from interclub.store.accounts import Role
from interclub.store.database import db
from interclub.store.people import ClubRow
from interclub.web import history
from interclub.web.access import current_actor, roles
from interclub.web.forms import Form

blueprint = Blueprint("privacy", __name__, url_prefix="/admin/people")
for_admin = roles(Role.ADMIN)


class EraseForm(Form):
    sure = BooleanField(
        lazy_gettext("I have checked that this is the right person, and I know that this cannot be undone."),
        [InputRequired(lazy_gettext("Tick the box to erase this person."))],
    )


@blueprint.get("/")
@for_admin
def index() -> str:
    text = request.args.get("q", "")
    found = subjects.find(current_actor(), text)
    return render_template("privacy/index.html", text=text, found=found, most=subjects.MOST_FOUND)


@blueprint.get("/<path:data_subject>")
@for_admin
def person(data_subject: str) -> str:
    subject = subjects.subject_of(current_actor(), data_subject)
    members = subject.memberships()
    club = db.session.get(ClubRow, members[-1].club_id) if members and members[-1].club_id else None
    return render_template("privacy/person.html", subject=subject, members=members, club=club)


@blueprint.post("/<path:data_subject>/export")
@for_admin
def export(data_subject: str) -> Response:
    response = Response(exporting.export(current_actor(), data_subject), mimetype="application/json")
    response.headers.set("Content-Disposition", "attachment", filename=secure_filename(f"person-{data_subject}.json"))
    response.headers["Cache-Control"] = "no-store"
    return response


@blueprint.route("/<path:data_subject>/erase", methods=["GET", "POST"])
@for_admin
def erase(data_subject: str) -> ResponseReturnValue:
    actor, form = current_actor(), EraseForm()
    key = subjects.subject_of(actor, data_subject).key
    if form.saved_by(lambda: erasing.erase(actor, key)):
        flash(_("The person's data is erased."), "success")
        return redirect(url_for(".person", data_subject=key))
    return render_template("privacy/erase.html", form=form, preview=erasing.preview(actor, key))


def install(app: Flask) -> None:
    history.register("person-exported", lazy_gettext("Data exported"))
    history.register("person-erased", lazy_gettext("Data erased"))
    app.register_blueprint(blueprint)
