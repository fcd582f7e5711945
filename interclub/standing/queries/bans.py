"""The clubs' bans, and those that an overdue debt calls for (art. 3.a)."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date

from sqlalchemy import ColumnElement, select

from interclub.core.database import db
from interclub.core.language import _
from interclub.core.users import ClubRow
from interclub.errors import NotFoundError
from interclub.finance.queries.ledgers import debts
from interclub.people.models.people import Office, Officer, Person, officers_of
from interclub.people.models.standing import BanRow, BarRow
from interclub.people.queries.search import by_name, people_in
from interclub.rules.common.bars import BanCause, BarKind, ClubBan
from interclub.rules.league.account import Debt
from interclub.seasons.models import SeasonRow

COMMITTEE = tuple(office for office in Office if office is not Office.INTERCLUB)
_REHEARSALS = select(SeasonRow.id).where(SeasonRow.rehearsal)


def counts(model: type[BarRow]) -> ColumnElement[bool]:
    """What a rehearsal's folder brought bears on nothing else."""
    return model.source_id.is_(None) | model.source_id.not_in(_REHEARSALS)


def ban_rows(*conditions: ColumnElement[bool]) -> Sequence[BanRow]:
    """The latest first."""
    query = select(BanRow).where(*conditions)
    return db.session.scalars(query.order_by(BanRow.first_day.desc(), BanRow.id)).all()


def ban_by_id(ban_id: int) -> BanRow:
    rows = ban_rows(BanRow.id == ban_id)
    if not rows:
        raise NotFoundError(_("There is no such ban."))
    return rows[0]


def club_by_id(club_id: int) -> ClubRow:
    club = db.session.get(ClubRow, club_id)
    if club is None:
        raise NotFoundError(_("There is no such club."))
    return club


def officer_rows(ban: ClubBan) -> Sequence[BarRow]:
    query = select(BarRow).filter_by(kind=BarKind.BAN, club_id=ban.club_id, first_day=ban.first_day)
    return db.session.scalars(query.filter_by(last_day=ban.last_day).where(counts(BarRow)).order_by(BarRow.id)).all()


def officers_in(ban: ClubBan) -> tuple[str, ...]:
    return tuple(dict.fromkeys(row.person_id for row in officer_rows(ban)))


def names_of(ids: Collection[str]) -> dict[str, str]:
    return {one.id: one.name for one in db.session.scalars(select(Person).where(Person.id.in_(ids)))}


@dataclass(frozen=True)
class CommitteeSeat:
    office: Office
    #: Empty if the club has named nobody.
    name: str = ""
    person_id: str | None = None
    #: Whether the number was found by the name alone.
    guessed: bool = False


def committee(club_id: int) -> list[CommitteeSeat]:
    held = officers_of(club_id)
    people = [(one.id, one.last_name, one.first_name, None) for one in people_in(club_id)]

    def seat(officer: Officer) -> CommitteeSeat:
        alike = [] if officer.person_id else by_name(people, officer.name)
        if len(alike) == 1:
            return CommitteeSeat(officer.office, officer.name, alike[0], guessed=True)
        return CommitteeSeat(officer.office, officer.name, officer.person_id)

    return [seat(held[office]) if office in held else CommitteeSeat(office) for office in COMMITTEE]


@dataclass(frozen=True)
class ListedBan:
    row: BanRow
    club: str
    officers: list[str]


def listed_bans() -> list[ListedBan]:
    """The latest first; without those that were paid before they began."""
    rows = {row.record: row for row in reversed(ban_rows()) if row.record.bar.covers(row.first_day)}
    clubs = dict(db.session.execute(select(ClubRow.id, ClubRow.name)).all())
    query = select(BarRow, Person).join(Person).where(BarRow.kind == BarKind.BAN, counts(BarRow))
    barred = db.session.execute(query.order_by(BarRow.id)).all()
    return [
        ListedBan(
            row, clubs[ban.club_id], list({one.id: one.name for bar, one in barred if bar.record == ban.bar}.values())
        )
        for ban, row in reversed(rows.items())
    ]


def proposed_bans(today: date) -> list[tuple[ClubRow, Debt]]:
    """The clubs with an overdue debt and no ban for it, the oldest debt first."""
    running = BanRow.last_day.is_(None) | (BanRow.last_day >= today)
    banned = {row.club_id for row in ban_rows(BanRow.cause == BanCause.DEBT, running, BanRow.settled_on.is_(None))}
    late = {club: debt for club, debt in debts(today).items() if club not in banned}
    clubs = db.session.scalars(select(ClubRow).where(ClubRow.id.in_(late)).order_by(ClubRow.name))
    return sorted(((club, late[club.id]) for club in clubs), key=lambda pair: pair[1].since)


def suspensions(today: date) -> Sequence[tuple[BarRow, Person]]:
    """Those that hold or are still to come, by name. The league's rulings are not among them."""
    running = BarRow.last_day.is_(None) | (BarRow.last_day >= today)
    query = select(BarRow, Person).join(Person).where(BarRow.kind == BarKind.SUSPENSION, running, counts(BarRow))
    rows = db.session.execute(query.order_by(Person.last_name, Person.first_name, BarRow.id))
    return list({(one.id, bar.record): (bar, one) for bar, one in rows}.values())
