from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from interclub.core.actor import SYSTEM
from interclub.selections.operations import candidates, invitations
from tests.browser.fingers import click
from tests.support.mails import link_for
from tests.support.selections import championship, know_members, loaded


@pytest.mark.slow
def test_the_experts_from_the_call_to_round_1(app, phone, at):
    with app.app_context():
        know_members()
        championship("experts", ["10105", "10106"], preset="round-robin")
        championship("open", ["10305"])
    officer = phone("organiser")
    for step in ("Organise", "Selections", "New call"):
        click(officer, step)
    officer.get_by_label("Name").fill("Experts 2026")
    officer.get_by_label("First day of the event").fill("2026-11-14")
    click(officer, "Open the call")
    expect(officer.get_by_label("Last day to apply")).to_have_value("2026-10-03")
    click(officer, "Save")
    proposal, call_id = officer.url, int(officer.url.rpartition("/")[2])
    expect(officer.locator("#selected")).to_contain_text("Ann Aster05")

    click(officer, "Add a candidate")
    officer.get_by_label("Name or member number").fill("dune02")
    officer.get_by_role("button", name="Search").click()
    click(officer, "Ann Dune02")
    officer.get_by_label("Criterion").select_option(label="Nominated by SVDB")
    click(officer, "Add")
    click(officer, "Experts 2026")
    click(officer, "Ann Aster05")
    officer.get_by_label("Email").fill("holder@example.org")
    click(officer, "Save")

    player = phone()
    for step in ("Events", "Selections", "Experts 2026", "Apply for a place"):
        click(player, step)
    player.get_by_label("Name or member number").fill("birch01")
    player.get_by_role("button", name="Search").click()
    click(player, "Ann Birch01")
    player.get_by_label("Email").fill("birch@example.org")
    click(player, "Send the application")
    player.goto(urlsplit(link_for(app, "birch")).path)
    click(player, "Confirm the application")
    with app.app_context():
        for place in range(2, 10):
            candidates.add_candidate(SYSTEM, call_id, f"1020{place}", "applicants")

    at("2026-10-18T10:00")
    officer.goto(proposal)
    expect(officer.locator("#others")).to_contain_text("The last applicant with a place has a higher FIDE rating.")
    click(officer, "Send the invitations")
    player.goto(urlsplit(link_for(app, "birch")).path)
    click(player, "Accept the place")
    expect(player.get_by_text("Confirmed", exact=True)).to_be_visible()
    player.goto(urlsplit(link_for(app, "holder")).path)
    player.get_by_text("I will not take part").click()
    click(player, "Give up the place")

    officer.reload()
    expect(officer.locator("#others")).to_contain_text("A place that is not taken does not pass down.")
    expect(officer.locator("#invite")).to_contain_text("Ann Birch08")
    click(officer, "Send the invitations")
    with app.app_context():
        for one in loaded(call_id).proposal.selected:
            invitations.record_reply(SYSTEM, call_id, one.candidate.key, accepts=True)
    officer.reload()
    for step in ("Finish the selection", "Enter the selection", "Rounds", "Pair round 1", "Publish round 1"):
        click(officer, step)

    for step in ("Experts 2026", "Pairings and standings"):
        click(player, step)
    expect(player.locator("main")).to_contain_text("Birch08")
    expect(player.locator("main")).not_to_contain_text("Aster05")
