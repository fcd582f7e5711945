"""What ran and what is next; a series' table after each round."""

from flask import Blueprint, render_template, request

from interclub import clock
from interclub.errors import NotFoundError
from interclub.language import _
from interclub.language.jobs import job_name
from interclub.language.tables import tie_notes
from interclub.services.schedule.overview import is_stale, upcoming
from interclub.store.accounts import Role
from interclub.store.operations import league
from interclub.store.schedule import failures, published_in, runs, ticks
from interclub.store.seasons import season_named, series_named
from interclub.web.access import anyone, roles
from interclub.web.paging import page_of

blueprint = Blueprint("schedule", __name__)

UPCOMING_SHOWN = 12


@blueprint.get("/desk/jobs")
@roles(Role.RTN, Role.ADMIN)
def index() -> str:
    now = clock.now()
    ahead, page = upcoming(now)[:UPCOMING_SHOWN], page_of(ticks())
    state = {"last_tick_at": league().last_tick_at, "stale": is_stale(now), "failures": failures()}
    return render_template(
        "schedule/index.html", upcoming=ahead, page=page, runs=runs(page.items), job_name=job_name, **state
    )


@blueprint.get("/seasons/<season>/series/<code>/published")
@anyone
def published(season: str, code: str) -> str:
    """`?round=3` picks a round; by default it is the latest that is out."""
    series = series_named(season_named(season), code)
    tables = published_in(series.id)
    rounds = sorted({table.round for table in tables})
    calendar = {str(number): number for number in range(1, len(series.dates) + 1)}
    number = calendar.get(request.args.get("round") or str(max(rounds, default=1)))
    if number is None:
        raise NotFoundError(_("This series has no such round."))
    shown = [table for table in tables if table.round == number]
    return render_template(
        "schedule/published.html", series=series, rounds=rounds, number=number, tables=shown, tie_notes=tie_notes
    )
