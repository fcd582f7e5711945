"""Sending a sheet of clubs, seeing what it changes, and importing it."""

from flask import redirect, url_for
from flask.typing import ResponseReturnValue

from interclub.core.files.reading import MEGABYTE
from interclub.core.language import _, lazy_gettext
from interclub.core.web import history
from interclub.core.web.access import current_actor, uploads
from interclub.core.web.forms import notify, seen, sent_text, tried
from interclub.core.web.paging import is_turning
from interclub.league.members.forms import UploadForm
from interclub.league.members.operations import club_sheet
from interclub.league.members.views import blueprint, for_editors, render
from interclub.seasons.models import any_season_named

ADDRESS = "/<season_name>/import/clubs"

_LABELS = history.labelled(clubs=lazy_gettext("Clubs"), address=lazy_gettext("Address"))
history.register("members.clubs-imported", lazy_gettext("Clubs imported"), _LABELS)
history.register("venue-imported", lazy_gettext("Venue saved"), _LABELS)


@blueprint.route(ADDRESS, methods=["GET", "POST"])
@for_editors
@uploads(5 * MEGABYTE)
def upload_clubs(season_name: str) -> ResponseReturnValue:
    season, form = any_season_named(season_name), UploadForm()
    file = form.file.data
    read = form.saved_by(lambda: club_sheet.preview(current_actor(), season_name, file.read(), file.filename))
    return render("club_sheet", season, form=form, preview=read.value if read else None), 400 if form.errors else 200


@blueprint.post(f"{ADDRESS}/apply")
@for_editors
def import_clubs(season_name: str) -> ResponseReturnValue:
    token = sent_text("upload")
    if is_turning():
        preview = club_sheet.preview_again(current_actor(), season_name, token)
        return render("club_sheet", any_season_named(season_name), preview=preview)
    result = tried(lambda: club_sheet.apply(current_actor(), season_name, token, seen()))
    if result.unconfirmed:
        preview = club_sheet.SheetPreview(token, result.unconfirmed.facts)
        return render("club_sheet", any_season_named(season_name), preview=preview), 409
    if result:
        notify(_("The sheet is imported. Clubs added or changed: %(count)s.", count=result.value))
    return redirect(url_for(".index", season=season_name))
