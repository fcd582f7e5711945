"""Importing the national member list or FIDE's rating list: a preview first, then exactly that, or nothing."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from io import BytesIO
from typing import IO, Any

from pydantic import TypeAdapter
from sqlalchemy import insert, select, update

from interclub import clock
from interclub.errors import ConflictError
from interclub.formats import fide_list
from interclub.formats.files import MAX_FILE_BYTES
from interclub.formats.member_list import read_member_list
from interclub.language import _
from interclub.services.actor import Actor
from interclub.services.members import clubs, comparing, register, uploads
from interclub.services.members.comparing import Change, Comparison
from interclub.services.members.players import PERSONAL
from interclub.services.write import Write, writing
from interclub.store.database import db
from interclub.store.people import ClubRow, Member, Person
from interclub.store.seasons import SeasonRow


class Source(StrEnum):
    NATIONAL = "national"
    FIDE = "fide"


MOST_BYTES = {Source.NATIONAL: MAX_FILE_BYTES, Source.FIDE: fide_list.MAX_BYTES}
_RATINGS = TypeAdapter(fide_list.FideList)


@dataclass(frozen=True)
class Preview:
    token: str
    comparison: Comparison


def action_of(source: Source) -> str:
    return f"members.imported.{source}"


def preview(actor: Actor, season_name: str, source: Source, stream: IO[bytes], file: str) -> Preview:
    """Of FIDE's list, which runs to hundreds of megabytes, only the members' ratings are kept."""
    season = register.season_to_edit(actor, season_name)
    with uploads.as_file(stream, MOST_BYTES[source]) as path:
        if source is Source.FIDE:
            content = _RATINGS.dump_json(fide_list.read_fide_list(path, file, comparing.fide_ids(season)))
        else:
            content = path.read_bytes()
    comparison = _read(season, source, content, file)(clock.now())
    return Preview(uploads.keep(source, content), comparison)


def apply(actor: Actor, season_name: str, source: Source, token: str, fingerprint: str) -> Comparison:
    """The file is read before the lock is taken, so that nobody waits for that."""
    season = register.season_to_edit(actor, season_name)
    compare = _read(season, source, uploads.content_of(source, token), _("The file"))
    with writing(actor) as write:
        season = register.season_to_edit(actor, season_name)
        comparison = compare(write.now)
        uploads.discard(token)
        if comparison.fingerprint == fingerprint:
            _store(write, season, comparison)
            counts = {"rows": comparison.rows, "players": len(comparison.changes), "clubs": len(comparison.new_clubs)}
            write.audit(register.imports_subject(season), action_of(source), after=counts)
            if source is Source.NATIONAL and comparison.changes:
                write.reassess(season)
            return comparison
        write.housekeeping()
    raise ConflictError(_("The preview is out of date, so nothing was imported now. Send the file again."))


def _read(season: SeasonRow, source: Source, content: bytes, file: str) -> Callable[[datetime], Comparison]:
    if source is Source.FIDE:
        ratings = _RATINGS.validate_json(content)
        return lambda now: comparing.compare_fide_list(season, ratings)
    with uploads.as_file(BytesIO(content), MOST_BYTES[source]) as path:
        listed = read_member_list(path, file)
    return lambda now: comparing.compare_member_list(season, listed, season.rulebook.day_of(now))


def _store(write: Write, season: SeasonRow, comparison: Comparison) -> None:
    for number in comparison.new_clubs:
        known = db.session.get(ClubRow, number)
        clubs.enrol(write, season, number, known.name if known else clubs.provisional_name(number))
    db.session.flush()
    people = set(db.session.scalars(select(Person.id)))
    _insert(Person, [_personal(change) for change in comparison.changes if change.id not in people])
    _insert(Member, [_seasonal(season, change) for change in comparison.changes if not change.before])
    changed = [change for change in comparison.changes if change.before]
    _update(Member, [_seasonal(season, change) for change in changed])
    if register.is_latest(season):
        known_people = (_personal(change) for change in comparison.changes if change.id in people)
        _update(Person, [values for values in known_people if len(values) > 1])
    for change in changed:
        subject = register.player_subject(season, change.id)
        register.audit_change(write, subject, "members.listed", change.before, change.after)


def _personal(change: Change) -> dict[str, Any]:
    return {"id": change.id} | {name: value for name, value in change.after.items() if name in PERSONAL}


def _seasonal(season: SeasonRow, change: Change) -> dict[str, Any]:
    return {"season_id": season.id, "id": change.id, **change.after}


def _insert(model: type[Person | Member], rows: Sequence[dict[str, Any]]) -> None:
    """Rows with the same columns go in one statement."""
    blank = dict.fromkeys(model.__table__.columns.keys()) | {"first_name": "", "sex": "", "nationality": ""}
    if rows:
        db.session.execute(insert(model).execution_options(render_nulls=True), [blank | row for row in rows])


def _update(model: type[Person | Member], rows: Sequence[dict[str, Any]]) -> None:
    if rows:
        db.session.execute(update(model), sorted(rows, key=sorted))
