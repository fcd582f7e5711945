"""The demo's own clock, and the banner that moves it on. A real league loads none of this."""

from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

from flask import Blueprint, Flask, current_app, redirect, request
from werkzeug import Response

from interclub.core import clock, dependencies
from interclub.core.actor import SYSTEM
from interclub.core.language import _, figures
from interclub.core.models import league
from interclub.core.web.access import anyone
from interclub.core.web.forms import notify, sent_text
from interclub.core.web.responses import local_path
from interclub.core.write import writing
from interclub.errors import ForbiddenError, UserError
from interclub.league.tasks.labels import job_name
from interclub.league.tasks.operations.tick import tick
from interclub.rules.league.rulebook import Rulebook

blueprint = Blueprint("demo", __name__)

#: The demo opens on the first day of play from this month and day on. That puts round 1 in September.
MID_SEASON = (12, 8)
#: Cards are coming in, and the first step of an hour passes the deadline for the press.
EVENING = time(20)
STEPS = {"hour": timedelta(hours=1), "day": timedelta(days=1), "week": timedelta(weeks=1)}


def opening(rulebook: Rulebook, today: datetime) -> datetime:
    """The evening of the latest mid-season round that is past."""
    firsts = (today.date().replace(year, *MID_SEASON) for year in (today.year, today.year - 1))
    days = (first + timedelta((rulebook.matches.weekday.number - first.weekday()) % 7) for first in firsts)
    return next(moment for day in days if (moment := rulebook.moment(day, EVENING)) <= today)


@dataclass(frozen=True)
class DemoClock:
    """How far it is from the machine's is kept in a file, so that every worker and its scheduler agree."""

    file: Path
    zone: ZoneInfo

    def shift(self) -> timedelta:
        return timedelta(seconds=int(self.file.read_text(encoding="ascii")))

    def set_to(self, moment: datetime) -> None:
        """It runs on from there."""
        draft = self.file.with_suffix(".new")
        draft.write_text(str(int(moment.timestamp()) - int(datetime.now(UTC).timestamp())), encoding="ascii")
        draft.replace(self.file)
        clock.shift_by(self.shift)

    def move_on(self, step: timedelta) -> None:
        """The write makes two visitors take turns."""
        with writing(SYSTEM) as write:
            write.housekeeping()
            now = clock.now()
            # A day later is the same time of day, also when the clocks change.
            self.set_to((now.astimezone(self.zone) if step.days else now) + step)
            league().last_tick_at = clock.now()  # Or the scheduler would take the step for an outage.

    def reading(self) -> str:
        local = clock.peek().astimezone(self.zone)
        dependencies.holds_until(local.astimezone(UTC) + timedelta(seconds=60 - local.second))
        return f"{figures.day(local.date())}, {local:%H:%M}"

    def install(self, app: Flask) -> None:
        clock.shift_by(self.shift)
        app.extensions["demo_clock"] = app.jinja_env.globals["demo_clock"] = self
        # A token would give each visitor a session, and the page cache nothing to keep.
        app.extensions["csrf"].exempt(blueprint)
        app.register_blueprint(blueprint)


@blueprint.post("/demo/clock")
@anyone
def move_on() -> Response:
    if request.origin not in (None, request.host_url.rstrip("/")):
        raise ForbiddenError(_("The demo's clock is moved from its own pages."))
    step = STEPS.get(sent_text("step"))
    if step is None:
        raise UserError(_("The demo's clock moves on by an hour, a day or a week."))
    own: DemoClock = current_app.extensions["demo_clock"]
    own.move_on(step)
    done = tick(clock.now()).done
    notify(_("It is now %(moment)s.", moment=own.reading()), "info")
    if done:
        notify(_("These jobs fell due and have run: %(jobs)s.", jobs="; ".join(map(job_name, done))), "info")
    return redirect(local_path(sent_text("next")) or "/")
