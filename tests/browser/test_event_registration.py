import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from interclub.core.actor import SYSTEM
from interclub.events.operations.creating import create_event
from tests.browser.fingers import click
from tests.support.league import ASTER, player
from tests.support.mails import link_for
from tests.support.registrations import DAY


@pytest.mark.slow
def test_a_parent_registers_two_children_who_check_in_and_are_paired(app, phone, at):
    with app.app_context():
        event_id = create_event(SYSTEM, "rapid", "Autumn Open", [DAY], ASTER).id
    organiser, parent = phone("aster-club"), phone()
    organiser.goto(f"/organise/{event_id}")
    click(organiser, "Set-up")
    click(organiser, "Registration form")
    terms = {"Fee in": "10", "Surcharge in": "2", "Account holder": "Aster", "IBAN": "be71096123456769"}
    for label, text in (terms | {"For whom": "Youth", "Under this age": "18"}).items():
        organiser.get_by_label(label).first.fill(text)
    organiser.get_by_label("Fee", exact=True).first.fill("5,00")
    organiser.get_by_label("Paying on site").select_option("surcharge")
    click(organiser, "Save")
    expect(organiser.get_by_text("Nobody has registered yet.")).to_be_visible()

    parent.goto(f"/events/{event_id}")
    click(parent, "Register")
    parent.get_by_label("name or member number").fill(player(ASTER, 3))
    parent.keyboard.press("Enter")
    parent.locator("#found a").click()
    parent.get_by_label("Date of birth").fill("2013-05-17")
    parent.get_by_label("Your email").fill("parent@example.org")
    click(parent, "Send the registration")
    expect(parent.get_by_text("You are not registered yet.")).to_be_visible()
    parent.goto(urlsplit(link_for(app, "parent")).path)
    click(parent, "Confirm the registration")
    click(parent, "Register somebody else")
    click(parent, "The player is no member")
    for label, text in {"First name": "Lotte", "Last name": "Maes", "Date of birth": "2016-02-03"}.items():
        parent.get_by_label(label).fill(text)
    click(parent, "Send the registration")
    expect(parent.get_by_text(re.compile(r"\+\+\+\d{3}/\d{4}/\d{5}\+\+\+"))).to_have_count(2)
    expect(parent.get_by_alt_text("QR code")).to_have_count(2)

    at("2026-11-14T09:00")
    click(organiser, "Rounds")
    click(organiser, "2 registrations are not checked in")
    for name in ("Check in", "Undo check-in", "Check in", "Take €7.00"):
        organiser.get_by_role("listitem").filter(has_text="Lotte").get_by_role("button", name=name).click()
    organiser.get_by_role("button", name="Check in").click()
    expect(organiser.locator("#count")).to_have_text("2 of 2 checked in.")
    click(organiser, "Rounds")
    expect(organiser.locator("#next")).to_contain_text("2 entrants are to be paired.")
    parent.reload()
    expect(parent.get_by_text("checked in", exact=True)).to_have_count(2)
    expect(parent.get_by_alt_text("QR code")).to_have_count(1)
