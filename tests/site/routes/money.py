from datetime import date

from sqlalchemy import func, select

from interclub.core.actor import SYSTEM
from interclub.core.database import db
from interclub.core.write import writing
from interclub.finance.formats.bank_file import BankLine
from interclub.finance.labels import statement_name
from interclub.finance.models import BankLineRow, EntryRow
from interclub.finance.operations import bank, bills, ledger, payouts, statements
from interclub.rules.league.ledger import EntryKind
from interclub.seasons.zones import local_today
from tests.site.routes.who import ANYONE, OWN_CAPTAIN, RTN, TREASURER
from tests.support.league import ASTER, DUNE

TABLE = [
    (ANYONE, "fines.index"),
    (OWN_CAPTAIN | TREASURER, "money.club money.statement money.statement_pdf"),
    (RTN | TREASURER, "money.index money.workbook money.bank"),
    (TREASURER, "money.payee money.issue money.issue_all money.payment money.entry money.cancel"),
    (TREASURER, "money.preview money.import_lines money.assign money.match money.set_aside"),
    (RTN | TREASURER, "money.season_end money.season_workbook"),
    (TREASURER, "money.pay money.payout money.payout_file money.payout_sent"),
    (TREASURER, "bills.index bills.preview bills.import_lines bills.assign bills.set_aside bills.bill bills.cancel"),
    (TREASURER | {"aster-club"}, "money.account"),
]


def arguments():
    statements.set_payee(SYSTEM, "Chess Federation", "BE68539007547034", 30)
    payouts.set_account(SYSTEM, DUNE, "Dune", "BE71096123456769")
    ledger.enter(SYSTEM, DUNE, EntryKind.CREDIT, 10**6, "A gift")
    payout_id = payouts.pay(SYSTEM, [DUNE], local_today(), "GEBABEBB", "Interclubs")
    ledger.enter(SYSTEM, ASTER, EntryKind.PAYMENT, 100, "")
    bank.import_lines(SYSTEM, [BankLine("bank-1", date(2026, 9, 1), 100, "Aster", "", "", None)])
    with writing(SYSTEM) as write:
        bill_id = bills.open_bill(write, "call:0", "A journey", "Rosa Maes", 80000, local_today()).id
    return {
        "book": "league",
        "bill_id": bill_id,
        "receipt_id": 1,
        "payout_id": payout_id,
        "entry_id": db.session.scalar(select(func.max(EntryRow.id))),
        "line_id": db.session.scalar(select(BankLineRow.id)),
        "statement": statement_name(statements.issue(SYSTEM, ASTER)),
    }
