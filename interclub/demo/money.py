"""The treasurer's work in the invented league."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime, timedelta

from interclub.core.actor import SYSTEM
from interclub.demo.featured import showcase
from interclub.demo.logins import featured_club
from interclub.finance.formats import banking
from interclub.finance.formats.bank_file import read_bank_file
from interclub.finance.models import balances
from interclub.finance.operations import bank, ledger, payouts, statements
from interclub.finance.queries import ledgers
from interclub.rules.league.charges import entry_fees
from interclub.rules.league.ledger import EntryKind, LedgerEntry, Payee, Statement, statement_number
from interclub.rules.league.season import Season
from interclub.seasons.models import SeasonRow, club_names

#: The IBAN is the standard's own example for Belgium.
PAYEE = Payee("Demo Chess Federation", "BE68 5390 0754 7034", 30)
#: Examples too.
CLUB_IBAN, OTHER_IBAN = "BE71 0961 2345 6769", "BE62 5100 0754 7061"
#: One club in so many never paid its entry fees.
DEBTORS = 25


def with_fees_paid(season: Season) -> Season:
    """Before the import: a statement for the entry fees before round 1, which nearly every club has paid."""
    entries = [replace(entry, number=number) for number, entry in enumerate(_fees_and_payments(season), 1)]
    return replace(season, ledger=tuple(entries))


def _fees_and_payments(season: Season) -> Iterator[LedgerEntry]:
    day = season.first_day - timedelta(weeks=2)
    at, paid_on = season.rulebook.moment(day), day + timedelta(weeks=1)
    fees, own = list(entry_fees(season, at)), showcase(season).club_id
    for place, club_id in enumerate(sorted({fee.club_id for fee in fees}), 1):
        *first, last = owed = [fee for fee in fees if fee.club_id == club_id]
        total = sum(fee.amount for fee in owed)
        number = statement_number(day.year, club_id, str(at), ())
        statement = Statement(number, at, day + timedelta(days=PAYEE.term), total, PAYEE)
        yield from (*first, replace(last, statements=(statement,)))
        if place % DEBTORS or club_id == own:
            yield LedgerEntry(club_id, EntryKind.PAYMENT, -total, season.rulebook.moment(paid_on), paid_on=paid_on)


def add_to(row: SeasonRow, now: datetime) -> None:
    """The showcase club has a statement, and has paid a part of it. One payment came without its reference."""
    own, names, today = featured_club(), club_names(row), row.rulebook.day_of(now)
    statements.set_payee(SYSTEM, PAYEE.name, PAYEE.iban, PAYEE.term)
    ledger.enter(SYSTEM, own, EntryKind.DUES, 2500, "Affiliation of a player who was fielded without it")
    owed, in_debt = balances(), ledgers.debts(today)
    paid, careless = [club for club in sorted(owed) if owed[club] > 0 and club != own and club not in in_debt][:2]
    payouts.set_account(SYSTEM, own, names[own], CLUB_IBAN)
    for club in [club for club in sorted(owed) if owed[club] < 0 and club != own][:1]:
        payouts.set_account(SYSTEM, club, names[club], OTHER_IBAN)
    transfers = (
        (own, 1000, banking.structured(statements.issue(SYSTEM, own))),
        (paid, owed[paid], banking.structured(statements.issue(SYSTEM, paid))),
        (careless, owed[careless], "interclub fines"),
    )
    lines = (f"{today};{cents / 100:.2f};{names[club]};{text}" for club, cents, text in transfers)
    file = "\n".join(["Datum;Bedrag;Naam tegenpartij;Mededeling", *lines])
    bank.import_lines(SYSTEM, read_bank_file(file.encode(), "demo.csv").incoming)
