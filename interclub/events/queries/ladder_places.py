"""The ladders that a personal link reaches, and the rounds for which its holder can report an absence."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import ColumnElement, and_, select

from interclub.core.database import db
from interclub.core.language import _
from interclub.errors import NotFoundError
from interclub.events.models import EntrantRow, EventRow, PlayerRow, load_event
from interclub.events.systems.base import system_of
from interclub.people.personal_links import holder_of
from interclub.rules.events.event import Entrant, EntrantId, Event
from interclub.rules.events.keizer.evenings import report_deadline
from interclub.rules.events.keizer.no_shows import is_played


@dataclass(frozen=True)
class LadderPlace:
    """A player in a ladder that is not finished."""

    row: EventRow
    event: Event
    entrant: Entrant

    def rounds(self) -> list[int]:
        """From the latest round on, those that they take part in and have not played."""
        event = self.event
        played = {one.number for one, pairing, _side in event.pairings_of(self.entrant.id) if is_played(pairing)}
        numbers = range(max(1, len(event.rounds)), system_of(event.preset).round_count(event) + 1)
        return [number for number in numbers if event.takes_part(self.entrant, number) and number not in played]

    def open_rounds(self, now: datetime) -> list[int]:
        return [number for number in self.rounds() if now < report_deadline(self.event, number)]


def ladder_link(token: str) -> EntrantRow | None:
    """None for any other token, such as a club's personal link."""
    return db.session.scalar(select(EntrantRow).filter_by(token=token)) if token.isalnum() else None


def places_of(token: str) -> list[LadderPlace]:
    """A club's link reaches only that club's ladders: its captains can read the link."""
    query = select(EventRow, PlayerRow.entrant_id).join(PlayerRow).where(EventRow.finished_at.is_(None), _own(token))
    places = []
    for row, entrant_id in db.session.execute(query.order_by(EventRow.id)).all():
        if system_of(row.preset).has_ladder and entrant_id is not None:
            event = load_event(row)
            places.append(LadderPlace(row, event, event.by_id[entrant_id]))
    return places


def _own(token: str) -> ColumnElement[bool]:
    if entrant := ladder_link(token):
        return PlayerRow.entrant_id == entrant.id
    holder = holder_of(token)
    return and_(PlayerRow.person_id == holder.person.id, EventRow.club_id == holder.club.id)


def tokens_of(event_id: int) -> dict[EntrantId, str]:
    rows = db.session.execute(select(EntrantRow.id, EntrantRow.token).filter_by(event_id=event_id))
    return {entrant: token for entrant, token in rows if token}


def require_ladder(event: Event) -> None:
    if not system_of(event.preset).has_ladder:
        raise NotFoundError(_("This event is not a Keizer ladder."))


def open_rounds(event: Event) -> range:
    return range(len(event.rounds) + 1, system_of(event.preset).round_count(event) + 1)


def is_tonight(event: Event, number: int) -> bool:
    return number == len(event.rounds) and event.rounds[-1].published


def markable(event: Event, number: int) -> list[Entrant]:
    """By name: all who take part and have not finished a game."""
    done = {one for pairing in event.rounds[number - 1].pairings if is_played(pairing) for one in pairing.entrants}
    found = (one for one in event.entrants if event.takes_part(one, number) and one.id not in done)
    return sorted(found, key=lambda one: (one.players[0].last_name.casefold(), one.name))
