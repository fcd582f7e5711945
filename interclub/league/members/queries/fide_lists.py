"""The FIDE lists that are held, and where another would stand among them."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta

from sqlalchemy import func, select

from interclub.core.database import db
from interclub.core.language import _, figures
from interclub.errors import NotFoundError, UserError
from interclub.people.models.fide import FideEntryRow, FideListRow
from interclub.people.models.standing import DatedValue

SUBJECT = "fide-lists"
#: How far back the form offers a month, for a file that names none.
MONTHS_OFFERED = 48


@dataclass(frozen=True)
class HeldList:
    day: date
    imported_at: datetime
    #: How many are on it, and how many got another rating from it.
    members: int
    changed: int


@dataclass(frozen=True)
class ListMonth:
    """Of a list that is about to be imported."""

    day: date
    #: Whether it is only kept, and changes nobody's rating of today.
    is_older: bool
    #: How many members the list of that month has that is held already.
    replaces: int


def held_lists() -> list[HeldList]:
    """Latest first."""
    lines = select(FideEntryRow.list_day, func.count()).group_by(FideEntryRow.list_day)
    given = select(DatedValue.fide_list_day, func.count(DatedValue.person_id.distinct()))
    given = given.where(DatedValue.fide_list_day.is_not(None)).group_by(DatedValue.fide_list_day)
    members, changed = dict(db.session.execute(lines).all()), dict(db.session.execute(given).all())
    rows = db.session.scalars(select(FideListRow).order_by(FideListRow.day.desc()))
    return [HeldList(row.day, row.imported_at, members.get(row.day, 0), changed.get(row.day, 0)) for row in rows]


def held_list(day: date) -> HeldList:
    found = next((one for one in held_lists() if one.day == day), None)
    if found is None:
        raise NotFoundError(_("No FIDE list of %(month)s is held.", month=figures.month(day)))
    return found


def month_before(day: date) -> date:
    return (day.replace(day=1) - timedelta(days=1)).replace(day=1)


def month_after(day: date) -> date:
    return (day.replace(day=28) + timedelta(days=4)).replace(day=1)


def months_offered(today: date) -> list[date]:
    """Latest first. FIDE publishes a list on the eve of its month."""
    months = [month_after(today)]
    while len(months) < MONTHS_OFFERED:
        months.append(month_before(months[-1]))
    return months


def month_of(named: date | None, chosen: date | None, today: date) -> date:
    """The one that the file names, or else the one that the officer chose, or else today's."""
    day = named or (chosen or today).replace(day=1)
    if chosen and chosen.replace(day=1) != day:
        months = {"named": figures.month(day), "chosen": figures.month(chosen)}
        raise UserError(_("The file is FIDE's list of %(named)s, and you chose %(chosen)s.", **months))
    if day > month_after(today):
        raise UserError(_("FIDE's list of %(month)s has not come out yet.", month=figures.month(day)))
    return day


def list_month(day: date, today: date) -> ListMonth:
    """Last month's list may be the latest that the officer has. One before that would put ratings back."""
    held = {one.day: one.members for one in held_lists()}
    return ListMonth(day, day < max([month_before(today), *held]), held.get(day, 0))
