"""Changing a draft by hand, or the unplayed tables of a published round."""

from dataclasses import replace
from enum import StrEnum

from sqlalchemy import delete

from interclub.core.actor import Actor
from interclub.core.database import db
from interclub.core.language import _
from interclub.errors import UserError, translatable
from interclub.events.labels import sentence
from interclub.events.models import AbsenceRow
from interclub.events.operations import rounds
from interclub.events.operations.access import EventWrite, changing
from interclub.events.queries.entrants import entrant_in
from interclub.events.queries.rounds import (
    is_adjustable,
    leaves_no_shows_to_system,
    no_show_kind,
    review_round,
    round_of,
)
from interclub.events.systems.base import system_of
from interclub.rules.events.adjusting import Hand, ImpossibleError, Pairings, notes_left, paired_in
from interclub.rules.events.event import EntrantId, Event, EventNote, Pairing, Round

CHANGED_BY_HAND = EventNote(translatable("The organiser changed the pairings by hand."))


class Move(StrEnum):
    SWAP = "swap"
    TURN = "turn"
    BYE = "bye"
    BREAK_UP = "break-up"
    #: Breaks up their pairing, and marks them absent.
    NO_SHOW = "no-show"
    #: Against the other, as the pairing's first or as its second.
    HOST = "host"
    VISIT = "visit"


def adjust(
    actor: Actor,
    event_id: int,
    number: int,
    move: Move,
    entrant: EntrantId,
    other: EntrantId | None = None,
    *,
    seen: str | None = None,
    confirmed: bool = False,
) -> None:
    """`seen` is the fingerprint of the round's `pairing_terms`. Whoever gets a place is no longer absent.

    A published round is public at once, so there a new breach must be `confirmed` now.
    """
    with changing(actor, event_id) as change:
        event = change.event
        old = round_of(event, number)
        rounds.require_seen(old, seen)
        if not is_adjustable(event, old):
            raise UserError(_("Round %(number)s is over, so its pairings stay as they are.", number=number))
        entrant_in(event, entrant)
        new = replace(old, pairings=_moved(event, old, move, entrant, other))
        placed = paired_in(new) & {entrant, other}
        _require_taking_part(event, number, placed - paired_in(old))
        came = {one for one in placed if (one, number) in event.absent}
        if move is Move.NO_SHOW:
            _mark_absent(change, entrant, number)
        if came:
            _clear_absences(change, came, number)
        if new == old:
            return
        row = rounds.round_row(change, number)
        row.pairings, row.notes = new.pairings, _notes(event, old, new, came, confirmed=confirmed)
        before = rounds.logged(change, number, (one for one in old.pairings if one not in new.pairings))
        after = rounds.logged(change, number, (one for one in new.pairings if one not in old.pairings))
        change.audit("round-adjusted", before, after)


def _moved(event: Event, old: Round, move: Move, entrant: EntrantId, other: EntrantId | None) -> Pairings:
    system = system_of(event.preset)

    def make(first: EntrantId, second: EntrantId | None) -> Pairing:
        boards = () if second is None else system.seat(event, old.number, first, second)
        return Pairing(first, second, boards, system.group_of(event, old.number, first))

    hand = Hand(old, make)
    alone = {Move.TURN: hand.turn, Move.BYE: hand.give_bye, Move.BREAK_UP: hand.break_up, Move.NO_SHOW: hand.break_up}
    try:
        if move in alone:
            return alone[move](entrant)
        if other is None or other == entrant or other not in event.by_id:
            raise UserError(_("Choose another entrant of this event."))
        if move is Move.SWAP:
            return hand.swap(entrant, other)
        return hand.join(entrant, other) if move is Move.HOST else hand.join(other, entrant)
    except ImpossibleError as error:
        raise UserError(sentence(error.note, event)) from error


def _require_taking_part(event: Event, number: int, newcomers: set[EntrantId]) -> None:
    for one in (event.by_id[newcomer] for newcomer in newcomers):
        if not event.takes_part(one, number):
            raise UserError(_("%(name)s does not take part in round %(number)s.", name=one.name, number=number))


def _mark_absent(change: EventWrite, entrant: EntrantId, number: int) -> None:
    if leaves_no_shows_to_system(change.event, change.event.rounds[number - 1]):
        raise UserError(_("Mark them under No-shows on the round's page, which also sees to their opponent."))
    kind = no_show_kind(change.event)
    if kind is None:
        raise UserError(_("Nobody sits out a round of this event. Enter a forfeit instead."))
    if (entrant, number) not in change.event.absent:
        db.session.add(AbsenceRow(event_id=change.row.id, entrant=entrant, round=number, kind=kind))
        change.audit("no-show", after={"event": change.row.id, "round": number, "entrants": [entrant]})


def _clear_absences(change: EventWrite, came: set[EntrantId], number: int) -> None:
    db.session.execute(delete(AbsenceRow).where(AbsenceRow.entrant.in_(came), AbsenceRow.round == number))
    change.audit("came-after-all", after={"event": change.row.id, "round": number, "entrants": sorted(came)})


def _notes(event: Event, old: Round, new: Round, came: set[EntrantId], *, confirmed: bool) -> tuple[EventNote, ...]:
    """A note about a game or a bye that is gone, or about a breach that is fixed, is no longer true."""
    notes = notes_left(old, new.pairings)
    if rounds.PAIRED_BY_HAND not in notes:
        notes.append(CHANGED_BY_HAND)
    if old.published:
        absences = tuple(one for one in event.absences if one.round != old.number or one.entrant not in came)
        changed = replace(event, rounds=(*event.rounds[: old.number - 1], new), absences=absences)
        before, after = (review_round(one, old.number).warnings for one in (event, changed))
        fresh = [note for note in after if note not in before]
        if fresh and not confirmed:
            raise rounds.WarningsError(fresh, event)
        notes = [*(note for note in notes if note not in before), *after]
    return tuple(dict.fromkeys(notes))
