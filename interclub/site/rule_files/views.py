"""A league's own rulebooks, event presets and rating numbers, for the RTN and the administrator."""

from io import BytesIO

from flask import Blueprint, Flask, redirect, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue

from interclub.core.language import _
from interclub.core.rule_files import RATING_NAME, RuleFileKind, built_in
from interclub.core.web import history
from interclub.core.web.access import current_actor, roles
from interclub.core.web.forms import Form, notify, seen
from interclub.site.rule_files import labels, operations, queries
from interclub.site.rule_files.forms import AddForm, RuleFileForm

blueprint = Blueprint("rule_files", __name__, url_prefix="/rule-files")
for_keepers = roles(*operations.KEEPERS)
ONE = f"/<any({', '.join(RuleFileKind)}):file_kind>/<file_name>"


@blueprint.route("/", methods=["GET", "POST"])
@for_keepers
def index() -> ResponseReturnValue:
    form = AddForm()

    def add() -> None:
        operations.save(current_actor(), *form.chosen(), form.file.data.read(), may_hide=form.may_hide.data)

    if form.saved_by(add):
        return _done(_("Saved."))
    return _page(form)


@blueprint.get(f"{ONE}.toml")
@for_keepers
def download(file_kind: str, file_name: str) -> ResponseReturnValue:
    """With `?built-in`, the one that a file of the league's hides."""
    read = queries.built_in_text if "built-in" in request.args else queries.text_in_use
    content = BytesIO(read(RuleFileKind(file_kind), file_name).encode())
    return send_file(content, "application/toml", as_attachment=True, download_name=f"{file_name}.toml")


@blueprint.post(f"{ONE}/replace")
@for_keepers
def replace(file_kind: str, file_name: str) -> ResponseReturnValue:
    form, kind = RuleFileForm(), RuleFileKind(file_kind)
    if form.saved_by(lambda: operations.save(current_actor(), kind, file_name, form.file.data.read(), seen())):
        return _done(_("%(name)s is replaced. What was made with the earlier file keeps its rules.", name=file_name))
    return _page(AddForm(formdata=None), refused=form)


@blueprint.post(f"{ONE}/remove")
@for_keepers
def remove(file_kind: str, file_name: str) -> ResponseReturnValue:
    form = Form()
    if form.saved_by(lambda: operations.remove(current_actor(), RuleFileKind(file_kind), file_name, seen())):
        return _done(_("The file is removed."))
    return _page(AddForm(formdata=None), refused=form)


@blueprint.post("/rating/<file_name>/use")
@for_keepers
def use_rating(file_name: str) -> ResponseReturnValue:
    """A built-in set of numbers becomes the league's own."""
    form, kind = Form(), RuleFileKind.RATING
    text = queries.built_in_text(kind, file_name)
    if form.saved_by(lambda: operations.save(current_actor(), kind, RATING_NAME, text, seen())):
        return _done(_("%(name)s is replaced. What was made with the earlier file keeps its rules.", name=file_name))
    return _page(AddForm(formdata=None), refused=form)


def _done(message: str) -> ResponseReturnValue:
    notify(message)
    return redirect(url_for(".index"))


def _page(form: AddForm, refused: Form | None = None) -> ResponseReturnValue:
    sections = [(kind, queries.listed(kind), list(built_in(kind))) for kind in RuleFileKind]
    problems = (
        [problem for problems in refused.errors.values() for problem in problems] if refused else form.form_errors
    )
    shown = {
        "sections": sections,
        "problems": problems,
        "subject": operations.SUBJECT,
        "ratings": queries.rating_sets(),
    }
    return render_template("rule_files/index.html", form=form, **shown), 400 if problems or form.errors else 200


def install(app: Flask) -> None:
    for action, title in labels.ACTIONS.items():
        history.register(action, title, labels.describe)
    app.register_blueprint(blueprint)
