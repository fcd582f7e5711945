"""Pairing a round, publishing it, and undoing it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from sqlalchemy import select

from interclub.core.actor import Actor
from interclub.core.confirmation import require_confirmed
from interclub.core.database import db, snapshot
from interclub.core.language import _
from interclub.errors import ConflictError, UserError, translatable
from interclub.events.labels import sentence
from interclub.events.models import EntrantRow, RoundRow, load_event
from interclub.events.operations.access import EventWrite, changing, require_running
from interclub.events.operations.entrants import step_back
from interclub.events.queries.access import own_event
from interclub.events.queries.applicants import Barred
from interclub.events.queries.rounds import pairing_obstacle, pairing_terms, review_round, round_of, was_played
from interclub.events.systems.base import ProposedRound, system_of
from interclub.rules.events.event import EntrantId, Event, EventNote, Pairing, Round

#: The way on that every system has: a draft with nobody paired.
BY_HAND = "by-hand"
PAIRED_BY_HAND = EventNote(translatable("The organiser paired this round by hand."))


class WarningsError(UserError):
    """The organiser may go on, once they have confirmed these warnings."""

    def __init__(self, warnings: Sequence[EventNote], event: Event) -> None:
        self.warnings = [sentence(note, event) for note in warnings]
        super().__init__(_("Confirm the warnings first: %(warnings)s", warnings=" ".join(self.warnings)))


def round_row(change: EventWrite, number: int) -> RoundRow:
    return db.session.get_one(RoundRow, (change.row.id, number))


def pair(actor: Actor, event_id: int, way: str = "", *, number: int | None = None) -> int:
    """Makes the next round's draft, and gives its number. If round `number` exists, it is left as it is."""
    with snapshot():
        row = own_event(actor, event_id)
        require_running(row)
        revision, event = row.revision, load_event(row)
    number = number or sum(one.published for one in event.rounds) + 1
    if number <= len(event.rounds):
        return number
    if reason := pairing_obstacle(event):
        raise UserError(reason)
    changed = ConflictError(_("The event was changed meanwhile, so nothing was paired. Pair the round again."))
    if number != len(event.rounds) + 1:
        raise changed
    # An engine may take seconds: no lock is held and no transaction is open.
    numbers = system_of(event.preset).numbers(event)
    proposal = _propose(event, numbers, number, way)
    with changing(actor, event_id) as change:
        if len(change.event.rounds) >= number:
            return number
        if change.row.revision != revision:
            raise changed
        _require_unbarred(event, number, proposal.pairings)
        _store_numbers(event_id, numbers)
        db.session.add(
            RoundRow(
                event_id=event_id, number=number, pairings=proposal.pairings, notes=proposal.notes, plan=proposal.plan
            )
        )
        change.audit("round-paired", after={"round": number, "state": "draft", "way": way})
    return number


def _propose(event: Event, numbers: dict[EntrantId, int], number: int, way: str) -> ProposedRound:
    if way == BY_HAND:
        return ProposedRound(tuple(pairing for due, pairing in event.arranged if due == number), (PAIRED_BY_HAND,))
    entrants = tuple(replace(one, number=numbers.get(one.id)) for one in event.entrants)
    return system_of(event.preset).pair(replace(event, entrants=entrants), number, way)


def _store_numbers(event_id: int, numbers: dict[EntrantId, int]) -> None:
    for entrant in db.session.scalars(select(EntrantRow).where(EntrantRow.event_id == event_id)):
        entrant.number = numbers.get(entrant.id)


def publish(actor: Actor, event_id: int, number: int, *, seen: str | None = None, confirmed: bool = False) -> None:
    """`seen` is the fingerprint of the `Review` that was shown. Its warnings become public notes."""
    with changing(actor, event_id) as change:
        event = change.event
        if round_of(event, number).published:
            return
        draft = review_round(event, number)
        require_confirmed(seen, draft, _("The draft has changed since you saw it. Check it, and publish again."))
        _require_playable(event, draft.round)
        if draft.warnings and not confirmed:
            raise WarningsError(draft.warnings, event)
        row = round_row(change, number)
        row.published, row.notes = True, tuple(dict.fromkeys((*row.notes, *draft.warnings)))
        change.audit("round-published", {"round": number, "state": "draft"}, {"round": number, "state": "published"})


def _require_playable(event: Event, draft: Round) -> None:
    if not draft.pairings:
        raise UserError(_("Nobody is paired yet."))
    _require_unbarred(event, draft.number, draft.pairings)
    for entrant in (one for pairing in draft.pairings if not pairing.cup for one in pairing.entrants):
        if (entrant, draft.number) in event.absent:
            name = event.by_id[entrant].name
            raise UserError(_("%(name)s is both paired and marked absent. Undo one of the two.", name=name))


def _require_unbarred(event: Event, number: int, pairings: Iterable[Pairing]) -> None:
    """Teams and fixed schedules are paired anyway: there, the results refuse a barred player."""
    system = system_of(event.preset)
    if event.preset.teams or not (system.absences or number == 1):
        return
    paired = (event.by_id[one] for pairing in pairings for one in pairing.entrants)
    if reason := Barred(event, number).reason(
        entrant.players[0] for entrant in paired if event.takes_part(entrant, number)
    ):
        advice = _("Mark them absent, or withdraw them.") if system.absences else _("Remove them from the entries.")
        raise UserError(f"{reason} {advice}")


def undo(actor: Actor, event_id: int, number: int, *, seen: str | None = None) -> None:
    """Removes the last round, if nothing was played in it. `seen` is the fingerprint of its `pairing_terms`."""
    with changing(actor, event_id) as change:
        if number > len(change.event.rounds):
            return
        one = round_of(change.event, number)
        if number < len(change.event.rounds):
            raise UserError(_("Only the last round can be undone."))
        if was_played(change.event, one):
            raise UserError(_("Round %(number)s has results, so it cannot be undone.", number=number))
        require_seen(one, seen)
        db.session.delete(round_row(change, number))
        step_back(change, number)
        if number == 1:
            _store_numbers(event_id, {})
        change.audit("round-undone", logged(change, number, one.pairings))


def require_seen(one: Round, seen: str | None) -> None:
    require_confirmed(seen, pairing_terms(one), _("The pairings had been changed already. This is how they stand now."))


def logged(change: EventWrite, number: int, pairings: Iterable[Pairing]) -> dict[str, Any]:
    """Pairings for the audit log, by id."""
    tables = [{"entrants": list(one.entrants), "outsider": one.outsider and list(one.outsider)} for one in pairings]
    return {"event": change.row.id, "round": number, "pairings": tables}
