"""Prizes, and what the treasurer enters in a club's ledger."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date
from hashlib import sha256

from sqlalchemy import func, select, update

from interclub.core.actor import Actor
from interclub.core.confirmation import require_confirmed
from interclub.core.database import db, rows_of
from interclub.core.database.bulk import Batch
from interclub.core.files.cells import YEARS
from interclub.core.language import _
from interclub.core.text import line
from interclub.core.users import Role
from interclub.core.write import AuditBatch, Write, writing
from interclub.errors import UserError
from interclub.finance.formats.bank_file import BankLine
from interclub.finance.models import BankLineRow, EntryRow, entries_where, note_posted
from interclub.finance.queries.ledgers import cancellable, cancellation, ledger_subject, readable_club, season_of
from interclub.finance.queries.payments import lines_like
from interclub.finance.queries.payouts import is_in_unsent_file
from interclub.rules.league import charges
from interclub.rules.league.ledger import ARTICLES, BY_HAND, EntryKind, LedgerEntry, signed
from interclub.rules.league.match import TeamName
from interclub.seasons.models import SeasonRow, TeamRow

MAX_REASON_LENGTH = 300
#: In cents. The column holds 32 bits.
MAX_AMOUNT = 10**9 - 1


def settle_prizes(write: Write, season_row: SeasonRow, prizes: Mapping[TeamName, int]) -> None:
    """`prizes` are all that the season awards, in cents won. One that was posted and is left out is taken back."""
    if season_row.archived:
        return
    teams = {team.name: team for team in db.session.scalars(select(TeamRow).where(TeamRow.season_id == season_row.id))}
    owed = charges.of_prizes(prizes, {name: team.club_id for name, team in teams.items()}, write.now)
    posted = entries_where(EntryRow.belongs_to(season_row), EntryRow.kind == EntryKind.PRIZE)
    for entry in charges.to_post(owed, (row.record for row in posted), write.now):
        db.session.add(EntryRow.of(entry, season_row.id, teams[entry.team or ""].id))
        write.audit(ledger_subject(entry.club_id), "ledger-entry", after={"kind": entry.kind, "amount": entry.amount})


def enter(
    actor: Actor,
    club_id: int,
    kind: EntryKind,
    cents: int,
    reason: str,
    paid_on: date | None = None,
    form: str = "",
    seen: str | None = None,
) -> None:
    """The kind gives the sign. The same values from the same `form`, which is any unique text, are entered once.

    A payment that resembles lines of the bank's files needs their fingerprint as `seen`.
    """
    with writing(actor) as write:
        actor.require(Role.TREASURER)
        readable_club(actor, club_id)
        if kind not in BY_HAND:
            raise UserError(_("Fees, fines and prizes follow from the season, and cannot be entered by hand."))
        if not 0 < cents <= MAX_AMOUNT:
            raise UserError(_("The amount must be more than zero, and less than ten million."))
        reason = line(reason, MAX_REASON_LENGTH) if kind is EntryKind.PAYMENT else _reason(reason)
        today = season_of(club_id).rulebook.day_of(write.now)
        if paid_on and not date(YEARS[0], 1, 1) <= paid_on <= today:
            raise UserError(_("The day of payment must be today or earlier, and after 1900."))
        origin = form and "form-" + sha256(f"{form} {club_id} {kind} {cents} {paid_on} {reason}".encode()).hexdigest()
        if origin and entries_where(EntryRow.origin == origin):
            return
        if kind is EntryKind.PAYMENT and (lines := lines_like(club_id, cents, paid_on or today, today)):
            require_confirmed(seen, lines, _("Nothing is saved: the bank's files have a payment of this amount."))
        entry = LedgerEntry(club_id, kind, signed(kind, cents), write.now, article=ARTICLES.get(kind, ""))
        post(write, replace(entry, reason=reason, paid_on=paid_on, origin=origin))


def cancel(actor: Actor, entry_id: int, reason: str, seen: str | None = None) -> None:
    """By an offsetting entry. A payment that came from the bank's file is to be assigned again."""
    with writing(actor) as write:
        row = cancellable(actor, entry_id)
        reason = _reason(reason)
        if entries_where(EntryRow.offsets == row.id):
            return
        if is_in_unsent_file(row.id):
            raise UserError(
                _("This refund is in a transfer file. Withdraw the file, or say first that the bank has it.")
            )
        require_confirmed(seen, cancellation(row))
        offset(write, row, reason)


def offset(write: Write, row: EntryRow, reason: str = "", origin: str = "") -> EntryRow:
    db.session.execute(update(BankLineRow).where(BankLineRow.entry_id == row.id).values(entry_id=None, club_id=None))
    entry = replace(row.record, amount=-row.amount, at=write.now, reason=reason, origin=origin, offsets=row.id)
    return post(write, entry, row.season)


def post(write: Write, entry: LedgerEntry, season: SeasonRow | None = None) -> EntryRow:
    row = EntryRow.of(entry, (season or season_of(entry.club_id)).id)
    db.session.add(row)
    db.session.flush()
    write.audit(ledger_subject(entry.club_id), "ledger-entry", after={"kind": entry.kind, "amount": entry.amount})
    return row


def post_payments(write: Write, payments: Sequence[tuple[int, BankLine]]) -> dict[str, int]:
    """As `post`, in bulk: each is a club and its line of a bank's file. Gives the entries' ids, by origin."""
    if not payments:
        return {}
    seasons = {club_id: season_of(club_id).id for club_id in {club_id for club_id, _line in payments}}
    entries = [
        {"season_id": seasons[club], "club_id": club, "amount": -one.amount, "paid_on": one.day, "origin": one.origin}
        for club, one in payments
    ]
    last = db.session.scalar(select(func.max(EntryRow.id))) or 0
    Batch(EntryRow, entries).insert(kind=EntryKind.PAYMENT, at=write.now, article="")
    paid = [(ledger_subject(club), {"kind": EntryKind.PAYMENT, "amount": -one.amount}) for club, one in payments]
    write.audit_each("ledger-entry", AuditBatch([(subject, {}, after, False) for subject, after in paid]))
    note_posted(seasons)
    return dict(rows_of(select(EntryRow.origin, EntryRow.id).where(EntryRow.id > last)))


def _reason(text: str) -> str:
    if not text.strip():
        raise UserError(_("Give a reason. The club sees it."))
    return line(text, MAX_REASON_LENGTH)
