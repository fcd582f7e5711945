"""The two steps of importing a list, each as a task: reading it for the preview, and storing it."""

from contextlib import ExitStack
from dataclasses import replace
from datetime import date
from functools import partial
from pathlib import Path
from typing import IO

from sqlalchemy import func, select

from interclub.core import imports, tasks, uploads
from interclub.core.actor import Actor
from interclub.core.confirmation import UnconfirmedError
from interclub.core.database import db
from interclub.core.imports import Outcome
from interclub.core.language import _
from interclub.core.write import Write
from interclub.league.members.operations import importing
from interclub.league.members.queries import register
from interclub.league.members.queries.comparing import MAX_BYTES, Comparison
from interclub.league.members.queries.outcomes import FIDE_LISTS, ShownList, key_of
from interclub.league.members.queries.register import ListSource
from interclub.people.models.people import Member
from interclub.seasons.models import SeasonRow

SHORT_BYTES, SHORT_MEMBERS = 100_000, 5000


def read(actor: Actor, season_name: str, source: ListSource, stream: IO[bytes], file: str, month: date | None) -> str:
    """Gives the token under which the outcome will be."""
    season, token = register.season_to_edit(actor, season_name), uploads.new_token()
    with ExitStack() as copy:
        path = copy.enter_context(uploads.as_file(stream, MAX_BYTES[source]))
        step = partial(_read, season_name, source, token, path, file, month)
        is_short = _is_short(season, path.stat().st_size)
        imports.start(actor, key_of(season, source, token), step, is_short=is_short, holding=copy)
    return token


def store(actor: Actor, season_name: str, source: ListSource, token: str, seen: str, *, full: bool) -> None:
    season, size = register.season_to_edit(actor, season_name), len(uploads.content_of(source, token))
    step = partial(_store, season_name, source, token, seen, full=full)
    imports.start(actor, key_of(season, source, token), step, is_short=_is_short(season, size))


def _is_short(season: SeasonRow, size: int) -> bool:
    members = db.session.scalar(select(func.count()).where(Member.season_id == season.id)) or 0
    return size <= SHORT_BYTES and members <= SHORT_MEMBERS


def _read(
    season_name: str, source: ListSource, token: str, path: Path, file: str, month: date | None, task: tasks.Task
) -> Outcome[ShownList]:
    found = importing.preview_file(task.actor, season_name, source, path, file, month, token)
    shown = ShownList.of(found.comparison)
    return Outcome(preview=replace(shown, notes=found.notes, month_assumed=found.month_assumed))


def _store(
    season_name: str, source: ListSource, token: str, seen: str, task: tasks.Task, *, full: bool
) -> Outcome[ShownList] | None:
    def finish(write: Write, stored: Comparison) -> None:
        done = _("The list is imported. Players added or changed: %(count)s.", count=len(stored.changes))
        older = Outcome[ShownList](done=_("The list is imported."), shown_on=FIDE_LISTS)
        imports.end(write, task, older if stored.month and stored.month.is_older else Outcome(done=done))

    try:
        importing.apply(task.actor, season_name, source, token, seen, full=full, finish=finish)
    except UnconfirmedError as error:
        return Outcome(str(error), replace(ShownList.of(error.facts), full=full))
    return None
