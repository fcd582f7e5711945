"""The register of arbiters, an arbiter's file, and its dossier."""

from collections.abc import Mapping
from datetime import date
from typing import Any

from flask import Blueprint, Flask, redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from wtforms import SelectChoice

from interclub.core.language import _, figures, lazy_gettext
from interclub.core.users import Role
from interclub.core.web.access import current_actor, for_rtn, roles
from interclub.core.web.forms import Form, sent_value, tried, was_sent
from interclub.core.web.history import register
from interclub.core.web.parts import needs
from interclub.core.web.pdf_responses import pdf_response
from interclub.grades import forms, labels, operations, queries
from interclub.grades.models import OutsideKind
from interclub.rules.league.grades import ArbiterGrade, GradeStep
from interclub.rules.league.rulebook import Part
from interclub.seasons.zones import local_today

blueprint = Blueprint("grades", __name__, url_prefix="/arbiters")
needs(Part.GRADES)(blueprint)
for_arbiters = roles(Role.ARBITER, Role.RTN)


def _described(values: Mapping[str, Any]) -> dict[str, str]:
    yes_or_no = {True: _("Yes"), False: _("No")}.get
    words: dict[str, tuple[str, Any]] = {
        "grade": (_("Grade"), lambda value: labels.grade_name(ArbiterGrade(value))),
        "step": (_("Application"), lambda value: labels.step_name(GradeStep(value))),
        "day": (_("Date"), lambda value: figures.day(date.fromisoformat(value))),
        "note": (_("Note"), str),
        "work": (_("Name"), str),
        "kind": (_("Kind of event"), lambda value: labels.outside_kinds().get(value, _("League"))),
        "size": (_("Players or matches"), str),
        "chief": (_("As chief arbiter"), yes_or_no),
        "rated": (_("Rated"), yes_or_no),
        "average": (_("Average FIDE rating"), str),
        "postal": (_("Postal address"), str),
    }
    return {label: show(values[key]) for key, (label, show) in words.items() if values.get(key) is not None}


register("grade-recorded", lazy_gettext("Grade recorded"), _described)
register("grade-removed", lazy_gettext("Grade removed"), _described)
register("grade-step", lazy_gettext("Step of an application"), _described)
register("grade-step-undone", lazy_gettext("Step of an application undone"), _described)
register("outside-work-entered", lazy_gettext("Work from outside entered"), _described)
register("outside-work-removed", lazy_gettext("Work from outside removed"), _described)
register("arbiter-address", lazy_gettext("Address changed"), _described)


@blueprint.get("/")
@for_rtn
def index() -> str:
    return render_template("grades/index.html", files=queries.register())


@blueprint.get("/<int:arbiter_id>/")
@for_arbiters
def file(arbiter_id: int) -> str:
    return render_template("grades/file.html", file=queries.own_file(current_actor(), arbiter_id))


@blueprint.get("/<int:arbiter_id>/dossier.pdf")
@for_arbiters
def dossier(arbiter_id: int) -> ResponseReturnValue:
    found = queries.own_file(current_actor(), arbiter_id)
    return pdf_response("grades/dossier.html", f"dossier-{found.user.name or arbiter_id}.pdf", file=found)


@blueprint.route("/<int:arbiter_id>/grade", methods=["GET", "POST"])
@for_rtn
def grade(arbiter_id: int) -> ResponseReturnValue:
    form = forms.GradeForm()
    form.offer_grades()

    def save() -> None:
        chosen = ArbiterGrade(form.grade.data)
        operations.record_grade(current_actor(), arbiter_id, chosen, form.since.value, form.note.data or "")

    hint = _(
        "For a grade that a regional federation or FIDE has given, or one from before this register. "
        "A new grade A comes from an application. Record a grade again to correct its date."
    )
    return _form_page(arbiter_id, form, save, _("Record a grade"), hint)


