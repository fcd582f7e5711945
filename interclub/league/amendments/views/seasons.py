"""Deleting a season."""

from flask import Blueprint, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from interclub.core.language import _, lazy_gettext
from interclub.core.web.access import current_actor, for_rtn
from interclub.core.web.forms import seen
from interclub.core.web.history import register
from interclub.league.amendments.forms import DeleteSeasonForm
from interclub.league.amendments.operations.seasons import delete_season
from interclub.league.amendments.queries.seasons import contents_of, reasons_to_keep
from interclub.seasons.models import any_season_named

blueprint = Blueprint("season_deletion", __name__)

register("season-deleted", lazy_gettext("Season deleted"), lambda values: {_("Name"): values["name"]})


@blueprint.route("/desk/season/<season_name>/delete", methods=["GET", "POST"])
@for_rtn
def delete(season_name: str) -> ResponseReturnValue:
    season, form = any_season_named(season_name), DeleteSeasonForm(season_name)
    done = _("Season %(name)s is deleted.", name=season_name)
    if form.saved_by(lambda: delete_season(current_actor(), season_name, seen()), done):
        return redirect(url_for("checklist.index"))
    values = {"contents": contents_of(season), "reasons": reasons_to_keep(season)}
    return render_template("amendments/delete.html", season=season, form=form, **values)
