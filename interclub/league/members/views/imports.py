"""Sending a member list or a FIDE list, seeing what it changes, and importing it."""

from flask import redirect, url_for
from flask.typing import ResponseReturnValue

from interclub.core.files.reading import MEGABYTE
from interclub.core.language import _
from interclub.core.web.access import current_actor, uploads
from interclub.core.web.forms import notify, seen, sent_text, tried, was_sent
from interclub.league.members.forms import FideUploadForm, UploadForm
from interclub.league.members.operations import importing
from interclub.league.members.queries.comparing import MAX_BYTES
from interclub.league.members.queries.register import ListSource
from interclub.league.members.views import blueprint, for_editors, render
from interclub.seasons.models import any_season_named
from interclub.seasons.zones import local_today

ADDRESS = "/<season_name>/import/<any(national, fide):member_source>"
#: Room for the rest of the form.
FORM_BYTES = 100_000


@blueprint.route(ADDRESS, methods=["GET", "POST"])
@for_editors
@uploads(max(MAX_BYTES.values()) + FORM_BYTES, {kind: most + FORM_BYTES for kind, most in MAX_BYTES.items()})
def upload(season_name: str, member_source: str) -> ResponseReturnValue:
    season, kind = any_season_named(season_name), ListSource(member_source)
    form = FideUploadForm(local_today(season)) if kind is ListSource.FIDE else UploadForm()
    file, month = form.file.data, form.data.get("month")
    if read := form.saved_by(
        lambda: importing.preview(current_actor(), season_name, kind, file.stream, file.filename, month)
    ):
        return render("preview", season, source=member_source, preview=read.value)
    page = render("upload", season, source=member_source, form=form, megabytes=MAX_BYTES[kind] // MEGABYTE)
    return page, 400 if form.errors else 200


@blueprint.post(f"{ADDRESS}/apply")
@for_editors
def apply(season_name: str, member_source: str) -> ResponseReturnValue:
    source, token, full = ListSource(member_source), sent_text("upload"), was_sent("full")
    result = tried(lambda: importing.apply(current_actor(), season_name, source, token, seen(), full=full))
    if result.unconfirmed:
        preview = importing.ImportPreview(token, result.unconfirmed.facts)
        return render("preview", any_season_named(season_name), source=member_source, preview=preview), 409
    if result and result.value.month and result.value.month.is_older:
        notify(_("The list is imported."))
        return redirect(url_for(".fide_lists"))
    if result:
        notify(_("The list is imported. Players added or changed: %(count)s.", count=len(result.value.changes)))
    return redirect(url_for(".index", season=season_name))
