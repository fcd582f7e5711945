"""What FIDE's list of some month says of the members."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date, timedelta

from sqlalchemy import exists, func, select

from interclub.core.database import db
from interclub.people.models.fide import FideEntryRow, FideListRow
from interclub.people.models.people import Person
from interclub.people.models.standing import Attribute, DatedValue
from interclub.rules.common.titles import FideEntry

#: A line that was found by an id that has since been corrected is somebody else's.
OWN_LINE = (Person.id == FideEntryRow.person_id) & (Person.fide_id == FideEntryRow.fide_id)


@dataclass(frozen=True)
class DatedFideList:
    #: The first of its month.
    day: date
    #: By person. Whoever is not on the list, or had no FIDE id when it was imported, is left out.
    entries: dict[str, FideEntry]

    def is_current_on(self, day: date) -> bool:
        """Otherwise FIDE had published a later one by then."""
        return self.day == day.replace(day=1)


def fide_list_days() -> list[date]:
    """Of the lists that are held, the latest first."""
    return list(db.session.scalars(select(FideListRow.day).order_by(FideListRow.day.desc())))


def fide_list_on(day: date, ids: Collection[str] | None = None) -> DatedFideList | None:
    """The latest list held that had come out by that day; with everybody's line, without `ids`."""
    found = db.session.scalar(select(func.max(FideListRow.day)).where(FideListRow.day <= day))
    if found is None:
        return None
    row = FideEntryRow
    query = select(row.person_id, row.rating, row.title, row.federation, row.active, row.games).join(Person, OWN_LINE)
    query = query.where(row.list_day == found, *([] if ids is None else [row.person_id.in_(ids)]))
    return DatedFideList(found, {line.person_id: FideEntry(*line[1:]) for line in db.session.execute(query)})


def fide_list_before(listed: DatedFideList, ids: Collection[str] | None = None) -> DatedFideList | None:
    """The latest one held before it."""
    return fide_list_on(listed.day - timedelta(days=1), ids)


def listed_ratings(day: date, ids: Collection[str] | None) -> dict[str, int | None]:
    """For `standing`: by the list of that day's month, of those who had been given no other rating in it by then."""
    month = day.replace(day=1)
    given = exists().where(
        DatedValue.person_id == FideEntryRow.person_id,
        DatedValue.attribute == Attribute.FIDE_RATING,
        DatedValue.source_id.is_(None),
        DatedValue.fide_list_day.is_(None),
        DatedValue.since.between(month, day),
    )
    query = select(FideEntryRow.person_id, FideEntryRow.rating).join(Person, OWN_LINE)
    query = query.where(FideEntryRow.list_day == month, ~given, *([] if ids is None else [Person.id.in_(ids)]))
    return dict(db.session.execute(query).all())


def fide_games(after: date, until: date, ids: Collection[str]) -> dict[str, int]:
    """Each person's games on the lists held from after one day until another, wherever they were played."""
    query = select(FideEntryRow.person_id, func.sum(FideEntryRow.games)).join(Person, OWN_LINE)
    query = query.where(FideEntryRow.list_day > after, FideEntryRow.list_day <= until, FideEntryRow.person_id.in_(ids))
    return {person: int(games) for person, games in db.session.execute(query.group_by(FideEntryRow.person_id))}
