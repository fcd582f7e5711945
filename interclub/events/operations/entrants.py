"""Changing an entry: a player's details, and removing, withdrawing and returning."""

from dataclasses import replace
from typing import Any

from sqlalchemy import delete, update

from interclub.core.actor import Actor
from interclub.core.database import db
from interclub.core.language import _
from interclub.errors import UserError
from interclub.events.models import AbsenceRow, EntrantRow, PlayerRow, RoundRow
from interclub.events.operations.absences import leave_draft
from interclub.events.operations.access import EventWrite, changing
from interclub.events.operations.entries import as_guest
from interclub.events.queries import applicants
from interclub.events.queries.applicants import next_round
from interclub.events.queries.entrants import can_be_removed, entrant_in, player_in
from interclub.events.systems.base import system_of
from interclub.rules.events.all_play_all import as_paired
from interclub.rules.events.event import AbsenceKind, Entrant, EntrantId, Event, EventPlayer, PlayerId

#: The member list has the say on the rest.
OF_MEMBERS = ("national_rating", "fide_rating", "eligible")
OF_GUESTS = (*OF_MEMBERS, "last_name", "first_name", "club", "sex", "nationality", "birth_year", "fide_id")


def edit_player(actor: Actor, event_id: int, player_id: PlayerId, category: str | None = None, **values: Any) -> None:
    """`values` are fields of `Player`. A category of None stays as it is."""
    with changing(actor, event_id) as change:
        old, entrant = player_in(change.event, player_id)
        if not set(values) <= set(OF_MEMBERS if old.person_id else OF_GUESTS):
            raise UserError(_("A member's name and details come from the member list."))
        new = replace(old, **values)
        if not old.person_id:
            new = _checked_guest(change.event, old, new, entrant)
        after = {name: getattr(new, name) for name in values if getattr(new, name) != getattr(old, name)}
        before = {name: getattr(old, name) for name in after}
        row = db.session.get_one(PlayerRow, player_id)
        for name in after:
            setattr(row, name, after[name])
        row.birth_date = new.birth_date
        if entrant and category is not None and category != entrant.category:
            before["category"], after["category"] = entrant.category, category
            db.session.get_one(EntrantRow, entrant.id).category = category
        if after:
            change.audit("player-edited", before, {"name": new.name, **after}, personal=True)


def _checked_guest(event: Event, old: EventPlayer, new: EventPlayer, entrant: Entrant | None) -> EventPlayer:
    new = as_guest(new if new.birth_year == old.birth_year else replace(new, birth_date=None))
    others = [one for one in event.players.values() if one.id != old.id]
    mates = [one for one in entrant.players if one.id != old.id] if entrant else []
    # One who was let in before a condition was set can still be corrected.
    barred = "" if applicants.why_barred(event, old) else applicants.why_barred(event, new)
    if cause := barred or applicants.why_twice(new, others) or applicants.why_foreign(event, new, mates, entrant):
        raise UserError(cause)
    return new


def remove(actor: Actor, event_id: int, entrant_id: EntrantId) -> None:
    """The players of a drawn duo entered one by one, so they stay, and can be drawn again."""
    with changing(actor, event_id) as change:
        if entrant := change.event.by_id.get(entrant_id):
            remove_entrant(change, entrant)


def remove_entrant(change: EventWrite, entrant: Entrant) -> None:
    if not can_be_removed(change.event, entrant):
        raise UserError(_("%(name)s has been paired. Withdraw them instead.", name=entrant.name))
    leave_draft(change, entrant.id)
    change.row.arranged = tuple(one for one in change.row.arranged if entrant.id not in one[1].entrants)
    db.session.execute(delete(AbsenceRow).where(AbsenceRow.entrant == entrant.id))
    own, is_drawn = PlayerRow.entrant_id == entrant.id, system_of(change.event.preset).draws_teams
    pooled = update(PlayerRow).where(own).values(entrant_id=None, position=0)
    db.session.execute(pooled if is_drawn else delete(PlayerRow).where(own))
    db.session.execute(delete(EntrantRow).where(EntrantRow.id == entrant.id))
    change.audit("duo-dissolved" if is_drawn else "removed", after={"name": entrant.name}, personal=True)


