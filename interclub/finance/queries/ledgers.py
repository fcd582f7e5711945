"""The clubs' ledgers. Whatever shows or checks what is left to pay, or overdue, asks here."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from sqlalchemy import func, select

from interclub.core.actor import Actor
from interclub.core.database import db
from interclub.core.language import _
from interclub.core.users import ClubRow, Role
from interclub.errors import NotFoundError, UserError
from interclub.finance.labels import statement_name
from interclub.finance.models import EntryRow, StatementRow, balances, current_payee, entries_where, statements_where
from interclub.rules.common.ids import shown_club
from interclub.rules.league.account import ClubAccount, Debt, account_of
from interclub.rules.league.ledger import BY_HAND, LedgerEntry, Payee, Statement, payment_reference
from interclub.seasons.models import SeasonClub, SeasonRow, Stage, TeamRow, every_season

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
    billed = set(db.session.scalars(select(EntryRow.club_id).join(StatementRow).where(StatementRow.due_on < today)))
    asked = billed if clubs is None else billed.intersection(clubs)
    owing = accounts([club_id for club_id, cents in balances(asked).items() if cents > 0])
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


@dataclass(frozen=True)
class Cancellation:
    entry: LedgerEntry
    #: The club's, once the entry is cancelled.
    balance: int


def ledger_subject(club_id: int) -> str:
    return f"ledger:{club_id}"


def readable_club(actor: Actor, club_id: int) -> ClubRow:
    if not actor.has(Role.TREASURER):
        actor.require_club(club_id)
    club = db.session.get(ClubRow, club_id)
    if club is None:
        raise NotFoundError(_("There is no club %(number)s.", number=shown_club(club_id)))
    return club


def cancellation(row: EntryRow) -> Cancellation:
    return Cancellation(row.record, balances([row.club_id])[row.club_id] - row.amount)


def cancellable(actor: Actor, entry_id: int) -> EntryRow:
    actor.require(Role.TREASURER)
    row = db.session.get(EntryRow, entry_id)
    if row is None:
        raise NotFoundError(_("The ledger has no entry %(number)s.", number=entry_id))
    if row.kind not in BY_HAND:
        raise UserError(
            _("This entry follows from the season. It changes when the {director} changes the card or a ruling.")
        )
    if row.offsets:
        raise UserError(_("A cancellation cannot be cancelled."))
    return row


def season_of(club_id: int) -> SeasonRow:
    """The latest with teams that knows the club: the treasurer's entries are listed and exported with it."""
    query = select(SeasonRow).join(SeasonClub).where(SeasonClub.id == club_id, SeasonRow.parent_id.is_(None))
    order = (SeasonRow.rehearsal, SeasonRow.stage == Stage.ENTRIES, SeasonRow.first_day.desc(), SeasonRow.id.desc())
    season = db.session.scalar(query.order_by(*order).limit(1))
    if season is None:
        raise UserError(
            _("Club %(number)s is part of no season. The {director} can add it to one.", number=shown_club(club_id))
        )
    if season.rehearsal:
        raise UserError(
            _("Club %(number)s is only in a rehearsal, which keeps no accounts.", number=shown_club(club_id))
        )
    return season


@dataclass(frozen=True)
class Drafts:
    """The statements that a button would issue."""

    payee: Payee | None
    #: By club: the number of its last entry, and its balance.
    clubs: Mapping[int, tuple[int, int]]


def statement_drafts(of: Mapping[int, ClubAccount]) -> Drafts:
    """For those of these clubs whose ledger, or the bank details, changed since their latest statement."""
    payee = current_payee()
    return Drafts(
        payee, {club: (one.entries[-1].number, one.balance) for club, one in of.items() if one.has_news(payee)}
    )


def readable_statement(actor: Actor, club_id: int, name: str) -> StatementRow:
    readable_club(actor, club_id)
    for row in statements_where(EntryRow.club_id == club_id):
        if statement_name(row.number) == name:
            return row
    raise NotFoundError(_("This club has no statement %(name)s.", name=name))


class LedgerOverview(NamedTuple):
    #: Every club, those with an overdue statement, those that owe, and those in credit.
    groups: dict[str, Sequence[ClubRow]]
    balances: dict[int, int]
    debts: dict[int, Debt]
    latest: dict[int, Statement]
    #: For the clubs that have something to pay or to receive.
    drafts: Drafts


def overview(today: date) -> LedgerOverview:
    clubs = every_club()
    of = accounts([club.id for club in clubs])
    owed = {club_id: one.balance for club_id, one in of.items()}
    late = {club_id: debt for club_id, one in of.items() if (debt := one.debt(today))}
    groups = {
        "all": clubs,
        "debt": [club for club in clubs if club.id in late],
        "owing": [club for club in clubs if owed.get(club.id, 0) > 0],
        "credit": [club for club in clubs if owed.get(club.id, 0) < 0],
    }
    latest = {club_id: one.latest for club_id, one in of.items() if one.latest}
    drafts = statement_drafts({club_id: one for club_id, one in of.items() if owed[club_id]})
    return LedgerOverview(groups, owed, late, latest, drafts)
