"""The administrator finds a person, exports or erases their data, or has them shown by initials."""

from flask import Blueprint, Flask, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response
from werkzeug.utils import secure_filename
from wtforms import BooleanField, TextAreaField
from wtforms.validators import InputRequired

from interclub.core.language import _, lazy_gettext
from interclub.core.users import Role
from interclub.core.web import history
from interclub.core.web.access import current_actor, roles
from interclub.core.web.forms import Form, notify
from interclub.site.privacy.operations import erasing, exporting, initials
from interclub.site.privacy.queries import subjects
from interclub.site.privacy.queries.erasure import preview_erasure

blueprint = Blueprint("privacy", __name__, url_prefix="/admin/people")
blueprint.add_app_template_global(subjects.likely_matches)
for_admin = roles(Role.ADMIN)


class EraseForm(Form):
    other_names = TextAreaField(
        lazy_gettext("Other spellings of the name"),
        description=lazy_gettext(
            "Optional: one whole name on each line, to be masked in texts too. "
            "If the person was erased before, type their name."
        ),
    )
    sure = BooleanField(
        lazy_gettext("I have checked that this is the right person, and I know that this cannot be undone."),
        [InputRequired(lazy_gettext("Tick the box to erase this person."))],
    )


@blueprint.get("/")
@for_admin
def index() -> str:
    text = request.args.get("q", "")
    found = subjects.find(current_actor(), text)
    return render_template("privacy/index.html", text=text, found=found, most=subjects.MAX_FOUND)


@blueprint.get("/<path:data_subject>")
@for_admin
def person(data_subject: str) -> str:
    subject = subjects.subject_of(current_actor(), data_subject)
    members = subject.memberships()
    club = subjects.last_club(subject)
    return render_template(
        "privacy/person.html", subject=subject, by_initials=subjects.has_asked(subject), members=members, club=club
    )


@blueprint.post("/<path:data_subject>/initials")
@for_admin
def show_initials(data_subject: str) -> ResponseReturnValue:
    initials.set_initials(current_actor(), data_subject, wanted=True)
    return redirect(url_for(".person", data_subject=data_subject))


@blueprint.post("/<path:data_subject>/whole-name")
@for_admin
def show_name(data_subject: str) -> ResponseReturnValue:
    initials.set_initials(current_actor(), data_subject, wanted=False)
    return redirect(url_for(".person", data_subject=data_subject))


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
    if form.saved_by(lambda: erasing.erase(actor, key, (form.other_names.data or "").splitlines())):
        notify(_("The person's data is erased."))
        return redirect(url_for(".person", data_subject=key))
    return render_template("privacy/erase.html", form=form, preview=preview_erasure(actor, key))


def install(app: Flask) -> None:
    history.register("person-exported", lazy_gettext("Data exported"))
    history.register("person-erased", lazy_gettext("Data erased"))
    history.register("initials-asked", lazy_gettext("Shown by initials"))
    history.register("initials-ended", lazy_gettext("Shown by the whole name again"))
    app.register_blueprint(blueprint)
