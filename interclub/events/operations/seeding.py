"""Keeps the ratings on which an unpaired event is seeded in step with the member list."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import exists, select

from interclub.core.database import db
from interclub.events.models import EventRow, PlayerRow, RoundRow
from interclub.people.models.standing import Attribute
from interclub.people.queries.standing import PersonStanding, standings
from interclub.people.signals import ratings_changing

_SEEDING = (Attribute.NATIONAL_RATING, Attribute.FIDE_RATING)


@contextmanager
def reseeding() -> Iterator[None]:
    """Around a change of ratings or of dates: unpaired events follow it, unless the organiser gave another rating."""
    paired = exists().where(RoundRow.event_id == EventRow.id)
    query = select(PlayerRow, EventRow).join(EventRow).where(PlayerRow.person_id.is_not(None), ~paired)
    rows = db.session.execute(query.where(EventRow.finished_at.is_(None))).all()

    def in_force() -> list[PersonStanding]:
        days = {event.first_day for _player, event in rows}
        found = {
            day: standings(day, {str(one.person_id) for one, event in rows if event.first_day == day}) for day in days
        }
        return [found[event.first_day][str(player.person_id)] for player, event in rows]

    before = in_force()
    yield
    for (player, event), was, now in zip(rows, before, in_force(), strict=True):
        for rating in _SEEDING:
            if getattr(player, rating) == getattr(was, rating) != getattr(now, rating):
                setattr(player, rating, getattr(now, rating))
                event.revision += 1


ratings_changing.connect(lambda _sender: reseeding(), weak=False)
