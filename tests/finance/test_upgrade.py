from interclub.core.actor import SYSTEM
from interclub.core.database.schema import migrate
from interclub.finance.formats.bank_file import read_bank_file
from interclub.finance.operations import bank
from tests.finance.books import COUNTED, balance, bank_file
from tests.releases.kept import KEPT, unpacked
from tests.releases.story import KEPT_AT
from tests.releases.test_releases import put_in_place
from tests.support.league import BIRCH


def test_the_first_releases_references_still_match_and_its_bank_lines_are_still_known(league, at, tmp_path):
    at(KEPT_AT)
    put_in_place(unpacked(KEPT[0], tmp_path / "kept.sqlite"))
    migrate()
    before, known = balance(BIRCH), (f"2026-10-14;10.00;Birch;{COUNTED}", "2026-10-14;5.00;Dune;fines")
    file = read_bank_file(bank_file(*known, f"2026-10-15;7.00;Birch;{COUNTED}"), "bank.csv")
    assert (len(bank.import_lines(SYSTEM, file.lines)), balance(BIRCH)) == (1, before - 700)
