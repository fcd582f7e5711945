from datetime import date

import pytest
from sqlalchemy import select

from interclub.core.actor import SYSTEM
from interclub.core.confirmation import UnconfirmedError, fingerprint
from interclub.core.database import db
from interclub.core.write import writing
from interclub.errors import ConflictError, ForbiddenError, UserError
from interclub.finance.formats.bank_file import BankLine
from interclub.finance.models import LEAGUE_BOOK, BankLineRow
from interclub.finance.operations import bank, bills
from interclub.finance.queries.bills import Takings, reference_of, takings
from interclub.finance.queries.payments import count_to_assign
from tests.finance.books import import_file
from tests.support.league import ASTER, actor

DAY = date(2026, 9, 24)


@pytest.fixture
def bill(league):
    with writing(SYSTEM) as write:
        return bills.open_bill(write, "event:9", "Open", "Ivo Maes", 1200, DAY)


def test_the_banks_file_pays_a_bill_once_and_a_reversal_takes_that_back(bill):
    paid = f"24/09/2026;12,00;Ivo Maes;{reference_of(bill)}"
    assert [len(import_file(paid)) for _ in range(2)] == [1, 0]
    assert (bill.left, count_to_assign(), takings("event:9")) == (0, 0, Takings(1200, 0))
    with pytest.raises(ConflictError):
        bank.assign(SYSTEM, db.session.scalar(select(BankLineRow.id)), ASTER)
    undone = BankLine("bank-r", DAY, -1200, "Ivo Maes", "", reference_of(bill), bill.number, reversal=True)
    bank.import_lines(SYSTEM, [undone])
    assert (bill.left, count_to_assign()) == (1200, 0)


@pytest.mark.parametrize(("on_site", "too_much"), [(False, 0), (True, 1200)])
def test_a_transfer_that_was_typed_is_the_banks_line_and_cash_is_not(bill, on_site, too_much):
    seen = fingerprint(bill.position)
    bills.record_payment(SYSTEM, LEAGUE_BOOK, bill.id, 1200, DAY, on_site=on_site, seen=seen)
    with pytest.raises(UnconfirmedError):
        bills.record_payment(SYSTEM, LEAGUE_BOOK, bill.id, 1200, DAY, on_site=on_site, seen=seen)
    import_file(f"24/09/2026;12,00;Ivo Maes;{reference_of(bill)}")
    assert (bill.left, bill.refundable, takings("event:9").net) == (0, too_much, 1200)


def test_a_line_without_a_reference_is_assigned_and_waits_again_if_that_is_cancelled(bill):
    import_file("24/09/2026;10,00;Maes;for Ivo")
    for _ in range(2):
        bank.assign_to_bill(SYSTEM, LEAGUE_BOOK, db.session.scalar(select(BankLineRow.id)), bill.id)
    assert (bill.left, count_to_assign()) == (200, 0)
    bills.cancel_receipt(SYSTEM, LEAGUE_BOOK, bill.id, bill.receipts[0].id)
    assert (bill.left, count_to_assign()) == (1200, 1)


def test_only_the_treasurer_refunds_and_only_what_is_released(bill):
    bills.record_payment(SYSTEM, LEAGUE_BOOK, bill.id, 1200, DAY)
    with writing(SYSTEM) as write:
        bills.lapse(write, bill)
    with pytest.raises(UserError, match="At most"):
        bills.record_refund(SYSTEM, LEAGUE_BOOK, bill.id, 1200, DAY)
    with writing(SYSTEM) as write:
        bills.set_amount(write, bill, 0)
    with pytest.raises(ForbiddenError):
        bills.record_refund(actor("rtn"), LEAGUE_BOOK, bill.id, 1200, DAY)
    bills.record_refund(actor("treasurer"), LEAGUE_BOOK, bill.id, 1200, DAY)
    assert (bill.paid, takings("event:9").net) == (0, 0)
