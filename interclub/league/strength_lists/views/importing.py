"""Sending the federation's player list, seeing what it changes, and importing it."""

from flask import redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from flask_wtf.file import FileField, FileRequired

from interclub.core.files.reading import MAX_FILE_BYTES, MEGABYTE
from interclub.core.language import lazy_gettext, ngettext
from interclub.core.web.access import current_actor, for_rtn, uploads
from interclub.core.web.forms import Form, notify, seen, sent_text, tried
from interclub.core.web.paging import is_turning
from interclub.league.strength_lists.operations import importing
from interclub.league.strength_lists.views import blueprint
from interclub.seasons.models import any_season_named

ADDRESS = "/desk/lists/<season_name>/import"


class PlayerListForm(Form):
    file = FileField(
        lazy_gettext("File"),
        [FileRequired()],
        description=lazy_gettext(
            "A workbook or a CSV file, with the columns club, idnumber, name, cluborig, rating, F ELO, B ELO, Titular."
        ),
    )


@blueprint.route(ADDRESS, methods=["GET", "POST"])
@for_rtn
@uploads(MAX_FILE_BYTES + MEGABYTE)
def upload(season_name: str) -> ResponseReturnValue:
    season, form = any_season_named(season_name), PlayerListForm()
    file = form.file.data
    if read := form.saved_by(lambda: importing.preview(current_actor(), season, file.read(), file.filename)):
        token, found = read.value
        return render_template("strength_lists/import.html", season=season, token=token, found=found)
    return render_template("strength_lists/import.html", season=season, form=form), 400 if form.errors else 200


@blueprint.post(f"{ADDRESS}/apply")
@for_rtn
def apply(season_name: str) -> ResponseReturnValue:
    season, token = any_season_named(season_name), sent_text("upload")
    if is_turning():
        found = importing.preview_again(current_actor(), season, token)
        return render_template("strength_lists/import.html", season=season, token=token, found=found)
    result = tried(lambda: importing.apply(current_actor(), season, token, seen()))
    if result.unconfirmed:
        found = result.unconfirmed.facts
        return render_template("strength_lists/import.html", season=season, token=token, found=found), 409
    if result:
        notify(ngettext("%(num)d list is imported.", "%(num)d lists are imported.", len(result.value.clubs)))
    return redirect(url_for(".index", season_name=season_name))
