import re
from datetime import date

import pytest
import segno

from interclub.core.actor import SYSTEM
from interclub.core.backups.taking import back_up
from interclub.errors import UserError
from interclub.finance.formats import banking
from interclub.finance.formats.bank_file import read_bank_file
from interclub.finance.labels import statement_name
from interclub.finance.models import balances, statements_where
from interclub.finance.operations import bank, ledger, statements
from interclub.finance.queries import ledgers
from interclub.finance.queries.ledgers import debts
from interclub.league.season_folder.formats import read_season, write_season
from interclub.league.season_folder.operations import seasons
from interclub.rules.league.account import Debt
from interclub.rules.league.ledger import EntryKind, payment_reference, statement_number
from interclub.rules.league.ruling import RulingKind
from interclub.site.backups import restore
from tests.finance.books import FEES, IBAN, bank_file, entries_of, issue, issue_counted, pay, reverse, rule
from tests.support.apps import new_app
from tests.support.league import ASTER, BIRCH, CEDAR, actor, mail_to

DUE, LATE = date(2026, 10, 25), date(2026, 10, 26)


def test_a_statement_needs_sound_bank_details(league):
    with pytest.raises(UserError, match="bank details first"):
        statements.issue(actor("treasurer"), ASTER)
    with pytest.raises(UserError, match="not an IBAN"):
        statements.set_payee(actor("treasurer"), "Federation", "BE68 5390 0754 7035", 30)


def test_a_number_holds_the_year_and_the_club_and_no_statement_is_issued_twice(league, at):
    assert issue(ASTER) == issue(ASTER)
    at("2027-01-01T00:00")
    assert [statement_name(issue(club))[:9] for club in (ASTER, CEDAR)] == ["2026-101-", "2027-103-"]


def test_a_reference_is_none_that_is_in_use_or_that_was_counted():
    references = set()
    for _ in range(300):
        references.add(payment_reference(statement_number(2026, 202, "the same", references)))
    assert len(references) == 300
    assert [one for one in references if re.fullmatch(r"20..0.....", str(one))] == []


@pytest.mark.parametrize("way", ["backup", "export"])
def test_a_statement_that_a_move_lost_shares_its_number_with_none_and_its_payment_goes_to_no_other_club(
    league, tmp_path, way
):
    kept = issue(CEDAR)
    if way == "backup":
        back_up(tmp_path / "backup")
    else:
        write_season(seasons.stored_season(), tmp_path / "export")
    lost = issue(ASTER)
    with new_app(tmp_path / "fresh") as fresh, fresh.app_context():
        if way == "backup":
            restore(tmp_path / "backup", force=True)
        else:
            seasons.import_season(SYSTEM, read_season(tmp_path / "export"))
        ledger.enter(SYSTEM, ASTER, EntryKind.CHARGE, 100, "Postage")
        statements.set_payee(SYSTEM, "Fédération des échecs", IBAN, 30)
        numbers = [kept, lost, statements.issue(SYSTEM, BIRCH), statements.issue(SYSTEM, ASTER)]
        assert len({banking.structured(number) for number in numbers}) == 4
        lines = (f"25/09/2026;5,00;;{banking.structured(number)}" for number in (kept, lost))
        bank.import_lines(SYSTEM, read_bank_file(bank_file(*lines), "bank.csv").incoming)
        assert balances([ASTER, BIRCH, CEDAR]) == {ASTER: FEES + 100, BIRCH: FEES, CEDAR: 30000}


def test_the_club_is_mailed_a_link_the_reference_and_the_due_date(league):
    number = issue(ASTER)
    (mail,), name = mail_to("aster-club"), statement_name(number)
    assert mail.subject == f"Statement {name} for Aster"
    for part in ("€365.00 by Sun 25 Oct 2026", IBAN, banking.structured(number), f"/money/clubs/101/statements/{name}"):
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
        (row.amount, row.payee.iban, row.due_on, [line.amount for line in ledgers.lines_of(row)])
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
    issue_counted(ASTER)
    transfer = "BCD\n002\n2\nSCT\n\nFédération des échecs\nBE68539007547034\nEUR365\n\n202600000192"
    expected = segno.make_qr(transfer.encode("latin-1"), error="m", boost_error=False)
    row = statements_where()[0]
    assert banking.qr_code(row.record, row.entry.season.rulebook) == expected.png_data_uri(scale=8)
