import pytest
from playwright.sync_api import expect

from tests.browser.fingers import click, tap
from tests.support.pdfs import needs_pango, pdf_text


def open_series(page):
    click(page, "Tables")
    click(page, "Cross table and all rounds")
    page.get_by_role("link", name="IV", exact=True).click()
    return page.locator(".standings tbody tr").first


@needs_pango
@pytest.mark.slow
def test_from_an_illegal_lineup_to_the_answer_the_ruling_the_table_the_statement_and_the_payment(phone, at):
    captain, public = phone("aster-captain"), phone()
    click(captain, "Set the lineups")
    captain.get_by_label("Aster 2, board 1").select_option("10110")
    captain.get_by_label("Aster 2, board 2").select_option("10109")
    expect(captain.get_by_text("Board 2: Aster09 (2020) sits below Aster10 (2000)")).to_be_visible()
    captain.get_by_label("I accept the lost games and €12.50 in fines").check()
    click(captain, "Save the lineups")
    expect(captain.get_by_text("The lineups are saved")).to_be_visible()

    at("2026-09-27T19:00")
    click(captain, "My club")
    click(captain, "Enter the card", within="Birch 3")
    for board, result in enumerate(("1–0", "1–0", "½–½", "0–1"), 1):
        captain.get_by_role("group", name=f"Board {board}").get_by_label("Birch 3").first.select_option(
            f"102{12 + board}"
        )
        tap(captain, board, result)
    click(captain, "Save and confirm")
    expect(captain.get_by_text("The card is saved")).to_be_visible()
    expect(open_series(public)).to_have_text("1 Promotion Aster 2 * 1 2 2½", use_inner_text=True)

    click(captain, "Answer")
    captain.locator("summary", has_text="Answer").click()
    captain.get_by_label("We contest it").check()
    captain.get_by_label("What happened").fill("They were only twenty points apart.")
    click(captain, "Send the answer")
    expect(captain.get_by_text("Your answer is recorded")).to_be_visible()

    rtn = phone("rtn")
    finding = rtn.get_by_role("article")
    expect(finding).to_contain_text("They were only twenty points apart.")
    expect(finding).to_contain_text("2½–1½ → 1½–2½")
    finding.get_by_label("Reason").fill("The order of the list is strict.")
    click(finding, "Uphold")
    expect(rtn.get_by_text("Nothing is waiting here")).to_be_visible()
    expect(open_series(public)).to_have_text("1 Promotion Birch 3 1 2 2½", use_inner_text=True)

    treasurer = phone("treasurer")
    click(treasurer, "Bank details")
    treasurer.get_by_label("Account holder").fill("The federation")
    treasurer.get_by_label("IBAN").fill("BE68539007547034")
    click(treasurer, "Save bank details")
    click(treasurer, "Aster")
    expect(treasurer.locator("#balance")).to_have_text("€377.50")
    click(treasurer, "Issue statement")
    address = treasurer.get_by_role("link", name="Download PDF").get_attribute("href")
    statement = pdf_text(treasurer.request.get(address).body())
    assert all(text in statement for text in ("€12.50", "33.c", "€377.50", "+++"))
    click(treasurer, "Record a payment")
    click(treasurer, "Save payment")

    click(captain, "Money")
    expect(captain.locator("#balance")).to_have_text("€0.00")
