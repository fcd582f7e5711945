"""Keeping FIDE's list of a month, and removing one that was imported by mistake."""

from collections.abc import Mapping
from dataclasses import asdict
from datetime import date

from sqlalchemy import delete, exists, func, select, update

from interclub.core.actor import Actor
from interclub.core.confirmation import require_confirmed
from interclub.core.database import db
from interclub.core.database.bulk import insert_rows
from interclub.core.write import Write, writing
from interclub.league.members.operations import records
from interclub.league.members.queries.fide_lists import SUBJECT, held_list
from interclub.league.members.queries.register import EDITORS
from interclub.people.models.fide import FideEntryRow, FideListRow
from interclub.people.models.people import Person
from interclub.people.models.standing import DatedValue
from interclub.people.signals import changing_ratings
from interclub.rules.common.titles import FideEntry


def keep_list(write: Write, day: date, lines: Mapping[int, FideEntry]) -> None:
    """In place of any other of that month. `lines` are by FIDE id; a list that names nobody is not kept."""
    people = db.session.execute(select(Person.id, Person.fide_id).where(Person.fide_id.is_not(None)))
    rows = [
        asdict(lines[fide_id]) | {"list_day": day, "person_id": person, "fide_id": fide_id}
        for person, fide_id in people
        if fide_id and fide_id in lines
    ]
    if rows:
        db.session.merge(FideListRow(day=day, imported_at=write.now))
        db.session.flush()
        db.session.execute(delete(FideEntryRow).filter_by(list_day=day))
        insert_rows(FideEntryRow, rows)
        write.audit(SUBJECT, "members.fide-list-kept", after={"month": day.isoformat(), "members": len(rows)})


def remove_list(actor: Actor, day: date, seen: str | None = None) -> None:
    """The ratings that it gave go with it. `seen` is the fingerprint of its `HeldList`."""
    with writing(actor) as write:
        actor.require(*EDITORS)
        held = held_list(day)
        require_confirmed(seen, held)
        with changing_ratings():
            _pass_on_repeated(day)
            first = db.session.scalar(select(func.min(DatedValue.since)).filter_by(fide_list_day=day))
            db.session.execute(delete(DatedValue).filter_by(fide_list_day=day))
            db.session.execute(delete(FideEntryRow).filter_by(list_day=day))
            db.session.execute(delete(FideListRow).filter_by(day=day))
        write.audit(SUBJECT, "members.fide-list-removed", after={"month": day.isoformat(), "members": held.members})
        if first:
            records.reassess_from(write, first)


def _pass_on_repeated(day: date) -> None:
    """A rating that the next list repeated was recorded only once, and is that list's from now on."""
    if following := db.session.scalar(select(func.min(FideListRow.day)).where(FideListRow.day > day)):
        repeated = exists().where(
            FideEntryRow.list_day == following,
            FideEntryRow.person_id == DatedValue.person_id,
            FideEntryRow.rating.is_not_distinct_from(DatedValue.value),
        )
        db.session.execute(
            update(DatedValue).filter_by(fide_list_day=day).where(repeated).values(fide_list_day=following),
            execution_options={"synchronize_session": False},
        )