def withdraw(actor: Actor, event_id: int, entrant_id: EntrantId) -> None:
    """From the first round that is not published. Their games stand."""
    with changing(actor, event_id) as change:
        entrant, number = entrant_in(change.event, entrant_id), next_round(change.event)
        if entrant.withdrawn_from is not None:
            return
        _leave_from(change, entrant_id, number)
        # A schedule that is fixed from the start keeps their games, to be forfeited.
        if system_of(change.event.preset).absences:
            leave_draft(change, entrant_id)
        change.audit("withdrawn", after={"name": entrant.name, "from_round": number}, personal=True)


def _leave_from(change: EventWrite, entrant_id: EntrantId, number: int) -> None:
    db.session.get_one(EntrantRow, entrant_id).withdrawn_from = number
    db.session.execute(delete(AbsenceRow).where(AbsenceRow.entrant == entrant_id, AbsenceRow.round >= number))
    change.row.arranged = tuple(
        (when, game) for when, game in change.row.arranged if when < number or entrant_id not in game.entrants
    )


def step_back(change: EventWrite, number: int) -> None:
    """That round is undone, so whoever entered or withdrew since it was published does so from that round."""
    for entrant in change.event.entrants:
        if entrant.first_round == number + 1:
            db.session.get_one(EntrantRow, entrant.id).first_round = number
        if entrant.withdrawn_from == number + 1:
            _leave_from(change, entrant.id, number)


def bring_back(actor: Actor, event_id: int, entrant_id: EntrantId) -> None:
    with changing(actor, event_id) as change:
        entrant = entrant_in(change.event, entrant_id)
        if entrant.withdrawn_from is None:
            return
        if change.event.rounds and not system_of(change.event.preset).takes_late_entries:
            if not entrant.number:
                raise UserError(applicants.why_closed(change.event))
            _drop_forfeits(change, entrant)
        db.session.get_one(EntrantRow, entrant_id).withdrawn_from = None
        _note_missed(change, entrant, max(entrant.withdrawn_from, entrant.first_round), next_round(change.event))
        change.audit("returned", after={"name": entrant.name, "from_round": next_round(change.event)}, personal=True)


def _drop_forfeits(change: EventWrite, entrant: Entrant) -> None:
    """A draft that was paired while they were withdrawn has their games as lost."""
    if draft := db.session.get(RoundRow, (change.row.id, next_round(change.event))):
        back = (replace(one, withdrawn_from=None) if one is entrant else one for one in change.event.entrants)
        event = replace(change.event, entrants=tuple(back))
        draft.pairings = tuple(
            as_paired(event, draft.number, one) if entrant.id in one.entrants else one for one in draft.pairings
        )


def start_earlier(actor: Actor, event_id: int, entrant_id: EntrantId) -> None:
    """Counts a late entrant from round 1: for a round that was undone, or to give them a bye for one they missed."""
    with changing(actor, event_id) as change:
        entrant = entrant_in(change.event, entrant_id)
        if entrant.first_round > 1:
            db.session.get_one(EntrantRow, entrant_id).first_round = 1
            _note_missed(change, entrant, 1, entrant.first_round)
            change.audit("backdated", after={"name": entrant.name, "from_round": 1}, personal=True)


def _note_missed(change: EventWrite, entrant: Entrant, first: int, until: int) -> None:
    """The published rounds that they missed become absences: for no point, or else of the usual kind."""
    event = change.event
    offered = system_of(event.preset).absences
    kind = AbsenceKind.NO_POINT if AbsenceKind.NO_POINT in offered else next(iter(offered), None)
    paired = {one.number for one, _pairing, _side in event.pairings_of(entrant.id)}
    for number in range(first, min(until, next_round(event))) if kind else ():
        if number not in paired and (entrant.id, number) not in event.absent:
            db.session.add(AbsenceRow(event_id=change.row.id, entrant=entrant.id, round=number, kind=kind))
