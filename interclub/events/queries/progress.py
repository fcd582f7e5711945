"""An organiser's events, what each of them waits for, and whether it can be finished or deleted."""

from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import Select, select
from sqlalchemy.orm import defer

from interclub.core.actor import Actor
from interclub.core.database import db
from interclub.core.language import _
from interclub.core.users import ClubRow, Role
from interclub.events.models import EventRow
from interclub.events.queries.access import organises_for
from interclub.events.systems.base import system_of
from interclub.rules.events.event import Event


class EventTask(StrEnum):
    ENTER = "enter"
    DRAW = "draw"
    PAIR = "pair"
    PUBLISH = "publish"
    RESULTS = "results"
    FINISH = "finish"


class EventStep(NamedTuple):
    task: EventTask
    round: int = 0


def next_step(event: Event) -> EventStep:
    """Of an event that is not finished."""
    if not event.rounds and len(event.entrants) < 2:
        enough = system_of(event.preset).draws_teams and len(event.pool) + 2 * len(event.entrants) >= 4
        return EventStep(EventTask.DRAW if enough else EventTask.ENTER)
    if event.rounds and not event.rounds[-1].published:
        return EventStep(EventTask.PUBLISH, len(event.rounds))
    for one in event.rounds:
        if not one.is_complete:
            return EventStep(EventTask.RESULTS, one.number)
    return EventStep(EventTask.PAIR, len(event.rounds) + 1) if rounds_left(event) else EventStep(EventTask.FINISH)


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


def obstacle(event: Event) -> str:
    """Why it cannot be finished now; empty if it can."""
    if not any(one.published for one in event.rounds):
        return _("No round has been played yet.")
    for one in event.rounds:
        if not one.published:
            return _("Round %(number)d is a draft. Publish it, or undo it.", number=one.number)
        if not one.is_complete:
            return _("Results of round %(number)d are missing.", number=one.number)
    if system_of(event.preset).owes_play_off(event):
        return _("A play-off is due. Pair it, and enter forfeits for a team that does not play it.")
    return ""


def rounds_left(event: Event) -> int:
    return max(system_of(event.preset).round_count(event) - len(event.rounds), 0)


def may_delete(event: Event) -> bool:
    return not any(one.published for one in event.rounds)
