"""Freeing a ladder's evenings, and playing on one after all (art. 3.4)."""

from collections.abc import Collection
from datetime import date

from sqlalchemy import delete

from interclub.core.actor import Actor
from interclub.core.confirmation import require_confirmed
from interclub.core.database import db
from interclub.core.language import _, figures
from interclub.errors import UserError
from interclub.events.models import AbsenceRow, EntrantRow
from interclub.events.operations.access import EventWrite
from interclub.events.operations.ladder import changing_ladder
from interclub.events.operations.seeding import reseeding
from interclub.events.queries.dates import checked_dates
from interclub.events.queries.holidays import calendar_facts
from interclub.events.registration.operations.terms import follow_dates
from interclub.rules.events.event import Event
from interclub.rules.events.keizer.holidays import coming_evenings, free_evenings, is_weekly, with_free_evenings
from interclub.rules.events.settings import MAX_ROUNDS


def set_free_evenings(
    actor: Actor, event_id: int, free: Collection[date], *, keep_rounds: bool = True, seen: str | None = None
) -> None:
    """`free` are all the coming evenings without play. `seen` is the fingerprint of `calendar_facts`."""
    with changing_ladder(actor, event_id) as change:
        old = change.event
        if not is_weekly(old):
            raise UserError(_("Give the rounds their own dates in the settings first."))
        for day in sorted(set(free).difference(coming_evenings(old), free_evenings(old))):
            raise UserError(_("%(day)s is no evening of this ladder, or its round is paired.", day=figures.day(day)))
        calendar = with_free_evenings(old, free, keep_rounds=keep_rounds)
        new = calendar.event
        if new.dates == old.dates:
            return
        if not 2 <= len(new.dates) <= MAX_ROUNDS:
            raise UserError(_("A ladder has 2 to %(most)d evenings.", most=MAX_ROUNDS))
        checked_dates(new.dates, None)
        for number, _game in calendar.lost_games:
            raise UserError(_("A cup game is arranged for %(day)s. Cancel it first.", day=figures.day(old.day(number))))
        require_confirmed(seen, calendar_facts(old, calendar))
        _store(change, new)


def _store(change: EventWrite, new: Event) -> None:
    row, old = change.row, change.event
    with reseeding():
        row.preset, row.dates, row.first_day, row.arranged = new.preset, new.dates, new.dates[0], new.arranged
    paired = len(old.rounds)
    db.session.execute(delete(AbsenceRow).where(AbsenceRow.event_id == row.id, AbsenceRow.round > paired))
    coming = (one for one in new.absences if one.round > paired)
    db.session.add_all(
        AbsenceRow(event_id=row.id, entrant=one.entrant, round=one.round, kind=one.kind) for one in coming
    )
    for entrant in set(new.entrants).difference(old.entrants):
        stored = db.session.get_one(EntrantRow, entrant.id)
        stored.first_round, stored.withdrawn_from = entrant.first_round, entrant.withdrawn_from
    before, after = (
        {
            "free": [day.isoformat() for day in free_evenings(one)],
            "last": str(one.dates[-1]),
            "rounds": one.preset.rounds,
        }
        for one in (old, new)
    )
    change.audit("free-evenings", before, after)
    follow_dates(change.write, row, old.dates[0])
