"""The RTN makes, adjusts or imports the draw, and publishes it."""

from typing import Any

from flask import Blueprint, flash, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from interclub import clock
from interclub.formats.series_grid import MAX_BYTES
from interclub.language import _
from interclub.rules.league.draw.appraisal import appraise
from interclub.services.draw import grids, publishing, running, swapping
from interclub.services.draw.state import current_layout, lacking_dates, problem_of
from interclub.store.draw import DrawRow, draw_of
from interclub.store.seasons import SeasonRow, Stage, any_season_named
from interclub.web import history
from interclub.web.access import current_actor, for_rtn, uploads
from interclub.web.draw.forms import GridForm, ShownForm, StartForm, SwapForm

blueprint = Blueprint("draw", __name__, url_prefix="/desk/season/<coming>/draw")


@blueprint.route("", methods=["GET", "POST"])
@for_rtn
def index(coming: str) -> ResponseReturnValue:
    form = StartForm()

    def start() -> None:
        if run := running.start(current_actor(), coming, form.revision.data, form.seed.data):
            running.work_in_background(run)

    if form.saved_by(start):
        return redirect(url_for(".index", coming=coming))
    season = any_season_named(coming)
    draw, now = draw_of(season), clock.now()
    if draw.is_running(now):
        return render_template("draw/running.html", season=season, draw=draw)
    form.revision.raw_data, form.revision.data = None, draw.revision
    values = {"died": draw.has_died(now), "changes": history.history(draw.subject)}
    return render_template("draw/index.html", form=form, **values, **_shown(season, draw))


@blueprint.route("/divisions/<int:drawn_division>", methods=["GET", "POST"])
@for_rtn
def division(coming: str, drawn_division: int) -> ResponseReturnValue:
    season = any_season_named(coming)
    draw, form = draw_of(season), SwapForm()
    groups = tuple(group for group in current_layout(season, draw) if group.division == drawn_division)
    if not groups or season.stage is not Stage.DRAW:
        return redirect(url_for(".index", coming=coming))
    form.offer(groups)
    if form.saved_by(lambda: swapping.swap(current_actor(), coming, form.revision.data or 0, *form.places())):
        flash(_("They have changed places."), "success")
        return redirect(url_for(".division", coming=coming, drawn_division=drawn_division))
    form.revision.raw_data, form.revision.data = None, draw.revision
    return render_template("draw/division.html", form=form, groups=groups, **_shown(season, draw))


@blueprint.post("/publish")
@for_rtn
def publish(coming: str) -> ResponseReturnValue:
    form = ShownForm()
    if form.saved_by(lambda: publishing.publish(current_actor(), coming, form.revision.data or 0)):
        flash(_("The fixtures are published, and the clubs are told."), "success")
        return redirect(url_for("checklist.index", season=coming))
    return _refused(form, url_for(".index", coming=coming))


@blueprint.route("/grid", methods=["GET", "POST"])
@for_rtn
@uploads(2 * MAX_BYTES)
def grid(coming: str) -> ResponseReturnValue:
    season, form = any_season_named(coming), GridForm()
    if season.stage is Stage.RUNNING:
        return redirect(url_for(".index", coming=coming))
    if form.saved_by(lambda: grids.upload(current_actor(), coming, form.file.data.read(), form.file.data.filename)):
        return redirect(url_for(".grid", coming=coming))
    draw = draw_of(season)
    preview = grids.preview(season, draw.grid) if draw.grid and not form.is_submitted() else None
    values = {"season": season, "draw": draw, "preview": preview}
    return render_template("draw/grid.html", form=form, **values)


@blueprint.post("/grid/accept")
@for_rtn
def accept_grid(coming: str) -> ResponseReturnValue:
    form = ShownForm()
    if form.saved_by(lambda: grids.accept(current_actor(), coming, form.revision.data or 0)):
        flash(_("The grid is now the draw. Check it, and publish the fixtures."), "success")
        return redirect(url_for(".index", coming=coming))
    return _refused(form, url_for(".grid", coming=coming))


def _refused(form: ShownForm, back: str) -> ResponseReturnValue:
    flash(" ".join(form.form_errors) or _("The form has expired. Go back, reload the page and try again."), "error")
    return redirect(back)


def _shown(season: SeasonRow, draw: DrawRow) -> dict[str, Any]:
    """The draw is appraised afresh, because sites, wishes and dates may have changed since it was made."""
    layout = current_layout(season, draw)
    values = {"season": season, "draw": draw, "layout": layout}
    if season.stage is Stage.ENTRIES or season.plan is None:
        return values
    problem = problem_of(season)
    lacking = lacking_dates(problem.rulebook, problem.plan, layout or problem.dealt)
    return values | {
        "problem": problem,
        "lacking": lacking,
        "found": appraise(problem, layout) if layout and not lacking else None,
    }
