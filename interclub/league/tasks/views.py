"""The scheduled tasks as the RTN sees them, and the tables that they publish."""

from flask import Blueprint, Flask, render_template, request

from interclub.core import clock
from interclub.core.language import _
from interclub.core.models import league
from interclub.core.users import Role
from interclub.core.web.access import anyone, roles
from interclub.core.web.paging import page_of
from interclub.errors import NotFoundError
from interclub.league.labels.findings import tie_notes
from interclub.league.models.tasks import failures, published_in, runs, ticks
from interclub.league.tasks.labels import job_name
from interclub.league.tasks.queries.outlook import is_stale, upcoming
from interclub.rules.league.listing import editions_of
from interclub.seasons.models import season_named, series_named

blueprint = Blueprint("tasks", __name__)

UPCOMING_SHOWN = 12


@blueprint.get("/desk/jobs")
@roles(Role.RTN, Role.ADMIN)
def index() -> str:
    now = clock.now()
    ahead, page = upcoming(now)[:UPCOMING_SHOWN], page_of(ticks())
    state = {"last_tick_at": league().last_tick_at, "stale": is_stale(now), "failures": failures()}
    return render_template(
        "tasks/index.html", upcoming=ahead, page=page, runs=runs(page.items), job_name=job_name, **state
    )


@blueprint.get("/seasons/<season>/series/<code>/published")
@anyone
def published(season: str, code: str) -> str:
    """`?round=3` picks a round; by default it is the latest that is out."""
    series = series_named(season_named(season), code)
    tables = published_in(series.id)
    days = dict(enumerate(editions_of(series.record), 1))
    rounds = sorted({table.round for table in tables} & days.keys())
    calendar = {str(number): number for number in days}
    number = calendar.get(request.args.get("round") or str(max(rounds, default=1)))
    if number is None:
        raise NotFoundError(_("This {series} has no such round."))
    shown = [table for table in tables if table.round == number]
    return render_template(
        "tasks/published.html",
        series=series,
        rounds=rounds,
        number=number,
        tables=shown,
        tie_notes=tie_notes,
        days=days,
    )


def install(app: Flask) -> None:
    app.register_blueprint(blueprint)
