"""The clubs' bank accounts, and paying out their credits.

Making a file books its transfers, so that no credit can get into a second one.
"""

from collections.abc import Collection
from datetime import date, timedelta
from secrets import token_hex

from interclub.core import text
from interclub.core.actor import Actor
from interclub.core.confirmation import require_confirmed
from interclub.core.database import db
from interclub.core.language import _
from interclub.core.users import Role, users_with
from interclub.core.write import Write, writing
from interclub.errors import ConflictError, UserError
from interclub.finance.formats import banking, sepa
from interclub.finance.models import PAYOUT_ORIGIN, ClubAccountRow, PayoutLineRow, PayoutRow, PayoutState
from interclub.finance.operations.ledger import MAX_REASON_LENGTH, offset, post
from interclub.finance.queries import payouts
from interclub.finance.queries.ledgers import readable_club
from interclub.rules.common.ids import shown_club
from interclub.rules.league.ledger import EntryKind, LedgerEntry
from interclub.seasons.zones import day_of

#: No rule: it catches a mistyped year.
HORIZON = timedelta(days=90)


def set_account(actor: Actor, club_id: int, holder: str, iban: str) -> None:
    """Without an IBAN it removes the account. The club's managers and the treasurers are told of every change."""
    with writing(actor) as write:
        club = payouts.account_club(actor, club_id)
        holder = text.line(holder, banking.MAX_PAYEE_LENGTH) if iban.strip() else ""
        try:
            iban = banking.iban(iban) if iban.strip() else ""
        except ValueError as error:
            raise UserError(_("%(text)s is not an IBAN. Check each digit.", text=repr(iban[:50]))) from error
        if iban and not sepa.sepa_text(holder):
            raise UserError(_("Give the name of the account holder."))
        old = payouts.current_accounts().get(club_id)
        was = (old.holder, old.iban) if old else ("", "")
        if was == (holder, iban):
            return
        db.session.add(ClubAccountRow(club_id=club_id, holder=holder, iban=iban, at=write.now))
        before, after = ({"name": name, "iban": banking.masked(number)} for name, number in (was, (holder, iban)))
        write.audit(payouts.account_subject(club_id), "club-account-set", before, after, personal=True)
        readers = [*users_with([Role.CLUB], club_id), *users_with([Role.TREASURER])]
        write.mail(readers, "club-account", club=club, before=before, after=after)


def pay(actor: Actor, clubs: Collection[int], day: date, bic: str, message: str, seen: str | None = None) -> int:
    """Makes the file for these clubs' credits, and gives its number. `seen` is the fingerprint of the `Payable`."""
    with writing(actor) as write:
        actor.require(Role.TREASURER)
        facts = payouts.payable()
        require_confirmed(seen, facts)
        chosen = [credit for credit in facts.credits if credit.club_id in clubs and credit.account_id]
        if facts.debtor is None:
            raise UserError(_("Set the {organiser}'s bank details first."))
        if not chosen or len(chosen) < len(set(clubs)):
            raise UserError(_("Tick at least one club. Each needs a credit and a bank account."))
        if not day_of(write.now) <= day <= day_of(write.now) + HORIZON:
            raise UserError(_("The day of payment must be within %(days)s days from today.", days=HORIZON.days))
        batch, message = token_hex(6), text.line(message)
        transfers = [
            sepa.CreditTransfer(
                one.holder,
                one.iban,
                one.cents,
                f"{message} - {shown_club(one.club_id)}",
                f"{PAYOUT_ORIGIN}{batch}-{shown_club(one.club_id)}",
            )
            for one in chosen
        ]
        document = sepa.transfer_file(facts.debtor, bic, day, transfers)
        payout = PayoutRow(at=write.now, day=day, state=PayoutState.MADE, document=document)
        for credit, transfer in zip(chosen, transfers, strict=True):
            entry = LedgerEntry(
                credit.club_id, EntryKind.REFUND, credit.cents, write.now, paid_on=day, origin=transfer.reference
            )
            payout.transfers.append(PayoutLineRow(entry_id=post(write, entry).id, account_id=credit.account_id))
        db.session.add(payout)
        db.session.flush()
        write.audit(
            payouts.payout_subject(payout.id), "payout-made", after={"amount": sum(one.cents for one in chosen)}
        )
        return payout.id


def mark_sent(actor: Actor, payout_id: int) -> None:
    """The bank has the file. Each club's managers hear what it gets, and on which account."""
    with writing(actor) as write:
        if payout := _end(write, payout_id, PayoutState.SENT):
            for one in payout.transfers:
                club, account = readable_club(actor, one.entry.club_id), banking.masked(one.account.iban)
                values = {"club": club, "amount": one.entry.amount, "day": payout.day, "account": account}
                write.mail(users_with([Role.CLUB], club.id), "payout", **values)


def withdraw(actor: Actor, payout_id: int, reason: str) -> None:
    """For a file that the bank has not paid and will not pay. The clubs have their credits again."""
    with writing(actor) as write:
        if payout := _end(write, payout_id, PayoutState.WITHDRAWN):
            if not (reason := text.line(reason, MAX_REASON_LENGTH)):
                raise UserError(_("Give a reason. The club sees it."))
            cancelled = payouts.cancelled_in(payout)
            for one in payout.transfers:
                if one.entry_id not in cancelled:
                    offset(write, one.entry, reason)


def _end(write: Write, payout_id: int, state: PayoutState) -> PayoutRow | None:
    """None if it is in that state already, as after a double tap."""
    write.actor.require(Role.TREASURER)
    payout = payouts.payout_numbered(payout_id)
    if payout.state is state:
        return None
    if payout.state is PayoutState.WITHDRAWN:
        raise ConflictError(_("This file is withdrawn."))
    payout.state, payout.document = state, ""
    write.audit(payouts.payout_subject(payout_id), f"payout-{state}")
    return payout
