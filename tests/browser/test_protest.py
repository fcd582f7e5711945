import re

import pytest
from playwright.sync_api import expect
from sqlalchemy import select

from interclub.core.database import db
from interclub.core.models import Mail
from tests.browser.fingers import click
from tests.support.cases import PANEL, event_of


def vote(page, yes, reason):
    for seat in PANEL:
        page.get_by_label(PANEL[seat]).select_option("allow" if seat < yes else "reject" if seat > 3 else "none")
    page.get_by_label("Reason").fill(reason)
    click(page, "Record the outcome")


@pytest.mark.slow
def test_from_kims_protest_through_a_tied_vote_to_the_result_that_is_corrected(app, phone):
    with app.app_context():
        event_id = event_of("youth", play={"end": "19:30:00"}).partition(":")[2]
    kim = phone()
    kim.goto(f"/events/{event_id}")
    click(kim, "Complaints and appeals")
    kim.get_by_label("Appeal against the arbiter").check()
    kim.get_by_label("What happened").fill("The flag had not fallen.")
    kim.get_by_label("Name").fill("Kim Kestens")
    kim.get_by_label("Email").fill("kim@example.org")
    click(kim, "Send")
    expect(kim.get_by_text("It has arrived in time")).to_be_visible()
    with app.app_context():
        body = db.session.scalar(select(Mail.body).filter_by(recipient="kim@example.org"))
    kim.goto(re.search(r"/case/\w+", body)[0])
    click(kim, "Confirm")

    organiser = phone("organiser")
    click(organiser, "Case 1")
    click(organiser, "Name every member of the panel first")
    for seat, name in PANEL.items():
        organiser.locator(f"#seat-{seat}").fill(name)
    click(organiser, "Save")
    click(organiser, "Case 1")
    vote(organiser, 3, "The witnesses disagree.")
    expect(organiser.locator("#decision")).to_contain_text("Rejected")
    kim.reload()
    expect(kim.locator("#decision")).to_contain_text("3 for and 3 against. A tie upholds the arbiter.")

    organiser.locator("summary", has_text="Reopen the case").click()
    organiser.locator("#why").fill("One vote was misread.")
    click(organiser.locator("#reopen"), "Reopen the case")
    vote(organiser, 4, "The clock shows two seconds.")
    click(organiser, "Correct a result of round 1")
    expect(organiser.get_by_role("heading", name="Round 1").first).to_be_visible()
    organiser.go_back()
    click(organiser, "It is carried out")
    kim.reload()
    expect(kim.locator("#decision")).to_contain_text("Allowed")
