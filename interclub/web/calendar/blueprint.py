"""What the calendar's pages share."""

from typing import Any

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from interclub.errors import NotFoundError
from interclub.language import _
from interclub.store.seasons import SeasonRow, any_season_named, latest_season
from interclub.web.forms import Form

blueprint = Blueprint("calendar", __name__)


def chosen_season() -> SeasonRow:
    season = any_season_named(request.args["season"]) if request.args.get("season") else latest_season()
    if season is None:
        raise NotFoundError(_("No season has published its fixtures yet."))
    return season


def to_changes(match_id: int) -> ResponseReturnValue:
    return redirect(url_for("calendar.match", match_id=match_id))


def form_page(template: str, form: Form, **context: Any) -> ResponseReturnValue:
    return render_template(f"calendar/{template}.html", form=form, **context), 400 if form.errors else 200
