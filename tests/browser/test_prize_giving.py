import pytest
from playwright.sync_api import expect

from interclub.core.actor import SYSTEM
from interclub.events.operations.finishing import finish
from tests.browser.fingers import click
from tests.events.test_prizes import after_one_round


@pytest.mark.slow
def test_an_organiser_announces_prizes_gives_them_and_reports(app, phone):
    with app.app_context():
        event_id = after_one_round(None, **{"honours.women": True})
    organiser, public = phone("organiser"), phone()
    organiser.goto(f"/organise/{event_id}/")
    click(organiser.locator("#contents"), "Notice to players")
    organiser.get_by_label("Time control", exact=True).fill("90+30")
    organiser.get_by_label("House rules").fill("Phones stay in your bag.")
    click(organiser, "Save")
    click(organiser.locator("#sections"), "Prizes")
    click(organiser, "Overall")
    organiser.locator("[name=cash-1]").fill("200")
    organiser.locator("[name=cash-2]").fill("250")
    click(organiser, "Save")
    expect(organiser.get_by_text("worth more than the one above it")).to_be_visible()
    organiser.locator("[name=cash-2]").fill("150")
    click(organiser, "Save")
    organiser.get_by_label("Entry fees collected").fill("460")
    click(organiser, "Save")
    expect(organiser.locator("#fund")).to_contain_text("fall short by €18.00")
    click(organiser, "Women")
    organiser.locator("[name=cash-1]").fill("18")
    click(organiser, "Save")
    expect(organiser.locator("#fund")).to_contain_text("meet the rule")
    public.goto(f"/events/{event_id}")
    click(public, "Notice to players")
    expect(public.locator("#house-rules")).to_contain_text("Phones stay in your bag.")

    with app.app_context():
        finish(SYSTEM, event_id, early=True)
    public.reload()
    click(public, "Prizes")
    expect(public.locator("#prize-list")).to_contain_text("2 who are tied share €350.00")
    organiser.goto(f"/organise/{event_id}/")
    click(organiser.locator("#report"), "Organiser's report")
    organiser.get_by_label("How the event went").fill("All went well.")
    click(organiser, "Send to the")
    expect(organiser.get_by_text("The report is sent.")).to_be_visible()
