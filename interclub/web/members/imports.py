"""Sending a member list or a FIDE list, seeing what it changes, and importing it."""

from flask import flash, redirect, request, url_for
from flask.typing import ResponseReturnValue

from interclub.errors import UserError
from interclub.formats.files import MEGABYTE
from interclub.language import _
from interclub.services.members import importing
from interclub.services.members.importing import MOST_BYTES, Source
from interclub.store.seasons import any_season_named
from interclub.web.access import current_actor, uploads
from interclub.web.members.blueprint import blueprint, for_editors, render
from interclub.web.members.forms import UploadForm

ADDRESS = "/<coming>/import/<any(national, fide):member_source>"


@blueprint.route(ADDRESS, methods=["GET", "POST"])
@for_editors
@uploads(max(MOST_BYTES.values()) + MEGABYTE)
def upload(coming: str, member_source: str) -> ResponseReturnValue:
    season, kind, form, previews = any_season_named(coming), Source(member_source), UploadForm(), []

    def read() -> None:
        previews.append(
            importing.preview(current_actor(), coming, kind, form.file.data.stream, form.file.data.filename)
        )

    if form.saved_by(read):
        return render("preview", season, source=member_source, preview=previews[0])
    page = render("upload", season, source=member_source, form=form, megabytes=MOST_BYTES[kind] // MEGABYTE)
    return page, 400 if form.errors else 200


@blueprint.post(f"{ADDRESS}/apply")
@for_editors
def apply(coming: str, member_source: str) -> ResponseReturnValue:
    token, fingerprint = (request.form.get(name, "") for name in ("upload", "fingerprint"))
    try:
        done = importing.apply(current_actor(), coming, Source(member_source), token, fingerprint)
    except UserError as error:
        flash(str(error), "warning")
    else:
        flash(_("The list is imported. Players added or changed: %(count)s.", count=len(done.changes)), "success")
    return redirect(url_for(".index", season=coming))
