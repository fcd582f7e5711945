"""Shorthand for the tests of the ledger. Aster's entry fees are €365, and Cedar's €305."""

from interclub import clock
from interclub.formats.bank_file import read_bank_file
from interclub.rules.league.ledger import EntryKind
from interclub.rules.league.ruling import Ruling
from interclub.services import rulings
from interclub.services.money import bank, ledger, statements
from interclub.services.write import writing
from interclub.store.money import EntryRow, balances, entries_where
from interclub.store.seasons import latest_season
from tests.league import actor

FEES = 36500
IBAN = "BE68 5390 0754 7034"


def balance(club):
    return balances([club])[club]


def entries_of(club):
    """Without the entry fees."""
    return [row.record for row in entries_where(EntryRow.club_id == club, EntryRow.kind != EntryKind.ENTRY_FEE)]


def rule(kind, team, reason="As found.", **values):
    with writing(actor("rtn")) as write:
        draft = Ruling(0, kind, clock.now(), 1, team, reason, **values)
        number = rulings.append(write, latest_season(), draft).number
        write.reassess(latest_season())
    return number


def reverse(number):
    return rulings.reverse(actor("rtn"), latest_season(), number, "A mistake.")


def pay(club, cents, **values):
    ledger.enter(actor("treasurer"), club, EntryKind.PAYMENT, cents, "", **values)


def issue(club):
    statements.set_payee(actor("treasurer"), "Fédération des échecs", IBAN, 30)
    return statements.issue(actor("treasurer"), club)


def bank_file(*lines):
    return "\r\n".join(["Datum;Bedrag;Naam tegenpartij;Mededeling", *lines]).encode()


def import_file(*lines):
    return bank.import_lines(actor("treasurer"), read_bank_file(bank_file(*lines), "bank.csv").incoming)
