"""Listing, adding, replacing, downloading and removing them."""

from io import BytesIO

from flask import Blueprint, flash, redirect, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue

from interclub.language import _
from interclub.services.rule_files import changing, listing
from interclub.services.rule_files.holdings import built_in, holdings
from interclub.store.rule_files import Kind
from interclub.web.access import current_actor, roles
from interclub.web.forms import Form
from interclub.web.rule_files.forms import AddForm, FileForm

blueprint = Blueprint("rule_files", __name__, url_prefix="/rule-files")
for_keepers = roles(*changing.KEEPERS)
ONE = f"/<any({', '.join(Kind)}):file_kind>/<file_name>"


@blueprint.route("/", methods=["GET", "POST"])
@for_keepers
def index() -> ResponseReturnValue:
    form = AddForm()
    if form.saved_by(lambda: changing.save(current_actor(), *form.chosen(), form.file.data.read())):
        return _done(_("Saved."))
    return _page(form)


@blueprint.get(f"{ONE}.toml")
@for_keepers
def download(file_kind: str, file_name: str) -> ResponseReturnValue:
    """With `?built-in`, the one that a file of the league's hides."""
    read = listing.built_in_text if "built-in" in request.args else listing.text_in_use
    content = BytesIO(read(Kind(file_kind), file_name).encode())
    return send_file(content, "application/toml", as_attachment=True, download_name=f"{file_name}.toml")


@blueprint.post(f"{ONE}/replace")
@for_keepers
def replace(file_kind: str, file_name: str) -> ResponseReturnValue:
    form, kind, seen = FileForm(), Kind(file_kind), request.form.get("seen", "")
    if form.saved_by(lambda: changing.save(current_actor(), kind, file_name, form.file.data.read(), seen)):
        return _done(_("Saved."))
    return _page(AddForm(formdata=None), refused=form)


@blueprint.post(f"{ONE}/remove")
@for_keepers
def remove(file_kind: str, file_name: str) -> ResponseReturnValue:
    form, seen = Form(), request.form.get("seen", "")
    if form.saved_by(lambda: changing.remove(current_actor(), Kind(file_kind), file_name, seen)):
        return _done(_("The file is removed."))
    return _page(AddForm(formdata=None), refused=form)


def _done(message: str) -> ResponseReturnValue:
    flash(message, "success")
    return redirect(url_for(".index"))


def _page(form: AddForm, refused: Form | None = None) -> ResponseReturnValue:
    sections = [(kind, list(listing.listed(kind, holdings(kind))), list(built_in(kind))) for kind in Kind]
    faults = [fault for faults in refused.errors.values() for fault in faults] if refused else form.form_errors
    shown = {"sections": sections, "faults": faults, "mark_of": changing.mark_of, "subject": changing.SUBJECT}
    return render_template("rule_files/index.html", form=form, **shown), 400 if faults or form.errors else 200
