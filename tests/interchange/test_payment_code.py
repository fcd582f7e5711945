"""A statement's QR code, read from a picture of its PDF as a bank's app would."""

import pypdfium2
import pytest
import zxingcpp

from interclub.finance.operations import statements
from tests.finance.books import IBAN, balance, import_file
from tests.support.league import ASTER, actor
from tests.support.pdfs import needs_pango, pdf_text

#: A PDF has 72 points to the inch. This is what a screen shows, and far less than a printer.
SCALE = 110 / 72
#: It gives the finest pattern.
LONGEST = "Šachový svaz Łódź & Zoë ".ljust(70, "é")


@needs_pango
@pytest.mark.parametrize(
    "payee", ["Fédération des échecs", pytest.param(LONGEST, marks=pytest.mark.slow, id="longest")]
)
def test_the_transfer_that_the_code_fills_in_pays_the_statement(app, browser, payee):
    with app.app_context():
        statements.set_payee(actor("treasurer"), payee, IBAN, 30)
        statements.issue(actor("treasurer"), ASTER)
    club = browser("aster-club")
    statement = club.page(club.page(f"/money/clubs/{ASTER}").select_one('a[href*="/statements/"]')["href"])
    pdf = club.get(statement.find("a", string="Download PDF")["href"])
    with pypdfium2.PdfDocument(pdf.data) as document:
        (code,) = (found for page in document for found in zxingcpp.read_barcodes(page.render(scale=SCALE).to_pil()))
    # EPC069-12: the third line names the character set of the rest.
    encodings = ["utf-8", *(f"iso-8859-{part}" for part in (1, 2, 4, 5, 7, 10, 15))]
    lines = code.bytes.decode(encodings[int(code.bytes.split(b"\n")[2]) - 1]).split("\n")
    tag, version, _set, kind, _bic, name, account, amount, _purpose, reference = lines
    assert (code.format, code.ec_level, tag, version, kind) == (zxingcpp.BarcodeFormat.QRCode, "M", "BCD", "002", "SCT")
    assert (name, account, amount) == (payee, "BE68539007547034", "EUR365")
    assert f"+++{reference[:3]}/{reference[3:7]}/{reference[7:]}+++" in pdf_text(pdf)
    with app.app_context():
        import_file(f"2026-09-25;{amount.removeprefix('EUR')};Someone;{reference}")
        assert balance(ASTER) == 0
