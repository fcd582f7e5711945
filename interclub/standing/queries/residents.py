"""The foreigners who are known to live in the country (art. 19)."""

from collections.abc import Sequence
from datetime import date

from sqlalchemy import Row, select

from interclub.core.database import db
from interclub.people.models.people import Person
from interclub.people.models.standing import Residence


def residents() -> Sequence[Row[Person, date]]:
    query = select(Person, Residence.since).join(Residence).order_by(Person.last_name, Person.first_name)
    return db.session.execute(query).all()