@blueprint.route("/<int:arbiter_id>/application", methods=["GET", "POST"])
@for_rtn
def step(arbiter_id: int) -> ResponseReturnValue:
    found, form = queries.own_file(current_actor(), arbiter_id), forms.GradeStepForm(day=local_today().isoformat())
    form.step.choices = [SelectChoice(one.value, labels.step_name(one)) for one in found.next_steps]

    def save() -> None:
        chosen = GradeStep(form.step.data)
        operations.take_step(current_actor(), arbiter_id, chosen, form.day.value, form.reason.data or "")

    title = _("Application: %(grade)s", grade=labels.grade_name(found.wanted))
    return _form_page(arbiter_id, form, save, title, _("The arbiter gets a mail."))


@blueprint.post("/<int:arbiter_id>/apply")
@for_arbiters
def apply(arbiter_id: int) -> ResponseReturnValue:
    chosen = GradeStep.WITHDRAWN if was_sent("withdraw") else GradeStep.APPLIED
    tried(lambda: operations.take_step(current_actor(), arbiter_id, chosen), labels.step_name(chosen))
    return _to_file(arbiter_id)


@blueprint.post("/<int:arbiter_id>/undo")
@for_rtn
def undo(arbiter_id: int) -> ResponseReturnValue:
    name, operation = ("grade", operations.remove_grade) if was_sent("grade") else ("step", operations.undo_step)
    tried(lambda: operation(current_actor(), arbiter_id, sent_value(name, int) or 0), _("Saved."))
    return _to_file(arbiter_id)


@blueprint.route("/<int:arbiter_id>/address", methods=["GET", "POST"])
@for_arbiters
def address(arbiter_id: int) -> ResponseReturnValue:
    form = forms.ArbiterAddressForm(address=queries.own_file(current_actor(), arbiter_id).address)

    def save() -> None:
        operations.set_address(current_actor(), arbiter_id, form.address.data or "")

    return _form_page(arbiter_id, form, save, _("Postal address"))


@blueprint.route("/<int:arbiter_id>/outside/<any(event, matches):outside_kind>", methods=["GET", "POST"])
@blueprint.route("/<int:arbiter_id>/outside/<int:outside_id>", methods=["GET", "POST"])
@for_arbiters
def outside(arbiter_id: int, outside_kind: str = "", outside_id: int | None = None) -> ResponseReturnValue:
    found = queries.own_file(current_actor(), arbiter_id)
    row = None if outside_id is None else found.outside_entry(outside_id)
    if row and was_sent("remove"):
        tried(lambda: operations.remove_outside(current_actor(), arbiter_id, row.id), _("Saved."))
        return _to_file(arbiter_id)
    form: forms.OutsideMatchesForm | forms.OutsideEventForm
    if outside_kind == "matches" or (row and row.kind is OutsideKind.LEAGUE):
        form, title = (
            forms.OutsideMatchesForm(data=forms.as_typed(row) if row else None),
            _("League matches from outside"),
        )
    else:
        form, title = forms.OutsideEventForm(data=forms.as_typed(row) if row else None), _("An event from outside")
        form.offer_kinds()

    def save() -> None:
        operations.enter_outside(current_actor(), arbiter_id, form.work(), outside_id)

    hint = _(
        "Only for work that the file does not list yet. The dossier marks it, so that the commission can check it."
    )
    return _form_page(arbiter_id, form, save, title, hint, removable=row is not None)


def _form_page(
    arbiter_id: int, form: Form, save: Any, title: str, hint: str = "", *, removable: bool = False
) -> ResponseReturnValue:
    found = queries.own_file(current_actor(), arbiter_id)
    if form.saved_by(save, _("Saved.")):
        return _to_file(arbiter_id)
    page = render_template("grades/form.html", file=found, form=form, title=title, hint=hint, removable=removable)
    return page, 400 if form.errors else 200


def _to_file(arbiter_id: int) -> ResponseReturnValue:
    return redirect(url_for(".file", arbiter_id=arbiter_id))


def install(app: Flask) -> None:
    app.jinja_env.globals.update(grade_words=labels)
    app.register_blueprint(blueprint)
