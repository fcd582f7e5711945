"""Events as the public may see them: without the organiser's draft round."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache

from anyascii import anyascii
from sqlalchemy import Select, case, exists, select

from interclub.errors import NotFoundError
from interclub.language import _, locale
from interclub.rules.events.event import Entrant, EntrantId, Event, Round
from interclub.rules.events.table import Outcome
from interclub.services.events.standings import outcome_of
from interclub.services.events.system import Reasons, system_of
from interclub.store.database import db
from interclub.store.events import EventRow, PlayerRow, RoundRow, event_by_id, load_event, rounds_published


class Stage(StrEnum):
    RUNNING = "running"
    COMING = "coming"
    FINISHED = "finished"


@dataclass(frozen=True, slots=True)
class Listed:
    row: EventRow
    #: How many are published.
    rounds: int

    @property
    def stage(self) -> Stage:
        return Stage.FINISHED if self.row.finished_at else Stage.RUNNING if self.rounds else Stage.COMING


def events_query(club: int | None = None, member: str | None = None) -> Select[EventRow]:
    """By stage. Those to come have the soonest first, the others the latest."""
    started = exists().where(RoundRow.event_id == EventRow.id, RoundRow.published)
    finished = EventRow.finished_at.is_not(None)
    query = select(EventRow).order_by(
        case((finished, 2), (started, 0), else_=1),
        case((~finished & ~started, EventRow.first_day)),
        EventRow.first_day.desc(),
        EventRow.id.desc(),
    )
    if club is not None:
        query = query.where(EventRow.club_id == club)
    if member is not None:
        query = query.where(EventRow.id.in_(select(PlayerRow.event_id).where(PlayerRow.person_id == member)))
    return query


def listed(rows: Sequence[EventRow]) -> list[Listed]:
    if not rows:
        return []
    counts = rounds_published([row.id for row in rows])
    return [Listed(row, counts.get(row.id, 0)) for row in rows]


def first_events(most: int, club: int | None = None, member: str | None = None) -> list[Listed]:
    return listed(db.session.scalars(events_query(club, member).limit(most)).all())


def published(event_id: int) -> tuple[EventRow, Event]:
    row = event_by_id(event_id)
    event = load_event(row)
    return row, event.after(len(event.rounds))


def round_of(event: Event, number: int) -> Round:
    if not 1 <= number <= len(event.rounds):
        raise NotFoundError(_("That round has not been published."))
    return event.rounds[number - 1]


def standings(row: EventRow, event: Event, after: int | None = None) -> tuple[int, Outcome]:
    """After that round, by default the latest. There are none before round 1: their order could give a lot away."""
    latest = len(event.rounds)
    if after is None or after == latest:
        return latest, outcome_of(row, event) if latest else Outcome(())
    return after, outcome_of(row, event, round_of(event, after).number)


def entrant_of(event: Event, entrant_id: int) -> Entrant:
    if entrant_id not in event.by_id:
        raise NotFoundError(_("There is no such entrant."))
    return event.by_id[entrant_id]


def start_list(event: Event) -> list[Entrant]:
    """By start number once they are fixed; until then by strength, which gives no lot away."""
    return sorted(
        event.entrants,
        key=lambda one: (not one.number, one.number or 0) if event.rounds else (-event.strength(one), one.name),
    )


def absentees(event: Event, number: int) -> list[Entrant]:
    paired = {one for pairing in round_of(event, number).pairings for one in pairing.entrants}
    return [one for one in start_list(event) if (one.id, number) in event.absent and one.id not in paired]


def spelled(name: str) -> str:
    """For finding and sorting names."""
    return anyascii(name).casefold()


def named(event: Event, text: str) -> set[EntrantId]:
    """Those whose name, or the name of one of whose players, holds every word."""
    words = spelled(text).split()
    return {
        one.id
        for one in event.entrants
        for name in map(spelled, (one.name, *(player.name for player in one.players)))
        if all(word in name for word in words)
    }


def reasons(event: Event, number: int) -> Reasons:
    return _reasons(event.after(number), number, locale())


@lru_cache(maxsize=16)
def _reasons(event: Event, number: int, _language: str) -> Reasons:
    """A hall full of phones asks for the same ones."""
    return system_of(event.preset).reasons(event, number)
