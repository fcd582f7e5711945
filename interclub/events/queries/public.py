"""Events as the public may see them: without the organiser's drafts."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache

from sqlalchemy import Select, case, exists, select

from interclub.core.database import db
from interclub.core.language import _, locale
from interclub.errors import NotFoundError
from interclub.events.models import EventRow, PlayerRow, RoundRow, event_by_id, load_event, rounds_published
from interclub.events.queries.standings import outcome_of
from interclub.events.systems.base import Reasons, system_of
from interclub.people.queries.initials import Initials
from interclub.people.queries.search import fits, query_words, searchable
from interclub.rules.events.categories import age_on_new_year
from interclub.rules.events.event import Entrant, EntrantId, Event, Round
from interclub.rules.events.table import EventOutcome


class EventStage(StrEnum):
    RUNNING = "running"
    COMING = "coming"
    FINISHED = "finished"


@dataclass(frozen=True, slots=True)
class ListedEvent:
    row: EventRow
    #: How many are published.
    rounds: int

    @property
    def stage(self) -> EventStage:
        return EventStage.FINISHED if self.row.finished_at else EventStage.RUNNING if self.rounds else EventStage.COMING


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


def listed(rows: Sequence[EventRow]) -> list[ListedEvent]:
    if not rows:
        return []
    counts = rounds_published([row.id for row in rows])
    return [ListedEvent(row, counts.get(row.id, 0)) for row in rows]


def first_events(most: int, club: int | None = None, member: str | None = None) -> list[ListedEvent]:
    return listed(db.session.scalars(events_query(club, member).limit(most)).all())


def published(event_id: int) -> tuple[EventRow, Event]:
    row = event_by_id(event_id)
    event = load_event(row)
    return row, Initials().event(event.after(len(event.rounds)))


def round_of(event: Event, number: int) -> Round:
    if not 1 <= number <= len(event.rounds):
        raise NotFoundError(_("That round has not been published."))
    return event.rounds[number - 1]


def standings(row: EventRow, event: Event, after: int | None = None) -> tuple[int, EventOutcome]:
    """After that round, by default the latest. There are none before round 1: their order could give a lot away."""
    latest = len(event.rounds)
    if after is None or after == latest:
        return latest, outcome_of(row, event) if latest else EventOutcome(())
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


def named(event: Event, text: str) -> set[EntrantId]:
    """Those whose name, or the name of one of whose players, holds every word."""
    words = query_words(text)
    return {
        one.id
        for one in event.entrants
        if fits(words, searchable(one.name)) or any(fits(words, searchable(player.name)) for player in one.players)
    }


def reasons(event: Event, number: int) -> Reasons:
    return _reasons(event.after(number), number, locale())


@lru_cache(maxsize=16)
def _reasons(event: Event, number: int, _language: str) -> Reasons:
    """A hall full of phones asks for the same ones."""
    return system_of(event.preset).reasons(event, number)


#: The highest age category of the youth championships (art. 44).
YOUTH_UNDER = 20


def is_youth_event(event_id: int) -> bool:
    """Go by its settings, or else by its players: a club may hold a children's tournament as an ordinary Swiss."""
    row = db.session.get(EventRow, event_id)
    if row is None:
        return False
    if system_of(row.preset).for_children or row.preset.admission.under or row.preset.honours.ages:
        return True
    births = db.session.execute(select(PlayerRow.birth_year, PlayerRow.birth_date).filter_by(event_id=event_id))
    ages = [age for one in births if (age := age_on_new_year(one, row.first_day.year)) is not None]
    return 2 * sum(age < YOUTH_UNDER for age in ages) > len(ages)


def entered_names(people: Collection[str], guests: Collection[int]) -> Select[str | None, str, str, int | None]:
    """Selects the names under which these people and guests were entered, so that `Initials` can shorten them."""
    names = select(PlayerRow.person_id, PlayerRow.last_name, PlayerRow.first_name, PlayerRow.fide_id)
    return names.where(PlayerRow.person_id.in_(people) | PlayerRow.id.in_(guests))
