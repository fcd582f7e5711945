"""FIDE's lists of the last months. This month's has the members' ratings, and the earlier ones lead up to them."""

from datetime import datetime, timedelta
from random import Random

from sqlalchemy import insert, select

from interclub.core.actor import SYSTEM
from interclub.core.database import db
from interclub.core.write import writing
from interclub.people.models.fide import FideEntryRow, FideListRow
from interclub.people.models.people import Person
from interclub.people.queries.standing import season_standings
from interclub.seasons.models import SeasonRow

MONTHS = 7


def add_to(row: SeasonRow, now: datetime) -> None:
    rng, standings = Random(row.name), season_standings(row)
    days = [row.rulebook.day_of(now).replace(day=1)]
    while len(days) < MONTHS:
        days.append((days[-1] - timedelta(days=1)).replace(day=1))
    query = select(Person.id, Person.fide_id, Person.fide_title, Person.nationality).where(Person.fide_id.is_not(None))
    lines = []
    for person, fide_id, title, nationality in db.session.execute(query.order_by(Person.id)):
        rating, active = standings[person].fide_rating, rng.random() < 0.93
        own = {"person_id": person, "fide_id": fide_id, "title": title, "federation": nationality, "active": active}
        for day in days if rating else ():
            games = rng.choice((0, 1, 2, 2, 4, 9)) if active else 0
            lines.append(own | {"list_day": day, "rating": rating, "games": games})
            rating = (rating or 0) - rng.randint(-3, 3) * games
    with writing(SYSTEM, now) as write:
        db.session.execute(insert(FideListRow), [{"day": day, "imported_at": now} for day in days])
        db.session.execute(insert(FideEntryRow), lines)
        write.housekeeping()
