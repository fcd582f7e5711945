"""A person's part in events."""

from collections.abc import Iterator
from typing import Any

from sqlalchemy import select

from interclub.core.database import db
from interclub.core.models import AuditEntry
from interclub.events.models import event_by_id, load_event
from interclub.people.models.people import ERASED
from interclub.rules.events.event import Entrant, Event, PlayerId
from interclub.site.privacy.queries.subjects import Subject


def participations(subject: Subject) -> Iterator[dict[str, Any]]:
    """A draft round is left out, as it is the organiser's own."""
    for player in subject.event_players():
        event = load_event(event_by_id(player.event_id))
        entrant = event.by_id.get(player.entrant_id or 0)
        yield {
            "event": event.name,
            "first_day": event.dates[0],
            "entered_as": event.players[player.id],
            "team": entrant.team_name if entrant else "",
            "category": entrant.category if entrant else "",
            "absences": [
                {"round": one.round, "kind": one.kind} for one in event.absences if one.entrant == player.entrant_id
            ],
            "games": list(_games(event.after(len(event.rounds)), entrant, player.id)) if entrant else [],
        }


def _games(event: Event, entrant: Entrant, player: PlayerId) -> Iterator[dict[str, Any]]:
    """Where no seats are recorded, as in bughouse, every game of the entrant is the player's."""
    for one, pairing, side in event.pairings_of(entrant.id):
        for number, board in enumerate(pairing.boards, 1):
            if board.players[side] == player or not any(board.players):
                yield {"round": one.number, "side": side.word, "board": number, "result": board.result}


def edits(subject: Subject) -> Iterator[int]:
    """The audit entries in which an organiser changed the player's details, followed back through changes of name."""
    for player in subject.event_players():
        name = {"first_name": player.first_name, "last_name": player.last_name}
        query = select(AuditEntry).filter_by(subject=f"event:{player.event_id}", action="event.player-edited")
        for entry in db.session.scalars(query.order_by(AuditEntry.id.desc())).all():
            if entry.personal and entry.personal.after.get("name") == " ".join(name.values()).strip() != ERASED:
                yield entry.id
                name = {part: entry.personal.before.get(part, text) for part, text in name.items()}
