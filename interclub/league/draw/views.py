"""The RTN makes, adjusts or imports the draw, and publishes it."""

from functools import partial
from typing import Any

from flask import Blueprint, Flask, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from interclub.core import clock, tasks
from interclub.core.language import _, lazy_gettext
from interclub.core.web import history
from interclub.core.web.access import current_actor, for_rtn, uploads
from interclub.core.web.forms import Form, notify, seen
from interclub.core.web.responses import waiting_page
from interclub.league.draw import operations, queries
from interclub.league.draw.formats.series_grid import MAX_BYTES
from interclub.league.draw.forms import DrawForm, GridForm, SwapForm
from interclub.league.draw.models import DrawRow, draw_of
from interclub.league.draw.queries import current_layout, lacking_dates, problem_of
from interclub.rules.league.draw.appraisal import appraise
from interclub.seasons import history as seasons_history
from interclub.seasons.models import SeasonRow, Stage, any_season_named

_LABELS = history.labelled(
    seed=lazy_gettext("Seed"),
    series=lazy_gettext("The {series_plural}"),
    matches=lazy_gettext("Matches"),
    teams=lazy_gettext("Teams created"),
    clubs=lazy_gettext("Clubs added"),
)
history.register("draw-started", lazy_gettext("Draw started"), _LABELS)
history.register("draw-made", lazy_gettext("Draw made"), _LABELS)
history.register("draw-swapped", lazy_gettext("Places swapped"))
history.register("draw-published", lazy_gettext("Fixtures published"), _LABELS)
history.register("grid-uploaded", lazy_gettext("Grid uploaded"), _LABELS)
history.register("grid-accepted", lazy_gettext("Grid accepted"), _LABELS)

blueprint = Blueprint("draw", __name__, url_prefix="/desk/season/<season_name>/draw")


@blueprint.route("", methods=["GET", "POST"])
@for_rtn
def index(season_name: str) -> ResponseReturnValue:
    form = DrawForm()

    def start() -> None:
        if run := operations.start(current_actor(), season_name, seen(), form.seed.data):
            tasks.run_in_background(run.task, partial(operations.work, run))

    if form.saved_by(start):
        return redirect(url_for(".index", season_name=season_name))
    season = any_season_named(season_name)
    draw, now = draw_of(season), clock.now()
    if task := tasks.running(draw.subject, now):
        text = _("This page refreshes itself. You may leave it and come back.")
        return waiting_page(_("The draw is being made"), text, percent=task.percent)
    values = {
        "terms": queries.terms(season, draw),
        "failure": tasks.failure(draw.subject, now),
        "changes": seasons_history.history(draw.subject, of=season),
    }
    return render_template("draw/index.html", form=form, **values, **_shown(season, draw))


@blueprint.route("/divisions/<int:drawn_division>", methods=["GET", "POST"])
@for_rtn
def division(season_name: str, drawn_division: int) -> ResponseReturnValue:
    season = any_season_named(season_name)
    draw, form = draw_of(season), SwapForm()
    groups = tuple(group for group in current_layout(season, draw) if group.division == drawn_division)
    if not groups or season.stage is not Stage.DRAW:
        return redirect(url_for(".index", season_name=season_name))
    form.offer(groups)
    if form.saved_by(lambda: operations.swap(current_actor(), season_name, *form.places(), seen())):
        notify(_("They have changed places."))
        return redirect(url_for(".division", season_name=season_name, drawn_division=drawn_division))
    return render_template("draw/division.html", form=form, groups=groups, **_shown(season, draw))


@blueprint.post("/publish")
@for_rtn
def publish(season_name: str) -> ResponseReturnValue:
    form = Form()
    if form.saved_by(lambda: operations.publish(current_actor(), season_name, seen())):
        notify(_("The fixtures are published, and the clubs are told."))
        return redirect(url_for("checklist.index", season=season_name))
    return _refused(form, url_for(".index", season_name=season_name))


@blueprint.route("/grid", methods=["GET", "POST"])
@for_rtn
@uploads(2 * MAX_BYTES)
def grid(season_name: str) -> ResponseReturnValue:
    season, form = any_season_named(season_name), GridForm()
    if season.stage is Stage.RUNNING:
        return redirect(url_for(".index", season_name=season_name))
    file = form.file.data
    if form.saved_by(lambda: operations.upload(current_actor(), season_name, file.read(), file.filename)):
        return redirect(url_for(".grid", season_name=season_name))
    uploaded, notes = queries.uploaded(draw_of(season))
    preview = queries.preview(season, uploaded) if uploaded and not form.is_submitted() else None
    return render_template("draw/grid.html", form=form, season=season, preview=preview, notes=notes)


@blueprint.post("/grid/accept")
@for_rtn
def accept_grid(season_name: str) -> ResponseReturnValue:
    form = Form()
    if form.saved_by(lambda: operations.accept(current_actor(), season_name, seen())):
        notify(_("The grid is now the draw. Check it, and publish the fixtures."))
        return redirect(url_for(".index", season_name=season_name))
    return _refused(form, url_for(".grid", season_name=season_name))


def _refused(form: Form, back: str) -> ResponseReturnValue:
    notify(" ".join(form.form_errors) or _("The form has expired. Go back, reload the page and try again."), "error")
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


def install(app: Flask) -> None:
    app.register_blueprint(blueprint)
