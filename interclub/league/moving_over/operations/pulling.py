"""Pulling a season from a site that has the federation's public API: by hand, or by the scheduler.

The source is asked outside any write. Its answers are then stored in one, or not at all.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from functools import partial

from sqlalchemy import select

from interclub.core import clock, tasks
from interclub.core.actor import SYSTEM, Actor
from interclub.core.database import db
from interclub.core.language import _
from interclub.core.rule_files import RuleFileKind, own_files
from interclub.core.users import Role
from interclub.core.write import Write, writing
from interclub.errors import ConflictError, UserError
from interclub.league.assessment import reassess
from interclub.league.entries.models import stated_sites
from interclub.league.loading import load_season
from interclub.league.members.queries.register import PERSONAL
from interclub.league.models.tasks import Job
from interclub.league.moving_over.formats.client import site_address
from interclub.league.moving_over.formats.download import Download, download, season_year
from interclub.league.moving_over.formats.people import is_unnamed
from interclub.league.moving_over.formats.reading import read_season
from interclub.league.moving_over.formats.records import Change, PullLog, SourceState
from interclub.league.moving_over.models import PullRow, pull_of, task_key
from interclub.league.moving_over.operations.redrawing import store_draw
from interclub.league.moving_over.operations.storing import store_differences
from interclub.league.moving_over.queries.merging import Merge, has_same_draw
from interclub.league.moving_over.queries.rehearsals import open_rehearsal, season_called
from interclub.league.rulebooks import choose_rulebook
from interclub.league.season_folder.operations.seasons import store_season
from interclub.league.season_folder.queries import without_erased
from interclub.league.season_setup.queries.checks import require_name
from interclub.league.tasks.operations.runner import DueTask
from interclub.people.models.people import Person
from interclub.rules.league.rulebook import PinnedRulebook
from interclub.rules.league.season import Season
from interclub.seasons.models import SeasonRow

MAX_LOGS = 20
MAX_HOURS = 7 * 24
#: A first round that lies further from the stored one is another season's.
MAX_SHIFT = timedelta(days=180)


@dataclass(frozen=True)
class PullRun:
    task: tasks.Task
    name: str
    address: str
    #: For a first pull; None if the season is there.
    pinned: PinnedRulebook | None
    #: In which the season starts, if that is known.
    year: int | None
    today: date


@dataclass(frozen=True)
class PullReport:
    season: Season
    state: SourceState
    #: None for a first pull.
    changes: tuple[Change, ...] | None


def start(actor: Actor, name: str, address: str = "", rulebook: str = "") -> PullRun:
    """Hand the run to `work`. A season that was pulled before has its address and its rulebook."""
    with writing(actor, changes_facts=False) as write:
        write.housekeeping()
        return start_within(write, name, address, rulebook)


def start_within(write: Write, name: str, address: str = "", rulebook: str = "") -> PullRun:
    write.actor.require(Role.RTN)
    if tasks.running(task_key(name), write.now):
        raise ConflictError(_("Season %(name)s is being pulled already.", name=name))
    pinned = choose_rulebook(rulebook, [own_files(RuleFileKind.RULEBOOK)]) if rulebook else None
    row, source = season_called(name), None
    if row:
        source = pull_of(open_rehearsal(write.actor, name))
        if pinned and pinned.rulebook.name != row.rulebook.name:
            values = {"name": name, "rulebook": row.rulebook.name}
            raise UserError(_("Season %(name)s has the rulebook %(rulebook)s. Delete it to choose another.", **values))
    else:
        require_name(name)
    rules = row.pinned if row else pinned
    if rules is None:
        raise UserError(_("A first pull needs a rulebook."))
    address = site_address(address or (source.address if source else ""))
    year = _year_in(name) or (season_year(row.first_day) if row and _is_dated(source) else None)
    task = tasks.start(write, task_key(name))
    return PullRun(task, name, address, None if row else rules, year, rules.rulebook.day_of(write.now))


def _year_in(name: str) -> int | None:
    """Of a name such as 2025-26."""
    years = re.match(r"([0-9]{4})[-_.](?:[0-9]{2})?([0-9]{2})(?![0-9])", name)
    return int(years[1]) if years and (int(years[1]) + 1) % 100 == int(years[2]) else None


def _is_dated(source: PullRow | None) -> bool:
    return source is None or all(number != 1 for _code, number in source.state.estimated)


def work(run: PullRun, progress: Callable[[int], None] = lambda percent: None) -> PullReport:
    found = fetch(run, progress)
    with run.task.finishing() as write:
        return store(write, run, found)


def fetch(run: PullRun, progress: Callable[[int], None] = lambda percent: None) -> Download:
    def report(percent: int) -> None:
        run.task.report(percent)
        progress(percent)

    return download(run.address, run.year, run.today, report)


def pull(
    actor: Actor,
    name: str,
    address: str = "",
    rulebook: str = "",
    progress: Callable[[int], None] = lambda percent: None,
) -> PullReport:
    """For a caller that waits for it, and shows a failure itself."""
    run = start(actor, name, address, rulebook)
    try:
        return work(run, progress)
    except tasks.TaskCancelledError as error:
        raise ConflictError(_("Season %(name)s is being pulled already.", name=name)) from error
    except BaseException:
        with writing(actor, changes_facts=False) as write:
            write.housekeeping()
            tasks.cancel(run.task.key)
        raise


def store(write: Write, run: PullRun, found: Download) -> PullReport:
    if run.pinned is None:
        return _store_again(write, run, open_rehearsal(write.actor, run.name), found)
    require_name(run.name)
    pulled = read_season(found, run.name, run.pinned, None, write.now)
    season = _with_known_people(pulled.season)
    state = replace(pulled.state, fingerprints=Merge(season, season, {}, write.now).fingerprints)
    _note(write, store_season(write, season), run.address, state, ())
    return PullReport(season, state, None)


def _store_again(write: Write, run: PullRun, row: SeasonRow, found: Download) -> PullReport:
    loaded, source = load_season(row), pull_of(row)
    stored = replace(loaded.season, sites=stated_sites(row))
    pulled = read_season(found, row.name, row.pinned, stored, write.now)
    if _is_dated(source) and abs(pulled.season.first_day - stored.first_day) > MAX_SHIFT:
        raise UserError(_("Nothing is stored: the source now has another season than %(name)s.", name=row.name))
    merge = Merge(stored, _with_known_people(pulled.season), source.state.fingerprints if source else {}, write.now)
    logs = source.logs if source else ()
    changes = tuple(merge.changes)
    if changes:
        logs = (PullLog(write.now, changes), *logs)[:MAX_LOGS]
        if not has_same_draw(stored, merge.season):
            store_draw(write, row, loaded, merge.season, merge.names)
            loaded = load_season(row)
        store_differences(write, row, loaded, replace(loaded.season, sites=stored.sites), merge.season)
        reassess(write, row, imported=True)
        write.audit(f"season:{row.id}", "season-pulled", after={"changes": len(changes)})
    state = replace(pulled.state, fingerprints=merge.fingerprints)
    _note(write, row, run.address, state, logs)
    return PullReport(merge.season, state, changes)


def _note(write: Write, row: SeasonRow, address: str, state: SourceState, logs: tuple[PullLog, ...]) -> None:
    values = {"address": address, "state": state, "logs": logs}
    db.session.merge(PullRow(season_id=row.id, tried_at=write.now, pulled_at=write.now, **values))


def _with_known_people(season: Season) -> Season:
    """The source gives no more than a name. What is known here of a person stays known, and the erased stay erased."""
    players = dict(season.players)
    for person in db.session.execute(select(Person.id, *(getattr(Person, name) for name in PERSONAL))):
        if player := players.get(person.id):
            known = replace(player, **person._asdict())
            named = replace(known, last_name=player.last_name, first_name=player.first_name)
            players[person.id] = known if is_unnamed(player) else named
    return without_erased(replace(season, players=players))


def schedule(actor: Actor, name: str, every_hours: int | None) -> None:
    """None stops the scheduler's pulls."""
    with writing(actor, changes_facts=False) as write:
        row = open_rehearsal(actor, name)
        if (source := pull_of(row)) is None:
            raise UserError(_("Pull it once by hand first."))
        if every_hours is not None and not 1 <= every_hours <= MAX_HOURS:
            raise UserError(_("Give from 1 to %(most)s hours.", most=MAX_HOURS))
        write.audit(f"season:{row.id}", "pull-scheduled", {"hours": source.every_hours}, {"hours": every_hours})
        source.every_hours = every_hours


def due_pulls(now: datetime) -> list[DueTask]:
    """For the tick. One that fails shows its cause on the rehearsal's page, and waits for its next turn."""
    return [
        DueTask(Job.PULL, task_key(name), name, at, partial(_pull_due, name, now)) for name, at in _due(now).items()
    ]


def _due(now: datetime) -> dict[str, datetime]:
    query = select(SeasonRow.name, PullRow.tried_at, PullRow.every_hours).join(PullRow)
    rows = db.session.execute(query.where(SeasonRow.closed_at.is_(None)))
    turns = {name: tried_at + timedelta(hours=hours) for name, tried_at, hours in rows if hours}
    return {name: at for name, at in turns.items() if at <= now}


def _pull_due(name: str, now: datetime) -> int:
    with writing(SYSTEM, changes_facts=False) as write:
        if name not in _due(now) or tasks.running(task_key(name), write.now):
            return 0
        run = start_within(write, name)
        db.session.get_one(PullRow, open_rehearsal(SYSTEM, name).id).tried_at = write.now
        write.housekeeping()
    tasks.run(run.task, partial(work, run))
    return int(tasks.failure(run.task.key, clock.now()) is None)
