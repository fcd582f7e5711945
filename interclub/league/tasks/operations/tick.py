"""Whatever time alone makes due. It may run late, twice, or in several workers at once."""

from collections.abc import Iterable
from datetime import datetime
from functools import partial

from sqlalchemy import func, select

from interclub.core.actor import SYSTEM
from interclub.core.database import db
from interclub.core.models import league
from interclub.core.write import writing
from interclub.league.assessment import reassess
from interclub.league.disputes.operations.due import close_windows, next_window
from interclub.league.models.matches import MatchRow
from interclub.league.models.tasks import Job
from interclub.league.tasks.operations.forecasts import forecasts
from interclub.league.tasks.operations.imports import new_imports
from interclub.league.tasks.operations.lineups import rechecks
from interclub.league.tasks.operations.mailing import mailings
from interclub.league.tasks.operations.outage import restarts
from interclub.league.tasks.operations.publishing import publications
from interclub.league.tasks.operations.runner import DueTask, Runner, TickReport, claim
from interclub.league.tasks.queries.outlook import UpcomingTasks, needs_a_look, outlook
from interclub.seasons.models import SeasonRow, all_seasons


def upkeep(now: datetime) -> list[DueTask]:
    windows = DueTask(Job.WINDOWS, "windows", "", now, partial(_close_windows, now))
    return [
        *(
            DueTask(Job.REASSESS, f"reassess:{season.id}", season.name, due_at, partial(_reassess, season, now))
            for season, due_at in _seasons_due(now).items()
        ),
        windows,
    ]


def _seasons_due(now: datetime) -> dict[SeasonRow, datetime]:
    query = select(SeasonRow, func.min(MatchRow.reassess_at)).join(MatchRow).where(MatchRow.reassess_at <= now)
    return {season: due_at for season, due_at in db.session.execute(query.group_by(SeasonRow.id)) if due_at}


def _reassess(season: SeasonRow, now: datetime) -> int:
    """A finding's status follows from the time, so one pass catches up on any number of deadlines."""
    with writing(SYSTEM, now) as write:
        due_at = _seasons_due(now).get(season)
        if due_at is None:
            return 0
        reassess(write, season, ())
        claim(write, Job.REASSESS, f"reassess:{league().revision}", due_at)
        return 1


def _close_windows(now: datetime) -> int:
    if next_window(now) != now:
        return 0
    with writing(SYSTEM, now) as write:
        closed = close_windows(write)
        for number in range(closed):
            claim(write, Job.WINDOWS, f"window:{league().revision}:{number}", now)
        return closed


def tick(now: datetime, last: Iterable[DueTask] = (), *, in_real_time: bool = False) -> TickReport:
    """Findings come first, because the mail depends on them. An item that fails is recorded, and raises nothing.

    `in_real_time` says that a gap since the last tick was an outage, and not a clock that was moved on.
    """
    runner, seasons = Runner(now, leaves_gaps=in_real_time), all_seasons()
    runner.run(new_imports(seasons, now))
    runner.run(restarts(seasons, now) if in_real_time else ())
    runner.run(upkeep(now))
    outlooks = _outlooks(runner)
    notes = [note for ahead in outlooks for note in ahead.notes if note.due_at <= now]
    items = list(mailings(notes, now))
    for ahead in outlooks:
        items += publications(ahead.season, [table for table in ahead.tables if table.due_at <= now], now)
    for season in (ahead.season for ahead in outlooks if ahead.season.is_open):
        items += runner.attempt(Job.RECHECK, f"recheck:{season.id}", season.name, partial(rechecks, season, now)) or ()
    runner.run(items)
    runner.run(forecasts([ahead.season for ahead in outlooks], now))
    look_again = bool(runner.report.failing)
    runner.run(last)
    with writing(SYSTEM, now, changes_facts=False) as write:
        # With no new plan the next tick looks again, and so finds what is left to retry.
        for ahead in () if look_again else outlooks:
            db.session.merge(ahead.plan(now))
        runner.forget_resolved()
        league().last_tick_at = now
        write.housekeeping()
    return runner.report


def _outlooks(runner: Runner) -> list[UpcomingTasks]:
    seasons = [season for season in all_seasons() if needs_a_look(season, runner.now)]
    looks = (runner.attempt(Job.PLAN, f"plan:{s.id}", s.name, partial(outlook, s, runner.now)) for s in seasons)
    return [look for look in looks if look is not None]
