"""Shorthand for the tests of the ledger. Aster's entry fees are €365, and Cedar's €305."""

from datetime import timedelta

from interclub.core import clock
from interclub.core.database import db
from interclub.core.write import writing
from interclub.finance.formats.bank_file import read_bank_file
from interclub.finance.models import EntryRow, StatementRow, balances, entries_where
from interclub.finance.operations import bank, ledger, statements
from interclub.league.assessment import reassess
from interclub.league.rulings.operations import rulings
from interclub.rules.league.ledger import EntryKind, Payee, Statement
from interclub.rules.league.ruling import Ruling
from interclub.seasons.models import latest_season
from tests.support.league import actor

FEES = 36500
IBAN = "BE68 5390 0754 7034"
COUNTED = "+++202/6000/00192+++"


def balance(club):
    return balances([club])[club]


def entries_of(club):
    """Without the entry fees."""
    return [row.record for row in entries_where(EntryRow.club_id == club, EntryRow.kind != EntryKind.ENTRY_FEE)]


def rule(kind, team, reason="As found.", **values):
    with writing(actor("rtn")) as write:
        draft = Ruling(0, kind, clock.now(), 1, team, reason, **values)
        number = rulings.append(write, latest_season(), draft).number
        reassess(write, latest_season())
    return number


def reverse(number):
    return rulings.reverse(actor("rtn"), latest_season(), number, "A mistake.")


def pay(club, cents, **values):
    ledger.enter(actor("treasurer"), club, EntryKind.PAYMENT, cents, "", **values)


def issue(club):
    statements.set_payee(actor("treasurer"), "Fédération des échecs", IBAN, 30)
    return statements.issue(actor("treasurer"), club)


def issue_counted(club):
    """The statement that 0.1.0 would have issued first: 2026-0001, with `COUNTED` as its reference."""
    with writing(actor("treasurer")) as write:
        payee = Payee("Fédération des échecs", IBAN, 30)
        statement = Statement(2026000001, write.now, write.now.date() + timedelta(days=30), balance(club), payee)
        db.session.add(StatementRow.of(statement, entries_where(EntryRow.club_id == club)[-1]))
        write.housekeeping()


def bank_file(*lines):
    return "\r\n".join(["Datum;Bedrag;Naam tegenpartij;Mededeling", *lines]).encode()


def import_file(*lines):
    return bank.import_lines(actor("treasurer"), read_bank_file(bank_file(*lines), "bank.csv").lines)
