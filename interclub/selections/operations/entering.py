"""Making a finished selection an event's entries."""

from datetime import timedelta
from secrets import token_hex

from interclub.core.actor import Actor
from interclub.core.confirmation import require_confirmed
from interclub.core.database import db
from interclub.core.language import _
from interclub.errors import UserError
from interclub.events.models import EventRow, load_event
from interclub.events.operations.access import EventWrite
from interclub.events.operations.creating import add_event
from interclub.events.operations.entrants import remove_entrant
from interclub.events.operations.entries import add_team, admit
from interclub.events.queries import roster
from interclub.events.queries.applicants import Applicant
from interclub.events.queries.presets import load_preset
from interclub.rules.common.berger import rounds_needed
from interclub.rules.events.championships import Championship, EventLevel
from interclub.rules.events.event import Entrant, Event
from interclub.rules.events.settings import Pace
from interclub.rules.selections.proposal import CallVerdict
from interclub.selections.operations.access import CallWrite, changing
from interclub.selections.queries.loading import LoadedCall
from interclub.selections.queries.overview import entered_event, target_events
from interclub.selections.queries.sources import key_of


def enter(actor: Actor, call_id: int, event_id: int | None = None, seen: str | None = None) -> int:
    """Into that event, or else the one that it was entered in before, or else a new one. Returns the event's id.

    Doing it again adds those who are new, and removes the candidates who no longer have a place.
    """
    with changing(actor, call_id, finished_too=True) as change:
        loaded = change.loaded
        if not change.row.finished_at:
            raise UserError(_("Finish the selection first."))
        require_confirmed(seen, [one.key for one in loaded.lineup])
        row = _event(change, event_id)
        event, placed = load_event(row), {one.key for one in loaded.lineup}
        there = {key_of(event, one): one for one in event.entrants}
        for key in (key for key in there if key in loaded.rows and key not in placed):
            remove_entrant(EventWrite(change.write, row, load_event(row)), there[key])
        new = [one for one in loaded.proposal.confirmed if one.candidate.key not in there]
        if change.row.preset.teams:
            for one in new:
                team, adding = _as_qualified(loaded, one), EventWrite(change.write, row, load_event(row))
                add_team(adding, one.candidate.name, team.players, team.linked_school)
        else:
            members = roster.by_number([loaded.people[one.candidate.key].id for one in new], event.day(1))
            admit(EventWrite(change.write, row, load_event(row)), [Applicant(one) for one in members.values()])
        change.row.entered_in = row.id
        change.audit("entered", after={"event": row.name})
        return row.id


def _event(change: CallWrite, event_id: int | None) -> EventRow:
    call, earlier = change.row, entered_event(change.row)
    if call.preset.event is None:
        raise UserError(_("This selection is for an event that is not run here."))
    if wanted := event_id or (earlier and earlier.id):
        row = next((one for one in target_events(call) if one.id == wanted), None)
        if row is None or load_event(row).rounds:
            raise UserError(_("That event has been paired, or cannot take this selection. Change its entries there."))
    else:
        preset = load_preset(call.preset.event.preset)
        rounds = preset.rounds or rounds_needed(max(2, len(change.loaded.lineup)))
        days = (call.starts_on + timedelta(number) for number in range(rounds if preset.pace is Pace.STANDARD else 1))
        row = add_event(
            change.write, Event(call.name, preset, tuple(days), token_hex(16)), call.preset.event.preset, None
        )
    _mark(change, row, call.preset.event.championship)
    return row


def _mark(change: CallWrite, row: EventRow, championship: Championship | None) -> None:
    """So that next year's call finds its standings."""
    if championship and row.championship is None:
        before = {"championship": None, "region": row.region, "level": row.level}
        row.championship, row.level = championship, EventLevel.NATIONAL
        change.write.audit(
            row.subject, "event.championship", before, before | {"championship": championship, "level": row.level}
        )
        db.session.flush()


def _as_qualified(loaded: LoadedCall, verdict: CallVerdict) -> Entrant:
    """The team with the players that it qualified with, if any criterion keeps them."""
    sources = (one.source for one in (verdict.criterion, *loaded.row.preset.criteria) if one and one.keeps_players)
    return next(filter(None, (loaded.entrants.get((one, verdict.candidate.key)) for one in sources)), Entrant(0, ()))
