from datetime import date

import pytest
import segno

from interclub.errors import UserError
from interclub.formats import banking
from interclub.rules.league.ruling import RulingKind
from interclub.services.money import ledger, statements
from interclub.services.money.statements import Debt, debts
from interclub.store.money import statements_where
from tests.league import ASTER, BIRCH, CEDAR, actor, mail_to
from tests.money.books import FEES, IBAN, entries_of, issue, pay, reverse, rule

DUE, LATE = date(2026, 10, 25), date(2026, 10, 26)


def test_a_statement_needs_sound_bank_details(league):
    with pytest.raises(UserError, match="bank details first"):
        statements.issue(actor("treasurer"), ASTER)
    with pytest.raises(UserError, match="not an IBAN"):
        statements.set_payee(actor("treasurer"), "Federation", "BE68 5390 0754 7035", 30)


def test_statements_are_numbered_per_year_and_none_is_issued_twice(league, at):
    assert [issue(ASTER), issue(ASTER), issue(BIRCH)] == [2026000001, 2026000001, 2026000002]
    at("2027-01-01T00:00")
    assert issue(CEDAR) == 2027000001


def test_the_club_is_mailed_a_link_the_reference_and_the_due_date(league):
    issue(ASTER)
    (mail,) = mail_to("aster-club")
    assert mail.subject == "Statement 2026-0001 for Aster"
    for part in ("€365.00 by Sun 25 Oct 2026", IBAN, "+++202/6000/00192+++", "/money/clubs/101/statements/2026-0001"):
        assert part in mail.body


def test_issuing_all_passes_over_clubs_that_are_even_or_have_their_statement(league):
    issue(ASTER)
    pay(BIRCH, FEES)
    pay(CEDAR, 40000)
    assert [statements.issue_all(actor("treasurer")) for _ in range(2)] == [2, 0]
    assert [row.amount for row in statements_where()] == [FEES, -9500, 30500]


def test_a_statement_stays_as_it_was_issued_and_the_next_starts_where_it_ended(league):
    issue(ASTER)
    pay(ASTER, 10000)
    statements.set_payee(actor("treasurer"), "Another name", "be71096123456769", 10)
    statements.issue(actor("treasurer"), ASTER)
    assert [
        (row.amount, row.payee.iban, row.due_on, [line.amount for line in statements.lines_of(row)])
        for row in statements_where()
    ] == [(FEES, IBAN, DUE, [30500, 3000, 3000]), (FEES - 10000, "BE71 0961 2345 6769", date(2026, 10, 5), [-10000])]


def test_a_club_is_in_debt_from_the_day_after_the_due_date_until_it_has_paid(league):
    issue(ASTER)
    assert (debts(DUE), debts(LATE)) == ({}, {ASTER: Debt(FEES, DUE)})
    pay(ASTER, FEES - 1)
    assert debts(LATE) == {ASTER: Debt(1, DUE)}
    pay(ASTER, 1)
    assert debts(LATE) == {}


def test_a_newer_fine_or_statement_neither_adds_to_a_debt_nor_clears_it(league, at):
    issue(ASTER)
    at("2026-09-26T12:00")
    fine = rule(RulingKind.FINE, "Aster 1", amount=2000)
    issue(ASTER)
    assert debts(LATE) == {ASTER: Debt(FEES, DUE)}
    reverse(fine)
    assert debts(LATE) == debts(date(2027, 1, 1)) == {ASTER: Debt(FEES, DUE)}


def test_a_reversed_fine_lowers_the_debt_and_a_cancelled_payment_does_not(league):
    fine = rule(RulingKind.FINE, "Aster 1", amount=2000)
    issue(ASTER)
    pay(ASTER, FEES)
    ledger.cancel(actor("treasurer"), entries_of(ASTER)[-1].number, "It was Birch's.")
    reverse(fine)
    assert debts(LATE) == {ASTER: Debt(FEES, DUE)}


def test_the_qr_code_holds_the_account_the_amount_and_the_reference(league):
    issue(ASTER)
    transfer = "BCD\n002\n2\nSCT\n\nFédération des échecs\nBE68539007547034\nEUR365\n\n202600000192"
    expected = segno.make_qr(transfer.encode("latin-1"), error="m", boost_error=False)
    assert banking.qr_code(statements_where()[0].record) == expected.png_data_uri(scale=8)
