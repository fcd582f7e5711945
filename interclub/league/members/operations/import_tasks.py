"""The two steps of importing a list, each as a task: reading it for the preview, and storing it."""

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from datetime import date
from functools import partial
from pathlib import Path
from typing import IO

from sqlalchemy import func, select

from interclub.core import tasks, uploads
from interclub.core.actor import Actor
from interclub.core.confirmation import UnconfirmedError
from interclub.core.database import db
from interclub.core.write import Write, writing
from interclub.errors import UserError
from interclub.league.members.operations import importing
from interclub.league.members.queries import register
from interclub.league.members.queries.comparing import MAX_BYTES, Comparison
from interclub.league.members.queries.outcomes import OUTCOME, Outcome, ShownList, key_of
from interclub.league.members.queries.register import ListSource
from interclub.people.models.people import Member

#: Up to these, a step is over before a process for it could have started.
SHORT_BYTES, SHORT_MEMBERS = 100_000, 5000


@dataclass(frozen=True)
class _Step:
    task: tasks.Task
    season_name: str
    source: ListSource
    token: str


def read(actor: Actor, season_name: str, source: ListSource, stream: IO[bytes], file: str, month: date | None) -> str:
    """Gives the token under which the outcome will be."""
    token = uploads.new_token()
    with ExitStack() as copy:
        path = copy.enter_context(uploads.as_file(stream, MAX_BYTES[source]))
        if step := _start(actor, season_name, source, token):
            _run(step, partial(_read, step, path, file, month), path.stat().st_size, copy.pop_all())
    return token


def store(actor: Actor, season_name: str, source: ListSource, token: str, seen: str, *, full: bool) -> None:
    """While it is under way, a second call does nothing."""
    size = len(uploads.content_of(source, token))
    if step := _start(actor, season_name, source, token):
        _run(step, partial(_store, step, seen, full=full), size, ExitStack())


def _start(actor: Actor, season_name: str, source: ListSource, token: str) -> _Step | None:
    with writing(actor, changes_facts=False) as write:
        key = key_of(register.season_to_edit(actor, season_name), source, token)
        if tasks.running(key, write.now):
            return None
        write.housekeeping()
        return _Step(tasks.start(write, key), season_name, source, token)


def _run(step: _Step, work: Callable[[], None], size: int, holding: ExitStack) -> None:
    season = register.season_to_edit(step.task.actor, step.season_name)
    members = db.session.scalar(select(func.count()).where(Member.season_id == season.id)) or 0
    if size <= SHORT_BYTES and members <= SHORT_MEMBERS:
        with holding:
            tasks.run(step.task, work)
    else:
        tasks.run_in_background(step.task, work, holding)


def _read(step: _Step, path: Path, file: str, month: date | None) -> None:
    try:
        found = importing.preview_file(step.task.actor, step.season_name, step.source, path, file, month, step.token)
    except UserError as error:
        _end(step, Outcome(str(error)))
    else:
        _end(step, Outcome("", ShownList.of(found.comparison), found.notes, found.month_assumed))


def _store(step: _Step, seen: str, *, full: bool) -> None:
    def finish(write: Write, done: Comparison) -> None:
        outcome = Outcome(imported=len(done.changes), is_older=bool(done.month and done.month.is_older))
        step.task.end(write)
        uploads.replace(write, step.task.key, OUTCOME.dump_json(outcome))

    try:
        importing.apply(step.task.actor, step.season_name, step.source, step.token, seen, full=full, finish=finish)
    except UnconfirmedError as error:
        _end(step, Outcome(str(error), ShownList.of(error.facts), full=full))
    except UserError as error:
        _end(step, Outcome(str(error)))


def _end(step: _Step, outcome: Outcome) -> None:
    """A refusal may quote the file, so it too is kept as an upload, which expires and is erased."""
    content = OUTCOME.dump_json(outcome)
    with step.task.finishing(changes_facts=False) as write:
        uploads.replace(write, step.task.key, content)
