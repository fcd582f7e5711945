"""The RTN's pages for pulling a season, comparing it with its source, and taking it over."""

from collections.abc import Callable
from functools import partial

from flask import Blueprint, Flask, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import get_locale
from wtforms import SelectChoice

from interclub.core import clock, tasks
from interclub.core.files.reading import MEGABYTE
from interclub.core.language import _, lazy_gettext
from interclub.core.web.access import current_actor, for_rtn, uploads
from interclub.core.web.forms import seen, tried
from interclub.core.web.history import labelled, register
from interclub.core.web.responses import waiting_page
from interclub.errors import NotFoundError
from interclub.league.moving_over import labels
from interclub.league.moving_over.formats.download import season_year
from interclub.league.moving_over.forms import PullForm, ScheduleForm, SettledForm, TakeoverForm
from interclub.league.moving_over.models import pull_of, task_key
from interclub.league.moving_over.operations import pulling, taking_over
from interclub.league.moving_over.queries import rehearsals, takeover
from interclub.league.moving_over.queries.comparison import compared
from interclub.league.season_setup.queries.proposals import installed_rulebooks
from interclub.seasons.models import SeasonRow, any_season_named, club_names
from interclub.seasons.zones import local_today

blueprint = Blueprint("moving_over", __name__, url_prefix="/desk/moving-over")
MAX_SHEETS_BYTES = 5 * MEGABYTE
PRESENT_RULEBOOK = "frbe-2026"

register("season-pulled", lazy_gettext("Season pulled"), labelled(changes=lazy_gettext("Changes")))
register("pull-scheduled", lazy_gettext("Pulls scheduled"), labelled(hours=lazy_gettext("Hours")))
register("season-taken-over", lazy_gettext("Season taken over"), labelled(round=lazy_gettext("Round")))
register("season-resettled", lazy_gettext("Settled rounds changed"), labelled(round=lazy_gettext("Round")))


@blueprint.route("", methods=["GET", "POST"])
@for_rtn
def index() -> ResponseReturnValue:
    """A first pull is awaited here, with its values in the address, so that a failure can show the form again."""
    year, asked = season_year(local_today()), {key: request.args[key] for key in _PULL_FIELDS if key in request.args}
    form = PullForm(data={"name": f"{year}-{(year + 1) % 100:02}", "rulebook": PRESENT_RULEBOOK} | asked)
    form.rulebook.choices = [SelectChoice(name, name) for name in installed_rulebooks()]
    values = {key: text.strip() for key, text in form.texts(*_PULL_FIELDS).items()}
    if run := form.saved_by(lambda: pulling.start(current_actor(), **values)):
        tasks.run_in_background(run.value.task, partial(pulling.work, run.value))
        return redirect(url_for(".index", **values | {"address": run.value.address}))  # type: ignore[arg-type]
    failure = None
    if (name := asked.get("name")) and not form.is_submitted():
        if waiting := _waiting(name, request.full_path):
            return waiting
        failure = tasks.failure(task_key(name), clock.now())
        if failure is None and rehearsals.season_called(name):
            return redirect(url_for(".overview", rehearsal=name))
    page = render_template("moving_over/index.html", form=form, failure=failure, moving=rehearsals.moving_seasons())
    return page, 400 if form.errors else 200


_PULL_FIELDS = ("address", "name", "rulebook")


def _waiting(name: str, address: str = "") -> ResponseReturnValue | None:
    task = tasks.running(task_key(name), clock.now())
    text = _("This page refreshes itself. You may leave it and come back.")
    title = _("Season %(name)s is being pulled", name=name)
    return waiting_page(title, text, percent=task.percent, address=address) if task else None


def _run(start: Callable[[], taking_over.Started | None]) -> None:
    if started := start():
        tasks.run_in_background(*started)


