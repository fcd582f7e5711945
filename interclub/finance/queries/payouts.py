"""The end of a season: what each club's prizes, fines and compensation come to, and what can be paid to it."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import func, select

from interclub.core.actor import Actor
from interclub.core.database import db
from interclub.core.language import _, wording
from interclub.core.users import ClubRow, Role
from interclub.errors import ForbiddenError, NotFoundError
from interclub.finance.models import (
    ClubAccountRow,
    EntryRow,
    PayoutLineRow,
    PayoutRow,
    PayoutState,
    balances,
    current_payee,
)
from interclub.finance.queries.ledgers import every_club, readable_club
from interclub.rules.league.ledger import JUDGED, EntryKind, Payee
from interclub.seasons.models import SeasonRow

_FINES = JUDGED - {EntryKind.COMPENSATION, EntryKind.ENTRY_FEE}
_CANCELLED = select(EntryRow.offsets).where(EntryRow.offsets.is_not(None))


@dataclass(frozen=True)
class ClubTotals:
    """In cents, signed as in the ledger. The first three are the season's own."""

    club: ClubRow
    prizes: int
    compensation: int
    fines: int
    #: Of the whole ledger.
    balance: int

    @property
    def net(self) -> int:
        return self.prizes + self.compensation + self.fines

    @property
    def rest(self) -> int:
        """Fees, payments, payouts and other seasons."""
        return self.balance - self.net


@dataclass(frozen=True)
class Credit:
    club_id: int
    cents: int
    #: The account's revision, or None if the club has no account.
    account_id: int | None
    holder: str
    iban: str
    #: Whether no payout has gone to the account as it is now.
    is_new: bool
    #: The other clubs that gave the same account.
    shared_with: tuple[int, ...]


@dataclass(frozen=True)
class Payable:
    """What the treasurer confirms."""

    debtor: Payee | None
    credits: tuple[Credit, ...]


def totals(season: SeasonRow) -> list[ClubTotals]:
    """For each club with an entry in the season, or with a balance."""
    query = select(EntryRow.club_id, EntryRow.kind, func.sum(EntryRow.amount)).where(EntryRow.belongs_to(season))
    sums: dict[int, Counter[EntryKind]] = defaultdict(Counter)
    for club_id, kind, cents in db.session.execute(query.group_by(EntryRow.club_id, EntryRow.kind)):
        sums[club_id][kind] = int(cents)
    owed = balances()
    clubs = [(club, sums[club.id]) for club in every_club() if club.id in sums or owed[club.id]]
    return [
        ClubTotals(club, own[EntryKind.PRIZE], own[EntryKind.COMPENSATION], sum(own[k] for k in _FINES), owed[club.id])
        for club, own in clubs
    ]


def payable() -> Payable:
    """A club is paid what its whole ledger has in its favour, so that whatever it still owes is set off."""
    accounts = current_accounts()
    sent = select(PayoutLineRow.account_id).join(PayoutRow).where(PayoutRow.state == PayoutState.SENT)
    paid = set(db.session.scalars(sent.where(PayoutLineRow.entry_id.not_in(_CANCELLED))))

    def credit(club_id: int, cents: int) -> Credit:
        if (own := accounts.get(club_id)) is None:
            return Credit(club_id, cents, None, "", "", is_new=False, shared_with=())
        others = tuple(other for other, one in sorted(accounts.items()) if one.iban == own.iban and one is not own)
        return Credit(club_id, cents, own.id, own.holder, own.iban, own.id not in paid, others)

    owed = sorted(balances().items())
    return Payable(current_payee(), tuple(credit(club_id, -cents) for club_id, cents in owed if cents < 0))


def current_accounts() -> dict[int, ClubAccountRow]:
    """By club, for those that have one."""
    latest = select(func.max(ClubAccountRow.id)).group_by(ClubAccountRow.club_id)
    query = select(ClubAccountRow).where(ClubAccountRow.id.in_(latest), ClubAccountRow.iban != "")
    return {row.club_id: row for row in db.session.scalars(query)}


def pays_by_file() -> bool:
    """A SEPA file holds only euros. Files that were made before the currency changed stay within reach."""
    return wording.current().currency == "EUR" or bool(all_payouts())


def keeps_account(actor: Actor, club_id: int) -> bool:
    """Not the RTN, who otherwise acts for every club."""
    return actor.has(Role.TREASURER) or club_id in actor.clubs(Role.CLUB)


def account_club(actor: Actor, club_id: int) -> ClubRow:
    if not keeps_account(actor, club_id):
        raise ForbiddenError(_("Only the treasurer and the club's managers see its bank account."))
    return readable_club(actor, club_id)


def account_subject(club_id: int) -> str:
    return f"club-account:{club_id}"


def payout_subject(payout_id: int) -> str:
    return f"payout:{payout_id}"


def all_payouts() -> Sequence[PayoutRow]:
    """Latest first."""
    return db.session.scalars(select(PayoutRow).order_by(PayoutRow.id.desc())).all()


def payout_numbered(payout_id: int) -> PayoutRow:
    row = db.session.get(PayoutRow, payout_id)
    if row is None:
        raise NotFoundError(_("There is no such transfer file."))
    return row


def cancelled_in(payout: PayoutRow) -> set[int]:
    """The numbers of its entries that were cancelled."""
    own = [transfer.entry_id for transfer in payout.transfers]
    return set(filter(None, db.session.scalars(_CANCELLED.where(EntryRow.offsets.in_(own)))))


def outdated(payout: PayoutRow) -> list[int]:
    """The clubs of an unsent file whose account has changed since, or whose credit has shrunk."""
    if payout.state is not PayoutState.MADE:
        return []
    accounts, owed = current_accounts(), balances()
    clubs = ((one.entry.club_id, one.account) for one in payout.transfers)
    return [club_id for club_id, account in clubs if accounts.get(club_id) is not account or owed[club_id] > 0]


def is_in_unsent_file(entry_id: int) -> bool:
    unsent = select(PayoutLineRow.entry_id).join(PayoutRow).where(PayoutRow.state == PayoutState.MADE)
    return db.session.scalar(unsent.where(PayoutLineRow.entry_id == entry_id)) is not None
