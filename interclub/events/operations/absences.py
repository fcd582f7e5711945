"""Who sits a round out. Nobody is ever both paired and absent."""

from collections.abc import Iterable

from interclub.core.actor import Actor
from interclub.core.database import db
from interclub.core.language import _
from interclub.errors import UserError
from interclub.events.models import AbsenceRow, RoundRow
from interclub.events.operations.access import EventWrite, changing
from interclub.events.queries.applicants import next_round
from interclub.events.queries.entrants import entrant_in
from interclub.events.systems.base import system_of
from interclub.rules.events.event import AbsenceKind, Entrant, EntrantId, Event


def mark_run(
    actor: Actor, event_id: int, entrant_ids: Iterable[EntrantId], first: int, last: int, kind: AbsenceKind | None
) -> None:
    """None takes the absences back."""
    with changing(actor, event_id) as change:
        record(change, entrant_ids, first, last, kind)


def record(
    change: EventWrite, entrant_ids: Iterable[EntrantId], first: int, last: int, kind: AbsenceKind | None
) -> None:
    """For the rounds from `first` to `last`, inside a change that is authorised."""
    event, system = change.event, system_of(change.event.preset)
    if kind is not None and kind not in system.absences:
        raise UserError(_("This event does not know that kind of absence."))
    count = system.round_count(event)
    if not 1 <= first <= last <= count:
        raise UserError(_("Choose rounds from 1 to %(last)d, the earlier one first.", last=count))
    for entrant in (entrant_in(event, one) for one in dict.fromkeys(entrant_ids)):
        changed = [number for number in range(first, last + 1) if event.absent.get((entrant.id, number)) != kind]
        for number in changed:
            if cause := why_not(event, entrant, number, kind):
                raise UserError(cause)
            _store(change, entrant.id, number, kind)
        if changed:
            before = {str(number): event.absent.get((entrant.id, number), "") for number in changed}
            after = {"name": entrant.name, "rounds": dict.fromkeys(before, kind or "")}
            change.audit("absence", {"rounds": before}, after, personal=True)


def why_not(event: Event, entrant: Entrant, number: int, kind: AbsenceKind | None) -> str:
    values = {"name": entrant.name, "number": number}
    published = number < next_round(event)
    if kind is None and published:
        return _("Round %(number)d is published without %(name)s. Pair them there, or undo the round.", **values)
    if kind is None:
        return ""
    if not event.takes_part(entrant, number):
        return _("%(name)s does not take part in round %(number)d.", **values)
    if published and any(entrant.id in one.entrants for one in event.rounds[number - 1].pairings):
        return _("%(name)s is paired in round %(number)d. Enter a forfeit, or change the pairing.", **values)
    if any(when == number and entrant.id in one.entrants for when, one in event.arranged):
        return _("%(name)s has a game arranged for round %(number)d. Cancel that first.", **values)
    return ""


def leave_draft(change: EventWrite, entrant_id: EntrantId) -> None:
    """Their opponent is left unpaired, which makes the draft out of date."""
    if draft := db.session.get(RoundRow, (change.row.id, next_round(change.event))):
        draft.pairings = tuple(one for one in draft.pairings if entrant_id not in one.entrants)


def _store(change: EventWrite, entrant_id: EntrantId, number: int, kind: AbsenceKind | None) -> None:
    if kind is None:
        db.session.delete(db.session.get_one(AbsenceRow, (entrant_id, number)))
        return
    db.session.merge(AbsenceRow(event_id=change.row.id, entrant=entrant_id, round=number, kind=kind))
    if number == next_round(change.event):
        leave_draft(change, entrant_id)