@blueprint.route("/<rehearsal>", methods=["GET", "POST"])
@for_rtn
def overview(rehearsal: str) -> ResponseReturnValue:
    """Its form corrects the settled rounds, once the season is taken over."""
    season = any_season_named(rehearsal)
    if not season.rehearsal:
        return _taken_over(season)
    if waiting := _waiting(rehearsal):
        return waiting
    source = pull_of(season)
    schedule = ScheduleForm(formdata=None, hours=(source and source.every_hours) or 0)
    schedule.offer(source.every_hours if source else None)
    return render_template(
        "moving_over/rehearsal.html",
        season=season,
        source=source,
        schedule=schedule,
        failure=tasks.failure(task_key(rehearsal), clock.now()),
        tables=compared(season, source.state) if source else {},
        tallies=rehearsals.tallies(season),
        words=labels,
    )


def _taken_over(season: SeasonRow) -> ResponseReturnValue:
    if season.settled is None:
        raise NotFoundError(_("Season %(name)s has no settled rounds.", name=season.name))
    form = SettledForm(settled_round=season.settled.round)
    form.offer(season.common_dates, season.rulebook.day_of(season.settled.at))
    save = partial(taking_over.resettle, current_actor(), season.name, form.settled_round.data, seen())
    if form.saved_by(save, _("The settled rounds are saved.")):
        return redirect(url_for(".overview", rehearsal=season.name))
    return render_template("moving_over/taken_over.html", season=season, form=form)


@blueprint.post("/<rehearsal>/pull")
@for_rtn
def pull(rehearsal: str) -> ResponseReturnValue:
    any_season_named(rehearsal)
    if run := tried(lambda: pulling.start(current_actor(), rehearsal)):
        tasks.run_in_background(run.value.task, partial(pulling.work, run.value))
    return redirect(url_for(".overview", rehearsal=rehearsal))


@blueprint.post("/<rehearsal>/schedule")
@for_rtn
def schedule(rehearsal: str) -> ResponseReturnValue:
    hours = ScheduleForm().hours.data or None
    tried(lambda: pulling.schedule(current_actor(), rehearsal, hours), _("The schedule is saved."))
    return redirect(url_for(".overview", rehearsal=rehearsal))


@blueprint.route("/<rehearsal>/take-over", methods=["GET", "POST"])
@for_rtn
@uploads(MAX_SHEETS_BYTES)
def take_over(rehearsal: str) -> ResponseReturnValue:
    season = any_season_named(rehearsal)
    if not season.rehearsal:
        return redirect(url_for(".overview", rehearsal=rehearsal))
    earlier, clubs, estimated = takeover.waiting_choices(season), club_names(season), takeover.estimated_dates(season)
    kept = {"settled_round": earlier.settled_round, "source_is_gone": not earlier.last_pull} if earlier else {}
    form = TakeoverForm(data={"language": str(get_locale().language)} | kept)
    form.offer(season.common_dates, local_today(season))

    def choose() -> taking_over.Started | None:
        return taking_over.choose(current_actor(), rehearsal, form.choices(clubs, estimated, earlier))

    if form.saved_by(partial(_run, choose)):
        return redirect(url_for(".preview", rehearsal=rehearsal))
    values = {"season": season, "clubs": clubs, "estimated": estimated, "earlier": earlier}
    return render_template("moving_over/take_over.html", form=form, **values), 400 if form.errors else 200


@blueprint.route("/<rehearsal>/take-over/preview", methods=["GET", "POST"])
@for_rtn
def preview(rehearsal: str) -> ResponseReturnValue:
    season = any_season_named(rehearsal)
    if not season.rehearsal:
        return redirect(url_for(".overview", rehearsal=rehearsal))
    if request.method == "POST":
        tried(partial(_run, partial(taking_over.confirm, current_actor(), rehearsal, seen())))
        return redirect(url_for(".preview", rehearsal=rehearsal))
    if waiting := _waiting(rehearsal):
        return waiting
    choices = takeover.waiting_choices(season)
    if choices is None or not (facts := tried(lambda: takeover.takeover(season, choices, clock.now()))):
        return redirect(url_for(".take_over", rehearsal=rehearsal))
    failure = tasks.failure(task_key(rehearsal), clock.now())
    return render_template("moving_over/preview.html", season=season, facts=facts.value, failure=failure)


def install(app: Flask) -> None:
    app.register_blueprint(blueprint)
