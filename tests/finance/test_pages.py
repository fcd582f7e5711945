from datetime import date
from io import BytesIO

import pytest
from pypdf import PdfReader
from python_calamine import CalamineWorkbook

from interclub.finance.operations import ledger
from interclub.rules.league.codes import Code
from interclub.rules.league.ledger import EntryKind
from interclub.rules.league.ruling import RulingKind
from tests.finance.books import FEES, IBAN, balance, bank_file, issue_counted, rule
from tests.support.league import ASTER, actor, enter, titulars
from tests.support.pages import soup, text_of

CLUB = "/money/clubs/101"


@pytest.fixture
def match_id(app, at):
    """Boards 1 and 2 of Aster 2 were swapped, and ruling 1 fined that."""
    at("2026-09-27T19:00")
    first, second, *others = titulars("Aster 2")
    with app.app_context():
        match_id = enter("Aster 2", "1111", home=[second, first, *others]).id
        rule(RulingKind.UPHOLD, "Aster 2", "Aster09 sat too low.", code=Code.BOARD_ORDER)
        return match_id


def test_from_the_bank_details_to_a_statement_its_pdf_and_a_balance_of_zero(browser, match_id):
    treasurer = browser("treasurer")
    treasurer.submit("/money/details", {"name": "Fédération <b>", "iban": IBAN.lower()})
    page = soup(treasurer.submit(CLUB))
    assert "Please pay €377.50 by Tue 27 Oct 2026." in text_of(page)

    pdf = treasurer.get(page.find("a", string="Download PDF")["href"])
    (sheet,) = PdfReader(BytesIO(pdf.data)).pages
    printed = " ".join(sheet.extract_text().split())
    reference = text_of(page.select("dd")[-1])
    assert reference.startswith("+++101/")
    for part in ("Fédération <b>", IBAN, reference, "round 1, board 2, art. 33.c, ruling 1", "€377.50"):
        assert part in printed
    assert [image.get_object()["/Subtype"] for image in sheet["/Resources"]["/XObject"].values()] == ["/Image"]

    form = treasurer.page(f"{CLUB}/payment")
    for _ in range(2):
        page = soup(treasurer.submit(f"{CLUB}/payment", page=form))
    assert (text_of(page.select_one("#balance")), text_of(page.select_one(".badge"))) == ("€0.00", "paid")


@pytest.mark.parametrize("address", [CLUB, "/money/"])
def test_no_statement_is_issued_for_another_amount_than_the_page_showed(app, browser, address):
    treasurer = browser("treasurer")
    treasurer.submit("/money/details", {"name": "Federation", "iban": IBAN})
    opened = treasurer.page(address)
    with app.app_context():
        rule(RulingKind.FINE, "Aster 1", amount=2000)
    refused = soup(treasurer.submit(address, page=opened))
    assert "This changed after you opened the page" in text_of(refused)
    assert "has not issued one yet" in text_of(treasurer.page(CLUB))
    treasurer.submit(address, page=refused)
    assert "€385.00 due by 25 Oct" in text_of(treasurer.page(CLUB))


def test_a_line_links_to_its_match_and_its_ruling(browser, match_id):
    captain = browser("aster-captain")
    line = captain.page(CLUB).select_one("#ledger li")
    assert "Board order €12.50 Sun 27 Sept 2026 · Aster 2, round 1, board 2, art. 33.c" in text_of(line)
    match, ruling = (link["href"] for link in line.select("a"))
    assert match == f"/matches/{match_id}"
    assert "Aster09 sat too low." in text_of(captain.page(ruling))


def test_the_public_sees_the_fines_of_a_round_and_no_player(browser, match_id):
    text = text_of(browser().page("/seasons/2026-27/fines"))
    assert "Round 1 Aster 2 €12.50 Board order, board 2, art. 33.c" in text
    assert "Aster09" not in text


def test_a_refused_entry_keeps_what_was_typed(browser):
    page = soup(browser("treasurer").submit(f"{CLUB}/entry", {"amount": "1.200", "reason": "Dues"}))
    assert "such as 1200 or 18,75" in text_of(page)
    assert [page.select_one(name)["value"] for name in ("#amount", "#reason")] == ["1.200", "Dues"]


def test_the_overview_lists_the_clubs_in_debt(app, browser, at):
    with app.app_context():
        issue_counted(ASTER)
    at("2026-10-26T00:00")
    (club,) = browser("rtn").page("/money/?show=debt").select("main .list li")
    assert text_of(club) == "Aster €365.00 101 · statement 2026-0001 €365.00 overdue since 25 Oct"


