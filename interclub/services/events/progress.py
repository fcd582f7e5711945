"""An organiser's events, and what each of them waits for."""

from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import Select, select
from sqlalchemy.orm import defer

from interclub.rules.events.event import Event
from interclub.services.actor import Actor
from interclub.services.events.access import organises_for
from interclub.services.events.finishing import rounds_left
from interclub.services.events.system import system_of
from interclub.store.accounts import Role
from interclub.store.database import db
from interclub.store.events import EventRow
from interclub.store.people import ClubRow


class Task(StrEnum):
    ENTER = "enter"
    DRAW = "draw"
    PAIR = "pair"
    PUBLISH = "publish"
    RESULTS = "results"
    FINISH = "finish"


class Step(NamedTuple):
    task: Task
    round: int = 0


def next_step(event: Event) -> Step:
    """Of an event that is not finished."""
    if not event.rounds and len(event.entrants) < 2:
        enough = system_of(event.preset).draws_teams and len(event.pool) + 2 * len(event.entrants) >= 4
        return Step(Task.DRAW if enough else Task.ENTER)
    if event.rounds and not event.rounds[-1].published:
        return Step(Task.PUBLISH, len(event.rounds))
    for one in event.rounds:
        if not one.is_complete:
            return Step(Task.RESULTS, one.number)
    return Step(Task.PAIR, len(event.rounds) + 1) if rounds_left(event) else Step(Task.FINISH)


def own_events(actor: Actor) -> Select[EventRow]:
    """Those that are not finished come first."""
    order = (EventRow.finished_at.is_not(None), EventRow.first_day.desc(), EventRow.id.desc())
    query = select(EventRow).options(defer(EventRow.outcome)).order_by(*order)
    return query if organises_for(actor, None) else query.where(EventRow.club_id.in_(_own_clubs(actor)))


def club_names(actor: Actor) -> dict[int, str]:
    """Of the clubs for which the actor organises, in order."""
    query = select(ClubRow).order_by(ClubRow.name, ClubRow.id)
    own = query if organises_for(actor, None) else query.where(ClubRow.id.in_(_own_clubs(actor)))
    return {club.id: club.name for club in db.session.scalars(own)}


def _own_clubs(actor: Actor) -> set[int]:
    return actor.clubs(Role.CLUB, Role.ORGANISER)
