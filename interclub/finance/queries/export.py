"""The balances, the ledgers and the statements, as one workbook."""

from collections.abc import Iterator
from datetime import date
from decimal import Decimal

from sqlalchemy import select
from sqlalchemy.orm import joinedload, selectinload

from interclub.core.actor import Actor
from interclub.core.database import db, snapshot
from interclub.core.files.writing import Cell, write_workbook
from interclub.core.language import _
from interclub.core.users import ClubRow, Role
from interclub.core.web.parts import league_has
from interclub.finance import labels
from interclub.finance.formats import banking
from interclub.finance.models import EntryRow, balances, entries_where, statements_where
from interclub.finance.queries.ledgers import accounts, debts
from interclub.finance.queries.payouts import totals
from interclub.rules.common.ids import shown_club
from interclub.rules.league.rulebook import Part
from interclub.seasons.models import SeasonRow

Rows = Iterator[tuple[Cell, ...]]


def workbook(actor: Actor, today: date) -> bytes:
    actor.require(Role.TREASURER, Role.RTN)
    with snapshot():
        sheets = {_("Balances"): _balances(today), _("Ledger"): _entries(), _("Statements"): _statements()}
        return write_workbook({name: list(rows) for name, rows in sheets.items()})


def season_workbook(season: SeasonRow) -> bytes:
    heading = (
        _("Prizes"),
        _("Compensation"),
        _("Fines"),
        _("Net"),
        _("Fees, payments and other seasons"),
        _("Balance"),
    )
    rows: list[tuple[Cell, ...]] = [
        (
            shown_club(one.club.id),
            one.club.name,
            *map(_euros, (one.prizes, one.compensation, one.fines, one.net, one.rest, one.balance)),
        )
        for one in totals(season)
    ]
    return write_workbook({_("Balances"): [(_("Club number"), _("Club"), *heading), *rows]})


def _euros(cents: int) -> Decimal:
    return Decimal(cents).scaleb(-2)


def _balances(today: date) -> Rows:
    yield _("Club number"), _("Club"), _("Balance"), _("Overdue"), _("Due on")
    owed, late = balances(), debts(today)
    for club in db.session.scalars(select(ClubRow).order_by(ClubRow.id)):
        debt = late.get(club.id)
        yield (
            shown_club(club.id),
            club.name,
            _euros(owed[club.id]),
            *((_euros(debt.amount), debt.since) if debt else ()),
        )


def _entries() -> Rows:
    yield (
        *(_("Entry"), _("Date"), _("Season"), _("Club number"), _("Club"), _("What"), _("Amount"), _("Team")),
        *(_("Round"), _("Board"), _("Article"), _("Ruling"), _("Undone by ruling"), _("Paid on"), _("Reason")),
        _("Cancels entry"),
    )
    for row in entries_where(also=[joinedload(EntryRow.club), selectinload(EntryRow.season)]):
        entry, day = row.record, row.season.rulebook.day_of(row.at)
        yield (
            *(
                row.id,
                day,
                row.season_name,
                shown_club(row.club_id),
                row.club.name,
                labels.title(entry),
                _euros(row.amount),
            ),
            *(entry.team, row.round, row.board, row.article, row.ruling, row.undone_by, row.paid_on, row.reason),
            row.offsets,
        )


def _statements() -> Rows:
    yield (
        *(_("Statement"), _("Date"), _("Club number"), _("Club"), _("Amount")),
        *(_("Left to pay"), _("Due on"), _("Structured reference") if league_has(Part.BELGIUM) else _("Reference")),
    )
    rows = statements_where()
    of = accounts({row.entry.club_id for row in rows})
    for row in rows:
        club, day = row.entry.club, row.entry.season.rulebook.day_of(row.issued_at)
        yield (
            *(labels.statement_name(row.number), day, shown_club(club.id), club.name, _euros(row.amount)),
            *(
                _euros(of[club.id].left(row.record)),
                row.due_on,
                banking.reference(row.number, row.entry.season.rulebook),
            ),
        )
