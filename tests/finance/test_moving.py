"""One season's folder gives the balances and debts of all, and no entry counts twice."""

from datetime import date

import pytest

from interclub.core.actor import SYSTEM
from interclub.core.write import writing
from interclub.finance.formats import banking
from interclub.finance.formats.bank_file import read_bank_file
from interclub.finance.models import EntryRow, balances, entries_where
from interclub.finance.operations import bank, ledger, statements
from interclub.finance.queries.ledgers import debts
from interclub.finance.queries.lines import as_lines
from interclub.league.assessment import reassess
from interclub.league.rulings.operations import rulings
from interclub.league.season_folder.formats import read_season, write_season
from interclub.league.season_folder.operations.seasons import import_season, stored_season, verify
from interclub.rules.league.ledger import EntryKind
from interclub.rules.league.ruling import Ruling, RulingKind
from interclub.seasons.models import season_named
from tests.finance.books import FEES, IBAN, balance, bank_file, issue, pay
from tests.support.apps import new_app
from tests.support.league import ASTER, BIRCH, DATES, small_season

OLD, NEW, LATER = "2026-27", "2027-28", date(2028, 1, 1)


def books():
    return balances(), debts(LATER), len(entries_where()), verify()


def load(line):
    return bank.import_lines(SYSTEM, read_bank_file(bank_file(line), "bank.csv").lines)


@pytest.fixture
def exported(league, at, tmp_path):
    """Aster has a fine and an open statement in the old season. Birch pays its old fees in the new one."""
    with writing(SYSTEM) as write:
        draft = Ruling(0, RulingKind.FINE, write.now, 1, "Aster 1", "Noise.", amount=2000)
        rulings.append(write, season_named(OLD), draft)
        reassess(write, season_named(OLD))
    line = f"24/09/2026;100,00;Aster;{banking.structured(issue(ASTER))}"
    load(line)
    issue(BIRCH)
    at("2026-09-26T12:00")
    import_season(SYSTEM, small_season(NEW, tuple(day.replace(year=2027) for day in DATES)))
    pay(BIRCH, FEES)
    for name in (OLD, NEW):
        write_season(stored_season(name), tmp_path / name)
    return line


@pytest.mark.parametrize("order", [(OLD, NEW), (NEW, OLD)])
def test_either_season_gives_the_books_of_both_and_the_other_adds_nothing(exported, tmp_path, order):
    before, own = books(), {name: stored_season(name).ledger for name in order}
    assert {club: debt.amount for club, debt in before[1].items()} == {ASTER: FEES + 2000 - 10000}
    with new_app(tmp_path / "other") as app, app.app_context():
        for name in order:
            import_season(SYSTEM, read_season(tmp_path / name))
            assert (books(), load(exported)) == (before, [])
        assert {name: stored_season(name).ledger for name in order} == own


def test_what_was_carried_can_be_cancelled_stated_and_reversed(exported, tmp_path):
    with new_app(tmp_path / "other") as app, app.app_context():
        import_season(SYSTEM, read_season(tmp_path / NEW))
        (payment,) = entries_where(EntryRow.club_id == ASTER, EntryRow.kind == EntryKind.PAYMENT)
        fines = entries_where(EntryRow.kind == EntryKind.SANCTION)
        assert [(line.season, line.stored, line.entry.team) for line in as_lines(fines)] == [(OLD, False, "Aster 1")]
        ledger.cancel(SYSTEM, payment.id, "Not theirs.")
        statements.set_payee(SYSTEM, "Federation", IBAN, 30)
        statements.issue(SYSTEM, ASTER)
        import_season(SYSTEM, read_season(tmp_path / OLD))
        assert [(line.stored, bool(line.match_id)) for line in as_lines(fines)] == [(True, True)]
        rulings.reverse(SYSTEM, season_named(OLD), 1, "A mistake.")
        assert (balance(ASTER), debts(LATER)[ASTER].amount, verify()) == (2 * FEES, 2 * FEES, [])
