"""A long bank file on a phone."""

import pytest
from playwright.sync_api import expect

from tests.finance.books import bank_file, import_file


@pytest.mark.slow
def test_a_treasurer_sees_progress_and_keeps_ticks_while_leafing_through_a_preview(app, phone):
    payments = [f"24/09/2026;5,00;Payer {number};thanks" for number in range(101)]
    with app.app_context():
        import_file(*payments)
    page = phone("treasurer")
    page.goto("/money/bank")
    page.set_input_files("[type=file]", {"name": "bank.csv", "mimeType": "text/csv", "buffer": bank_file(*payments)})
    # This answer leaves the page as it is while it waits.
    page.route("**/money/bank", lambda route: route.fulfill(status=204), times=1)
    send = page.locator("form[enctype] button")
    send.click(no_wait_after=True)
    expect(page.get_by_role("progressbar")).to_be_visible()
    send.click()
    page.get_by_label("This is another payment").first.check()
    page.get_by_role("button", name="2", exact=True).click()
    expect(page.get_by_label("This is another payment")).to_have_count(1)
    page.get_by_label("This is another payment").check()
    page.get_by_role("button", name="Import payments").click()
    expect(page.get_by_text("Left to assign: 2.")).to_be_visible()
