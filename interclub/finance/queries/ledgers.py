"""The clubs' ledgers. Whatever shows or checks what is left to pay, or overdue, asks here."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Sequence
from datetime import date

from sqlalchemy import func, select

from interclub.core.database import db
from interclub.core.users import ClubRow
from interclub.finance.models import EntryRow, StatementRow, balances, entries_where
from interclub.rules.league.account import ClubAccount, Debt, account_of
from interclub.rules.league.ledger import BY_HAND, LedgerEntry, Statement, payment_reference
from interclub.seasons.models import SeasonClub, SeasonRow, TeamRow, every_season

#: What bears on the sums. As plain columns, since the overview reads every ledger whole.
_ENTRIES = (
    select(
        func.coalesce(func.nullif(EntryRow.carried_from, ""), SeasonRow.name).label("season"),
        func.coalesce(TeamRow.name, EntryRow.carried_team).label("team"),
        *(EntryRow.id.label("number"), EntryRow.ruling, EntryRow.offsets),
        *(EntryRow.club_id, EntryRow.kind, EntryRow.amount, EntryRow.at, EntryRow.round, EntryRow.board),
    )
    .join_from(EntryRow, SeasonRow, EntryRow.season)
    .outerjoin(TeamRow, EntryRow.team)
)


def accounts(clubs: Collection[int]) -> dict[int, ClubAccount]:
    """By club. The entries are without their grounds."""
    chosen = EntryRow.club_id.in_(clubs)
    ending: dict[int, tuple[Statement, ...]] = defaultdict(tuple)
    for row in db.session.scalars(select(StatementRow).join(EntryRow).where(chosen).order_by(StatementRow.issued_at)):
        ending[row.entry_id] += (row.record,)
    seasons: dict[int, dict[Hashable, list[LedgerEntry]]] = {club_id: defaultdict(list) for club_id in clubs}
    for one in db.session.execute(_ENTRIES.where(chosen).order_by(EntryRow.id)).mappings():
        values = dict(one)
        season = values.pop("season")
        seasons[one["club_id"]][season].append(LedgerEntry(**values, statements=ending[one["number"]]))
    return {club_id: account_of(entries) for club_id, entries in seasons.items()}


def account(club_id: int) -> ClubAccount:
    return accounts([club_id])[club_id]


def references_in_use() -> set[int]:
    return {payment_reference(number) for number in db.session.scalars(select(StatementRow.number))}


def debts(today: date, clubs: Collection[int] | None = None) -> dict[int, Debt]:
    """By club, for those that are in debt (art. 3.a)."""
    owing = accounts([club_id for club_id, cents in balances(clubs).items() if cents > 0])
    return {club_id: debt for club_id, one in owing.items() if (debt := one.debt(today))}


def every_club() -> Sequence[ClubRow]:
    return db.session.scalars(select(ClubRow).order_by(ClubRow.name)).all()


def club_on(statement: StatementRow) -> SeasonClub:
    """The club under the name that it had in the statement's season."""
    return db.session.get_one(SeasonClub, (statement.entry.season_id, statement.entry.club_id))


def entries_by_season(club_id: int) -> dict[SeasonRow, list[EntryRow]]:
    """Latest season first. An entry of a season that is not stored is listed with the one that carried it."""
    stored = {season.name: season for season in every_season()}
    listed = defaultdict(list)
    for entry in entries_where(EntryRow.club_id == club_id):
        listed[stored.get(entry.carried_from, entry.season)].append(entry)
    return {season: listed[season] for season in stored.values() if season in listed}


def cancellable_ids(entries: Sequence[EntryRow]) -> set[int]:
    own = {entry.id for entry in entries if entry.kind in BY_HAND and not entry.offsets}
    return own - {entry.offsets for entry in entries}


def lines_of(statement: StatementRow) -> Sequence[EntryRow]:
    """The entries since the statement before it."""
    club_id = statement.entry.club_id
    rows = {row.id: row for row in entries_where(EntryRow.club_id == club_id)}
    return [rows[entry.number] for entry in account(club_id).lines(statement.record)]
