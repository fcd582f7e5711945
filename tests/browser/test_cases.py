import re
from datetime import date

import pytest
from playwright.sync_api import expect
from sqlalchemy import select

from interclub.core.actor import SYSTEM
from interclub.core.database import db
from interclub.core.models import Mail
from interclub.rating.operations import publishing, starting
from tests.browser.fingers import click
from tests.support.cases import KIM, event_of
from tests.support.league import ASTER, enter

pytestmark = pytest.mark.slow


def send_and_confirm(app, page, words):
    page.get_by_label("What happened, and what you ask for").fill(words)
    page.get_by_label("Name", exact=True).fill(KIM.name)
    page.get_by_label("Email").fill(KIM.email)
    page.get_by_role("button", name="Send").click()
    expect(page.get_by_text("Open the link in the mail")).to_be_visible()
    with app.app_context():
        body = db.session.scalars(select(Mail.body).filter_by(recipient=KIM.email)).one()
    page.goto(re.search(r"/case/\w+", body)[0])
    click(page, "Confirm")
    expect(page.get_by_text("to be decided")).to_be_visible()


def decide(page, outcome, reason):
    page.get_by_label("Outcome").select_option(label=outcome)
    page.locator("#decide").get_by_label("Reason").fill(reason)
    click(page, "Record the outcome")


def test_an_objection_goes_from_the_rating_to_the_officer_and_the_sources_of_its_games(app, phone, at):
    at("2026-09-27T20:00")
    with app.app_context():
        starting.start(SYSTEM, date(2026, 7, 1))
        enter("Aster 1", "1=======")
        publishing.publish(SYSTEM)
    at("2026-10-02T20:00")
    kim = phone()
    click(kim, "Tables")
    click(kim, "National rating")
    click(kim, "Aster01")
    click(kim, "Object to this rating")
    kim.get_by_label("Tournament director who can attest").fill("Ada Arbiter")
    send_and_confirm(app, kim, "I lost that game.")

    officer = phone("ratings")
    click(officer, "Ratings")
    click(officer, "Objection to a rating")
    decide(officer, "Allowed", "The sheet says so.")
    expect(officer.locator("#corrections")).to_be_visible()
    links = [one.get_attribute("href") for one in officer.locator("#corrections a").all()]
    click(officer, "It is carried out")
    expect(officer.get_by_text("Undo: not carried out yet")).to_be_visible()
    assert [officer.goto(one).status for one in links] == [200] * 3
    kim.reload()
    expect(kim.locator("#decision")).to_contain_text("The sheet says so.")


@pytest.mark.parametrize(("preset", "who"), [("keizer", "tournament committee"), ("bughouse", "club's board")])
def test_a_clubs_appeal_is_decided_reopened_and_withdrawn(app, phone, preset, who):
    with app.app_context():
        event_id = event_of(preset, ASTER).partition(":")[2]
    kim = phone()
    kim.goto(f"/events/{event_id}")
    click(kim, "Complaints and appeals")
    expect(kim.get_by_text(f"The {who} decides.")).to_be_visible()
    send_and_confirm(app, kim, "The piece was touched.")

    club = phone("aster-club")
    click(club, "Organise")
    click(club, "Appeal against the arbiter")
    decide(club, "Rejected", "It was adjusted.")
    club.locator("summary", has_text="Reopen the case").click()
    club.locator("#reopen").get_by_label("Reason").fill("A witness came forward.")
    click(club, "Reopen the case")
    kim.reload()
    kim.locator("summary", has_text="Withdraw").click()
    click(kim, "Withdraw this case")
    decide(club, "Allowed", "Too late.")
    expect(club.get_by_text("It has been withdrawn.")).to_be_visible()
