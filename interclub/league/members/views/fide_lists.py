"""The FIDE lists that are held, and removing one."""

from collections.abc import Mapping
from datetime import date
from typing import Any

from flask import abort, redirect, url_for
from flask.typing import ResponseReturnValue

from interclub.core.language import _, figures, lazy_gettext
from interclub.core.web import history
from interclub.core.web.access import current_actor
from interclub.core.web.forms import Form, seen
from interclub.league.members.operations.fide_lists import remove_list
from interclub.league.members.queries.fide_lists import SUBJECT, held_list, held_lists
from interclub.league.members.views import blueprint, for_editors, render
from interclub.seasons.models import main_seasons


@blueprint.get("/fide-lists")
@for_editors
def fide_lists() -> str:
    season = next((one for one in main_seasons() if one.is_open), None)
    return render("fide_lists", season, lists=held_lists(), subject=SUBJECT)


@blueprint.route("/fide-lists/<fide_month>/remove", methods=["GET", "POST"])
@for_editors
def remove_fide_list(fide_month: str) -> ResponseReturnValue:
    try:
        day = date.fromisoformat(f"{fide_month}-01")
    except ValueError:
        abort(404)
    form = Form()
    if form.saved_by(lambda: remove_list(current_actor(), day, seen()), _("The list is removed.")):
        return redirect(url_for(".fide_lists"))
    return render("remove_fide_list", None, form=form, held=held_list(day)), 400 if form.errors else 200


def _describe(values: Mapping[str, Any]) -> dict[str, str]:
    return {_("Month"): figures.month(date.fromisoformat(values["month"])), _("Members"): str(values["members"])}


history.register("members.fide-list-kept", lazy_gettext("FIDE list imported"), _describe)
history.register("members.fide-list-removed", lazy_gettext("FIDE list removed"), _describe)