def test_a_bank_file_is_previewed_then_imported_and_the_rest_is_assigned(app, browser):
    with app.app_context():
        issue_counted(ASTER)
    treasurer, data = browser("treasurer"), bank_file("24/09/2026;300;A;202600000192", "24/09/2026;65;A;<i>rest")
    preview = soup(treasurer.submit("/money/bank", {"file": (BytesIO(data), "bank.csv")}))
    assert "Matched by reference 1 To assign by hand 1" in text_of(preview)
    with app.app_context():
        assert balance(ASTER) == FEES
    assert "<i>rest" in text_of(treasurer.submit("/money/bank", page=preview))
    assert "imported already" in text_of(treasurer.submit("/money/bank", page=preview))
    treasurer.submit("/money/bank", {"club": ASTER}, form="main li form")
    with app.app_context():
        assert balance(ASTER) == 0


def test_the_preview_asks_whether_a_line_of_an_earlier_file_was_paid_again(app, browser):
    with app.app_context():
        issue_counted(ASTER)
    treasurer, data = browser("treasurer"), bank_file("24/09/2026;100;A;202600000192")
    for ticked, owed in ((False, 26500), (False, 26500), (True, 16500)):
        preview = soup(treasurer.submit("/money/bank", {"file": (BytesIO(data), "bank.csv")}))
        answer = {"again": preview.select_one("#repeats input")["value"]} if ticked else {}
        treasurer.submit("/money/bank", answer, page=preview)
        with app.app_context():
            assert balance(ASTER) == owed


def test_a_preview_names_unread_columns_and_is_shown_again_if_a_payment_was_typed_since(app, browser):
    with app.app_context():
        issue_counted(ASTER)
    treasurer, data = browser("treasurer"), b"Datum;Bedrag;Saldo;Mededeling\n24/09/2026;300;9;202600000192"
    preview = soup(treasurer.submit("/money/bank", {"file": (BytesIO(data), "bank.csv")}))
    assert "these columns were not read: Saldo" in text_of(preview)
    treasurer.submit(f"{CLUB}/payment", {"amount": "300"})
    again = soup(treasurer.submit("/money/bank", page=preview))
    assert "perhaps recorded by hand already" in text_of(again)
    treasurer.submit("/money/bank", page=again)
    assert "There are no payments here" in text_of(treasurer.submit("/money/bank", form="main li form"))

    asked = soup(treasurer.submit(f"{CLUB}/payment", {"amount": "300"}))
    assert "the bank's files have a payment of this amount" in text_of(asked)
    assert text_of(soup(treasurer.submit(f"{CLUB}/payment", page=asked)).select_one("#balance")) == "€235.00"


def test_a_cancellation_shows_the_balance_that_it_leaves_and_asks_again_if_that_changed(app, browser):
    treasurer = browser("treasurer")
    address = soup(treasurer.submit(f"{CLUB}/payment")).find("a", string="Cancel this entry")["href"]
    opened = treasurer.page(address)
    with app.app_context():
        rule(RulingKind.FINE, "Aster 1", amount=2000)
    again = soup(treasurer.submit(address, {"reason": "Not theirs"}, page=opened))
    assert "The club's balance becomes €385.00." in text_of(again)
    assert text_of(soup(treasurer.submit(address, page=again)).select_one("#balance")) == "€385.00"


def test_the_workbook_has_numbers_as_numbers_and_text_as_text(app, browser):
    reasons = ["=1+1", "{=1+1}", "007"]
    with app.app_context():
        issue_counted(ASTER)
        for reason in reasons:
            ledger.enter(actor("treasurer"), ASTER, EntryKind.CREDIT, 1875, reason)
    book = CalamineWorkbook.from_filelike(BytesIO(browser("treasurer").get("/money/ledger.xlsx").data))
    clubs, entries, statements = (book.get_sheet_by_index(index).to_python() for index in range(3))
    assert clubs[1][:3] == [101, "Aster", 308.75]
    assert [(row[6], row[14]) for row in entries[-3:]] == [(-18.75, reason) for reason in reasons]
    assert statements[1][4:] == [365, 308.75, date(2026, 10, 25), "+++202/6000/00192+++"]


def test_a_bank_line_of_a_day_to_come_is_left_out_with_a_note(app, browser):
    treasurer, data = browser("treasurer"), bank_file("25/09/2026;10,00;Aster;today", "26/09/2026;20,00;Aster;planned")
    preview = soup(treasurer.submit("/money/bank", {"file": (BytesIO(data), "bank.csv")}))
    assert "26 Sept 2026 lies in the future, and is left out" in text_of(preview)
    page = text_of(treasurer.submit("/money/bank", page=preview))
    assert ("Left to assign: 1." in page, "planned" in page) == (True, False)
